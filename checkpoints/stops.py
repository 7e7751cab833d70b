"""What one checkpoint records: the game's cards or dice, or else stamps."""

from checkpoints.models import STAMP_POSITION, SlotKey
from rally.models import Player, Rally
from rally.words import Words, words_for
from scoring.faces import STAMPS, Faces


def faces_at(rally: Rally, checkpoint: int | None) -> Faces:
    """The finish always draws the cards themselves."""
    return rally.road_faces if checkpoint in rally.road_stops else rally.game_rules.game.faces


def words_at(rally: Rally, checkpoint: int | None) -> Words:
    return words_for(rally.travel, faces_at(rally, checkpoint), rally.country)


def positions_at(rally: Rally, checkpoint: int) -> range:
    """In each hand."""
    if faces_at(rally, checkpoint) is STAMPS:
        return range(STAMP_POSITION, STAMP_POSITION + 1)
    return range(1, rally.cards_per_stop[checkpoint - 1] + 1)


def slots_at(rally: Rally, checkpoint: int, player: Player) -> list[SlotKey]:
    """In the order that they are filled."""
    hands, positions = range(1, player.hands + 1), positions_at(rally, checkpoint)
    return [SlotKey(player.code, 0, hand, checkpoint, position) for hand in hands for position in positions]

"""What one checkpoint records, and whether the finish can stand in for it."""

from django.db.models import Q

from checkpoints.models import STAMP_POSITION, SlotKey
from rally.models import Player, Rally
from rally.words import Words, words_for
from scoring.faces import STAMPS, Faces
from scoring.rules import Missed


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


def stops_made_up(rally: Rally) -> frozenset[int]:
    """The checkpoints whose missing cards anyone may draw at the finish, stamp or no stamp."""
    everywhere = frozenset(range(1, len(rally.cards_per_stop) + 1))
    if rally.missed == Missed.FINISH:
        return everywhere
    the_finish = everywhere.difference(rally.road_stops)
    if rally.stamped:
        return the_finish
    # A poster needs a signal, and a player who had none is not to blame.
    posters = rally.checkpoints.filter(Q(unmanned=True) | Q(other_places__unmanned=True))
    return the_finish.union(posters.values_list("number", flat=True))

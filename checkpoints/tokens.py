"""What the finish desk counts: tokens, vouchers or envelopes, or a stamp that a player can show."""

from collections.abc import Collection
from uuid import uuid4

from checkpoints.drafts import Draft, Recorder
from checkpoints.entries import shut_out
from checkpoints.models import STAMP_POSITION, Draw, Source, State
from checkpoints.recording import record_draws
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Car, Player
from rally.words import words
from scoring.faces import STAMP


class Tally:
    """One hand's stamps, by checkpoint."""

    def __init__(self, player: Player, hand: int) -> None:
        self.player, self.hand = player, hand
        in_slots = player.rally.draws.filter(position=STAMP_POSITION, state=State.COUNTED)
        stamps = in_slots.filter(code=player.code, hand=hand).order_by("stop")
        self.from_the_road = [stamp.stop for stamp in stamps if stamp.drawn_at]
        self.counted: dict[int, Draw] = {stamp.stop: stamp for stamp in stamps if not stamp.drawn_at}
        self.room = [stop for stop in player.rally.road_stops if stop not in self.from_the_road]

    @property
    def choices(self) -> range:
        return range(len(self.room) + 1)


def count_tokens(player: Player, hand: int, tokens: int, *, by: Actor) -> None:
    """They fill the hand's lowest empty checkpoints. A second count takes the place of the first."""
    with changing(player.rally):
        tally = Tally(player, hand)
        if tokens not in tally.choices:
            raise Refused(f"Hand {hand} of {player} has room for {len(tally.room)}, not {tokens}.")
        _store(tally, sorted(tally.room, key=lambda stop: stop not in tally.counted)[:tokens], by)


def count_full_sets(car: Car, *, by: Actor) -> None:
    """Every hand in the car has been everywhere, as most have."""
    with changing(car.rally):
        for player in car.players.filter(withdrawn=False):
            for hand in range(1, player.hands + 1):
                tally = Tally(player, hand)
                _store(tally, tally.room, by)


def count_stamp(player: Player, hand: int, checkpoint: int, shown: bool, *, by: Actor) -> None:
    """It names its checkpoint, so that the same stamp from a monitor's phone earns nothing more."""
    with changing(player.rally):
        tally = Tally(player, hand)
        wanted = {*tally.counted, checkpoint} if shown else tally.counted.keys() - {checkpoint}
        _store(tally, wanted.intersection(tally.room), by)


def _store(tally: Tally, wanted: Collection[int], by: Actor) -> None:
    player, hand, rally = tally.player, tally.hand, tally.player.rally
    player.refresh_from_db()
    if not rally.stamped:
        raise Refused(
            f"This rally’s {words.cards} are {words.drawn} at the checkpoints, so nothing is counted."
        )
    if not 1 <= hand <= player.hands:
        raise Refused(f"{player} has no hand {hand}.")
    more = [stop for stop in wanted if stop not in tally.counted]
    if more and shut_out(rally, player.car):
        raise Refused(f"{player.car} wasn’t back by the cut-off, so it {words.draws} no more {words.cards}.")
    drafts = [Draft(uuid4(), player.code, hand, str(STAMP), stop, STAMP_POSITION) for stop in more]
    drafts += [
        Draft(uuid4(), player.code, hand, "", stop, STAMP_POSITION, replaces=stamp.uuid)
        for stop, stamp in tally.counted.items()
        if stop not in wanted
    ]
    answers = record_draws(rally, drafts, Recorder(by, Source.TOKENS, at_finish=True))
    if any(answer.status == State.HELD for answer in answers):
        raise Refused("The count stays as it is, because a tie-break, a lot or a prize already rests on it.")

"""Tokens, vouchers or envelopes that the finish desk counts. Each becomes a stamp."""

from collections import Counter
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


def stamps_of(player: Player) -> list[Draw]:
    mine = player.rally.draws.filter(code=player.code, position=STAMP_POSITION, state=State.COUNTED)
    return list(mine.order_by("hand", "stop"))


def tokens_counted(stamps: list[Draw]) -> Counter[int]:
    """For each hand. The rest of its stamps came from the road."""
    return Counter(stamp.hand for stamp in stamps if not stamp.drawn_at)


def count_tokens(player: Player, hand: int, tokens: int, *, by: Actor) -> None:
    """They fill the hand's lowest empty checkpoints. A second count takes the place of the first."""
    rally = player.rally
    with changing(rally):
        player.refresh_from_db()
        if not rally.stamped:
            raise Refused(
                f"This rally’s {words.cards} are {words.drawn} at the checkpoints, "
                "so there is nothing to count."
            )
        if not 1 <= hand <= player.hands:
            raise Refused(f"{player} has no hand {hand}.")
        if rally.road_closed:
            cause = "the result is published" if rally.published else "a tie-break has begun"
            raise Refused(f"Nothing more can be counted now, because {cause}.")
        stamps = [stamp for stamp in stamps_of(player) if stamp.hand == hand]
        counted = [stamp for stamp in stamps if not stamp.drawn_at]
        empty = [stop for stop in rally.road_stops if all(stamp.stop != stop for stamp in stamps)]
        if not 0 <= tokens <= (most := len(counted) + len(empty)):
            raise Refused(f"Hand {hand} of {player} has room for {most}, not {tokens}.")
        more = empty[: max(tokens - len(counted), 0)]
        if more and shut_out(rally, player.car):
            raise Refused(
                f"{player.car} wasn’t back by the cut-off, so it {words.draws} no more {words.cards}."
            )
        drafts = [Draft(uuid4(), player.code, hand, str(STAMP), stop, STAMP_POSITION) for stop in more]
        drafts += [
            Draft(uuid4(), player.code, hand, "", stamp.stop, STAMP_POSITION, replaces=stamp.uuid)
            for stamp in counted[tokens:]
        ]
        record_draws(rally, drafts, Recorder(by, Source.TOKENS, at_finish=True))


def count_full_sets(car: Car, *, by: Actor) -> None:
    """Every hand in the car has been everywhere, as most have."""
    rally = car.rally
    with changing(rally):
        for player in car.players.filter(withdrawn=False):
            from_the_road = Counter(stamp.hand for stamp in stamps_of(player) if stamp.drawn_at)
            for hand in range(1, player.hands + 1):
                count_tokens(player, hand, len(rally.road_stops) - from_the_road[hand], by=by)

"""Each held draw beside what it clashes with, and what the rules say should stand."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import prefetch_related_objects

from checkpoints.judging import no_such_slot
from checkpoints.models import Draw, State
from checkpoints.reasons import Reason
from checkpoints.visits import Visit
from checkpoints.working_copy import WorkingCopy
from rally.models import Player, Rally
from rally.web.fingerprint import fingerprint
from rally.words import worded, words


@dataclass(frozen=True)
class HeldCard:
    held: Draw
    player: Player | None
    rival: Draw | None  # the card that counts now, which counting this one would put out
    can_count: bool
    should_count: bool | None  # None where the rules don't say
    advice: str


@dataclass(frozen=True)
class HeldVisit:
    visit: Visit
    cases: list[HeldCard]  # one for each of its held draws

    @property
    def cards(self) -> list[tuple[Draw, HeldCard | None]]:
        by_draw = {case.held.pk: case for case in self.cases}
        return [(draw, by_draw.get(draw.pk)) for draw in self.visit.draws]

    @property
    def players(self) -> list[Player]:
        return list(dict.fromkeys(case.player for case in self.cases if case.player))

    @property
    def can_count(self) -> bool:
        return all(case.can_count for case in self.cases)

    @property
    def should_count(self) -> bool | None:
        verdicts = {case.should_count for case in self.cases}
        return verdicts.pop() if len(verdicts) == 1 else None

    @property
    def reasons(self) -> list[str]:
        return list(dict.fromkeys(case.held.get_reason_display() for case in self.cases))

    @property
    def advice(self) -> list[str]:
        return list(dict.fromkeys(case.advice for case in self.cases))

    @property
    def shown(self) -> str:
        return seen_as(self.visit.held)


def seen_as(draws: Sequence[Draw]) -> str:
    """A button for several draws carries this, so that it decides only about those that were shown."""
    return fingerprint([(draw.pk, draw.reason) for draw in draws])


def held_cards(rally: Rally, held: Sequence[Draw]) -> list[HeldCard]:
    ids, codes = [draw.uuid for draw in held], [draw.code for draw in held]
    copy = WorkingCopy(rally, ids=ids, codes=codes)
    rivals = [rival for draw in held if (rival := copy.counting.get(draw.key))]
    if corrected := [rival.uuid for rival in rivals if rival.replaces]:
        copy = WorkingCopy(rally, ids=ids + corrected, codes=codes)  # to tell when they were first drawn
    prefetch_related_objects(list(copy.players.values()), "car")
    return [_explain(draw, copy) for draw in held]


def late_lots(rally: Rally) -> dict[int, list[Draw]]:
    """By checkpoint, the draws that are held only because they came late, or after a card from the finish."""
    made_up = {draw.key for draw in rally.draws.filter(drawn_at=0, stop__gt=0, state=State.COUNTED)}
    held = rally.draws.filter(state=State.HELD, reason__in=[Reason.LATE, Reason.SLOT_TAKEN], drawn_at__gt=0)
    lots: dict[int, list[Draw]] = {}
    for draw in held:
        if draw.reason == Reason.LATE or draw.key in made_up:
            lots.setdefault(draw.drawn_at, []).append(draw)
    return dict(sorted(lots.items()))


def beats(draw: Draw, rival: Draw) -> bool:
    """A checkpoint's card beats another from the finish."""
    return bool(draw.drawn_at) and not rival.drawn_at and draw.card != rival.card


def _explain(draw: Draw, copy: WorkingCopy) -> HeldCard:
    corrected = next(iter(copy.counted_relatives(draw)), None)
    clash = copy.counting.get(draw.key) if draw.card else None
    obstacle = no_such_slot(draw, copy) if draw.card else None
    subject = draw if draw.card else copy.original_of(draw) or draw
    if obstacle:
        should_count, advice = None, _OBSTACLES[obstacle]
    elif clash and clash is not corrected and draw.reason in _FAIRLY_DRAWN:
        should_count, advice = _between(draw, clash, copy)
    elif draw.reason == Reason.AFTER_CUT_OFF and _before_cut_off(draw, copy.rally):
        should_count, advice = (
            None,
            f"The dealer’s phone says that it was {words.drawn} in time. Ask the dealer.",
        )
    else:
        should_count, advice = _ADVICE[draw.reason]
    return HeldCard(
        draw, copy.players.get(subject.code), clash or corrected, not obstacle, should_count, str(advice)
    )


_FAIRLY_DRAWN = (Reason.SLOT_TAKEN, Reason.UNKNOWN_PLAYER, Reason.HAND_NOT_BOUGHT, Reason.LATE)

_ADVICE: dict[str, tuple[bool | None, str]] = {
    Reason.UNKNOWN_PLAYER: (
        True,
        worded("The player has signed in since, so the {words.card} should count."),
    ),
    Reason.HAND_NOT_BOUGHT: (
        True,
        worded("The hand has been bought since, so the {words.card} should count."),
    ),
    Reason.SLOT_TAKEN: (True, worded("The other {words.card} has gone since, so this one should count.")),
    Reason.LATE: (
        True,
        worded(
            "A {words.card} that was fairly {words.drawn} counts. You will see first what it would change."
        ),
    ),
    Reason.REVOKED_PASS: (
        None,
        worded("Count it only if you trust whoever had the pass when it was {words.drawn}."),
    ),
    Reason.NOT_DUE: (False, worded("No such {words.card} was due, so it should be dismissed.")),
    Reason.NO_STAMP: (
        None,
        "It counts by itself when the stamp arrives. If they never went there, dismiss it.",
    ),
    Reason.AFTER_CUT_OFF: (False, "The finish takes no more hands after the cut-off."),
    Reason.ORIGINAL_MISSING: (
        None,
        worded("Wait: it applies by itself when the {words.card} that it corrects arrives."),
    ),
    Reason.OTHER_CHECKPOINT: (
        None,
        worded("Only a {words.card}’s own checkpoint can correct it. Ask both monitors."),
    ),
    Reason.ALREADY_REPLACED: (
        None,
        worded("The {words.card} was corrected twice over. Ask the monitor which is right."),
    ),
    Reason.TWIN_REMOVED: (
        None,
        "If the change was right, this copy has the same mistake: dismiss it. If not, count it.",
    ),
}

_OBSTACLES = {
    Reason.UNKNOWN_PLAYER: worded(
        "Sign the player in under this code, or move the {words.card} to the right player."
    ),
    Reason.HAND_NOT_BOUGHT: worded(
        "If the hand was paid for, add it to the {words.car}’s entry. If not, dismiss the {words.card}."
    ),
    Reason.NOT_DUE: worded("A hand has no place for this {words.card}, so it should be dismissed."),
}


def _between(draw: Draw, clash: Draw, copy: WorkingCopy) -> tuple[bool, str]:
    if draw.card == clash.card:
        return False, f"The same {words.card} already counts there, so this copy should be dismissed."
    if bool(draw.drawn_at) != bool(clash.drawn_at):
        return bool(draw.drawn_at), f"A checkpoint’s {words.card} beats one from the finish."
    first = _drawn(draw, copy) < _drawn(clash, copy)
    return (
        first,
        f"Nobody gets a second try: the {words.card} {words.drawn} first stands. "
        "A phone’s clock can be wrong.",
    )


def _drawn(draw: Draw, copy: WorkingCopy) -> datetime:
    """The server's clock says only which card arrived first, so the phones' clocks are the evidence."""
    first = copy.first(draw)
    return first.phone_time or first.received_at


def _before_cut_off(draw: Draw, rally: Rally) -> bool:
    return bool(draw.phone_time and rally.cut_off and draw.phone_time <= rally.moment(rally.cut_off))

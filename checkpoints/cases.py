"""Each held draw beside what it clashes with, and what the rules say should stand."""

from collections.abc import Sequence
from dataclasses import dataclass

from checkpoints.judging import Judge
from checkpoints.ledger import Ledger
from checkpoints.models import Draw, State
from checkpoints.reasons import Reason
from rally.models import Player, Rally


@dataclass(frozen=True)
class Case:
    held: Draw
    player: Player | None
    rival: Draw | None  # the card that counts now, which counting this one would put out
    can_count: bool
    should_count: bool | None  # None where the rules don't say
    advice: str


def cases(rally: Rally, held: Sequence[Draw]) -> list[Case]:
    ledger = Ledger(rally, ids=[draw.uuid for draw in held], codes=[draw.code for draw in held])
    judge = Judge(ledger)
    found = []
    for draw in held:
        corrected = next((one for one in ledger.ancestors(draw) if one.state == State.COUNTED), None)
        clash = ledger.counting.get(draw.key) if draw.card else None
        obstacle = judge.no_such_slot(draw) if draw.card else None
        should_count, advice = _advice(draw, None if clash is corrected else clash, obstacle)
        found.append(
            Case(draw, ledger.players.get(draw.code), clash or corrected, not obstacle, should_count, advice)
        )
    return found


_ADVICE: dict[str, tuple[bool | None, str]] = {
    Reason.UNKNOWN_PLAYER: (True, "The player has signed in since, so the card should count."),
    Reason.HAND_NOT_BOUGHT: (True, "The hand has been bought since, so the card should count."),
    Reason.SLOT_TAKEN: (True, "The other card has gone since, so this one should count."),
    Reason.LATE: (True, "A card that was fairly drawn counts. You will see first what it would change."),
    Reason.REVOKED_PASS: (None, "Count it only if you trust whoever had the pass when it was drawn."),
    Reason.NOT_DUE: (False, "No such card was due, so it should be dismissed."),
    Reason.AFTER_CUT_OFF: (False, "The finish takes no more hands after the cut-off."),
    Reason.ORIGINAL_MISSING: (None, "Wait: it applies by itself when the card that it corrects arrives."),
    Reason.OTHER_CHECKPOINT: (None, "Only a card’s own checkpoint can correct it. Ask both monitors."),
    Reason.ALREADY_REPLACED: (None, "The card was corrected twice over. Ask the monitor which is right."),
    Reason.TWIN_REMOVED: (None, "If the correction was right, this copy has the same mistake. Dismiss it."),
}

_OBSTACLES = {
    Reason.UNKNOWN_PLAYER: "Sign the player in under this code, or move the card to the right player.",
    Reason.HAND_NOT_BOUGHT: "If the hand was paid for, add it to the car’s entry. Otherwise dismiss the card.",
    Reason.NOT_DUE: "A hand has no place for this card, so it should be dismissed.",
}


def _advice(draw: Draw, clash: Draw | None, obstacle: Reason | None) -> tuple[bool | None, str]:
    if obstacle:
        return None, _OBSTACLES[obstacle]
    if clash is None or draw.reason in (
        Reason.REVOKED_PASS,
        Reason.ORIGINAL_MISSING,
        Reason.ALREADY_REPLACED,
    ):
        return _ADVICE[draw.reason]
    if bool(draw.drawn_at) != bool(clash.drawn_at):
        return bool(draw.drawn_at), "A checkpoint’s card beats one from the finish."
    # The server's clock says only which card arrived first, so the phones' clocks are the evidence.
    first = (draw.phone_time or draw.received_at) < (clash.phone_time or clash.received_at)
    return (
        first,
        "Nobody gets a second try: the card drawn first stands. A phone’s clock can be wrong.",
    )

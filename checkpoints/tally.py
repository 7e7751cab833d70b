"""What became of a batch of cards, in a sentence. It counts cards as they now stand, and not records."""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from uuid import UUID

from checkpoints.corrections import Families
from checkpoints.models import STANDING, Draw, State
from rally.models import Rally


class Outcome(StrEnum):
    NEW = "new"
    ALREADY_HERE = "already here"
    HELD = "held for review"
    STRUCK = "struck"
    STRUCK_SINCE = "struck or dismissed earlier, and left out"
    CORRECTED_SINCE = "corrected earlier, and left as corrected"
    UNREADABLE = "unreadable"


def outcomes(rally: Rally, is_new: Mapping[UUID, bool]) -> dict[UUID, Outcome]:
    """For the batch's last word on each card. `is_new` has each stored draw, and whether it came just now."""
    families = Families(rally, ids=is_new.keys())
    batch = [families.draws[uuid] for uuid in is_new]
    superseded = {draw.replaces for draw in batch}
    found = {draw.uuid: _outcome(draw, families, is_new) for draw in batch if draw.uuid not in superseded}
    return {uuid: outcome for uuid, outcome in found.items() if outcome}


def tally(found: Mapping[UUID, Outcome], unreadable: int = 0) -> str:
    """`12 new, 3 already here, 1 held for review`."""
    counts = Counter(found.values()) + Counter({Outcome.UNREADABLE: unreadable})
    return ", ".join(f"{counts[outcome]} {outcome}" for outcome in Outcome if counts[outcome]) or "none"


def _outcome(draw: Draw, families: Families, is_new: Mapping[UUID, bool]) -> Outcome | None:
    if draw.state == State.HELD:
        return Outcome.HELD
    if not draw.card:  # a card that came and went in this batch is no news
        was_here = any(not is_new.get(earlier.uuid) for earlier in families.ancestors(draw))
        return Outcome.STRUCK if is_new[draw.uuid] and was_here else None
    if draw.state in (State.DISMISSED, State.REPLACED):
        lives_on = any(later.card and later.state in STANDING for later in families.descendants(draw))
        return Outcome.CORRECTED_SINCE if lives_on else Outcome.STRUCK_SINCE
    return Outcome.NEW if is_new[draw.uuid] and draw.state == State.COUNTED else Outcome.ALREADY_HERE

"""An organizer's decision about draws is stored with their states before and after, so it can be undone."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from uuid import UUID

from checkpoints.judging import Judge, no_such_slot
from checkpoints.models import Decision, Draw, State
from checkpoints.reasons import Reason
from checkpoints.working_copy import WorkingCopy
from rally.actors import Actor
from rally.changes import Log, Refused, changing
from rally.models import Rally
from rally.words import words


@contextmanager
def deciding(
    rally: Rally,
    draws: Collection[Draw],
    by: Actor,
    summary: str,
    reason: str = "",
    codes: Collection[str] = (),
) -> Iterator[WorkingCopy]:
    """All that is done to the working copy becomes one decision."""
    with changing(rally) as log:
        copy = WorkingCopy(rally, ids=[draw.uuid for draw in draws], codes=codes)
        yield copy
        Judge(copy).settle()
        changes = {str(draw.uuid): [before, [draw.state, draw.reason]] for draw, before in copy.changes()}
        if changes:
            rally.decisions.create(summary=summary[:300], by=by.name, changes=changes)
            _log_changes(copy, log, by, reason)
            copy.save()


def undo_decision(decision: Decision, *, by: Actor) -> None:
    rally = decision.rally
    with changing(rally) as log:
        decision.refresh_from_db(fields=["undone"])
        if decision.undone:
            return
        copy = WorkingCopy(rally, ids=[UUID(uuid) for uuid in decision.changes])
        steps = [(copy.draws[UUID(uuid)], *states) for uuid, states in decision.changes.items()]
        if any([draw.state, draw.reason] != after for draw, _, after in steps):
            raise Refused(f"Those {words.cards} have changed again since. Undo the later change first.")
        for draw, _, _ in steps:
            copy.retire(draw, State.DISMISSED)
        # A duplicate comes back last, when it is known whether the draw that it repeats counts.
        for draw, before, _ in sorted(steps, key=lambda step: step[1] == [State.DUPLICATE, ""]):
            if before:
                _put_back(copy, draw, *before)
        Judge(copy).settle()
        _log_changes(copy, log, by, f"Undone: {decision.summary}")
        copy.save()
        decision.undone = True
        decision.save(update_fields=["undone"])


def _put_back(copy: WorkingCopy, draw: Draw, state: str, reason: str) -> None:
    rival = copy.counting.get(draw.key)
    if state == State.COUNTED and draw.code not in copy.players:
        raise Refused(f"{draw.code} is no longer a player, so that {words.card} can’t count again.")
    if state == State.COUNTED and no_such_slot(draw, copy) == Reason.NOT_DUE:
        raise Refused(f"The rules of the game have changed since, and have no place for that {words.card}.")
    if state == State.COUNTED and rival and rival.card != draw.card:
        raise Refused(
            f"{draw.code} has since {words.drawn} another {words.card} for {draw.slot_name}. "
            "Strike that first."
        )
    if state == State.COUNTED and copy.counted_relatives(draw):
        raise Refused(f"Another correction of that {words.card} has been counted since. Undo that first.")
    if state == State.COUNTED and rival:  # the same card has been recorded again since
        state = State.DUPLICATE
    elif state == State.COUNTED and Judge(copy).is_unearned(draw):
        state, reason = State.HELD, Reason.NO_STAMP
    elif state == State.DUPLICATE and not (rival and rival.card == draw.card):
        state, reason = State.HELD, Reason.TWIN_REMOVED
    copy.mark(draw, state, reason)


def _log_changes(copy: WorkingCopy, log: Log, by: Actor, reason: str) -> None:
    for draw, _ in copy.changes():
        about = copy.players.get(draw.code) or draw.code[:20]
        log(
            by,
            f"{draw.noun} {draw.state}",
            about,
            f"{draw.card or 'A strike'} for {draw.slot_name}",
            reason=reason,
        )
    log.also_concerns(copy.codes_concerned())

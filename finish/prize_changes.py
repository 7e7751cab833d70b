"""Once a prize is at stake, a change that alters a place or a prize must be seen before it is kept."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from checkpoints.standings import Standings, compute_standings
from finish.announcements import note_announced
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Rally, Stage
from rally.stages import move_to
from rally.web.fingerprint import fingerprint

T = TypeVar("T")


class Change(NamedTuple):
    player: str
    before: tuple[int | None, str] | None  # the place and the prize; None for someone who isn't entered
    after: tuple[int | None, str] | None
    must_draw: bool  # a tie-break, before that place is theirs


class Unconfirmed(Refused):
    """An organizer confirms the change by making it again with `digest`."""

    def __init__(self, changes: list[Change], unsettles: bool, *, provisional: bool = False) -> None:
        super().__init__("This would change the result, so nothing has been saved.")
        self.changes, self.unsettles = changes, unsettles
        self.provisional = provisional  # something would still be to draw, and prizes would wait for it
        self.digest = fingerprint(changes, unsettles)


class Kept(NamedTuple, Generic[T]):
    answer: T  # the write's own
    hid_the_result: bool = False


def change_if_confirmed(rally: Rally, write: Callable[[], T], *, by: Actor, confirmed: str = "") -> Kept[T]:
    """Makes the change and compares the standings. If they differ unconfirmed, it is rolled back."""
    with changing(rally):
        if not rally.prize_at_stake:
            return Kept(write())
        version, was_published, before = rally.version, rally.published, compute_standings(rally)
        answer = write()
        rally.refresh_from_db()
        if rally.version == version:
            return Kept(answer)
        after = compute_standings(rally)
        open_again = not after.result.settled
        question = Unconfirmed(
            _changes_between(before, after), rally.published and open_again, provisional=open_again
        )
        if (question.changes or question.unsettles) and not (
            by.is_organizer and confirmed == question.digest
        ):
            raise question
        if question.changes and was_published:
            note_announced(rally, before)
        if question.unsettles:
            move_to(rally, Stage.FINISH, by=by)
        elif question.changes and rally.published:
            note_announced(rally, after)
        return Kept(answer, question.unsettles)


def _changes_between(before: Standings, after: Standings) -> list[Change]:
    """Whose place or prize differs, those with a prize at stake first."""
    rows = {**before.by_code, **after.by_code}
    drawing = {entry.code for entry, _ in after.result.to_draw}
    changes = [
        Change(
            f"{code} {row.player.name}", before.outcome.get(code), after.outcome.get(code), code in drawing
        )
        for code, row in rows.items()
        if before.outcome.get(code) != after.outcome.get(code)
    ]
    return sorted(
        changes, key=lambda change: not any(one and one[1] for one in (change.before, change.after))
    )

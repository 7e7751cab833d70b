"""As `rally.models.plain_sql`, for this app's own tables."""

from collections.abc import Collection
from uuid import UUID

from checkpoints.models import Device, Draw, State
from rally.models import Pass, Rally
from rally.models.plain_sql import insert, marks, stored


def related_draws(rally: Rally, ids: Collection[UUID], codes: Collection[str]) -> list[Draw]:
    """The draws with these ids, those that replace them, and all but the held ones of these players."""
    uuids = stored(Draw, "uuid", ids)
    # One part for each index. Asking for "not held" keeps SQLite from choosing the index of states.
    draws = "SELECT * FROM checkpoints_draw WHERE rally_id = %s"
    statement = f"""{draws} AND uuid IN {marks(ids)}
        UNION ALL {draws} AND replaces IN {marks(ids)}
        UNION ALL {draws} AND code IN {marks(codes)} AND state <> %s"""
    found = Draw.objects.raw(statement, [rally.pk, *uuids, rally.pk, *uuids, rally.pk, *codes, State.HELD])
    return sorted(found, key=lambda draw: draw.pk)


def note_draws(sent_with: Pass, name: str) -> None:
    """A new draw reopens its phone."""
    again = "ON CONFLICT (sent_with_id, name) DO UPDATE SET last_heard = excluded.last_heard, closed = FALSE"
    insert([Device(sent_with_id=sent_with.pk, name=name)], on_conflict=again)

"""As `rally.models.plain_sql`, for this app's own tables."""

from collections.abc import Collection, Iterator
from uuid import UUID

from checkpoints.models import Device, Draw
from checkpoints.reasons import AWAITING_THE_SLOT
from rally.models import Pass, Rally
from rally.models.plain_sql import Statement, inserting, marks, stored


def related_draws(rally: Rally, ids: Collection[UUID], codes: Collection[str]) -> list[Draw]:
    """The draws with these ids, those that replace them, and those in or waiting for these players' slots."""
    uuids, reasons = stored(Draw, "uuid", ids), ["", *AWAITING_THE_SLOT]
    # One part for each index. Asking by reason keeps SQLite from choosing the index of states.
    draws = "SELECT * FROM checkpoints_draw WHERE rally_id = %s"
    statement = f"""{draws} AND uuid IN {marks(ids)}
        UNION ALL {draws} AND replaces IN {marks(ids)}
        UNION ALL {draws} AND code IN {marks(codes)} AND reason IN {marks(reasons)}"""
    found = Draw.objects.raw(statement, [rally.pk, *uuids, rally.pk, *uuids, rally.pk, *codes, *reasons])
    return sorted(found, key=lambda draw: draw.pk)


def noting_draws(sent_with: Pass, name: str) -> Iterator[Statement]:
    """A new draw reopens its phone."""
    again = "ON CONFLICT (sent_with_id, name) DO UPDATE SET last_heard = excluded.last_heard, closed = FALSE"
    return inserting([Device(sent_with_id=sent_with.pk, name=name)], again)

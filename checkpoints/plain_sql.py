"""As `rally.models.plain_sql`, for this app's own tables."""

from collections.abc import Collection
from uuid import UUID

from checkpoints.models import Draw, State
from rally.models import Rally
from rally.models.plain_sql import marks, stored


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

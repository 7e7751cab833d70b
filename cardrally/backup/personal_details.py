"""Which snapshots hold what erasing a rally's personal details would remove."""

from pathlib import Path

from django.db import DatabaseError

from cardrally.backup.snapshots import stored_snapshots
from cardrally.schema import read_only_file
from office.records.erasing import details_held
from rally.models import Rally


def snapshots_with_details(rally: Rally) -> list[Path]:
    return [path for path in stored_snapshots() if _may_hold_details(path, rally)]


def _may_hold_details(path: Path, rally: Rally) -> bool:
    """One that can't be read may. Nor can a set-aside database be trusted: it was damaged, or too new."""
    if path.name.startswith("set-aside"):
        return True
    try:
        with read_only_file(path) as snapshot:
            # By its ticket key, since after a restore its id may have been another rally's.
            same = Rally.objects.using(snapshot.alias).filter(ticket_key=rally.ticket_key)
            then = same.only("organizer_phone").first()
            return then is not None and any(details_held(then, snapshot.alias).values())
    except DatabaseError:
        return path.exists()

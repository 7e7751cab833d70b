"""Backups that the installation makes by itself, in its data folder."""

import logging
import re
import shutil
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.models import Max

from cardrally.backup.writing import DRAFT, write_backup
from rally.models import Rally

KEPT = {"rolling": 30, "before-upgrade": 5, "before-restore": 5, "uploaded": 2}
_ROOM_FOR_CARDS = 100 * 1024 * 1024
_NAME = re.compile(r"([a-z-]+)-([0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9.]+Z)\.sqlite3")
_ENDINGS = ("-wal", "-shm", "")  # a database that was set aside has its log beside it


def take_snapshot(kind: str) -> Path:
    with new_snapshot(kind) as path:
        write_backup(path)
    return path


@contextmanager
def new_snapshot(kind: str) -> Iterator[Path]:
    """Where to write one. If that fails it is removed, and otherwise the oldest of its kind."""
    folder = snapshot_folder()
    path = folder / f"{kind}-{datetime.now(UTC):%Y-%m-%dT%H%M%S.%f}Z.sqlite3"
    try:
        yield path
    except BaseException:
        _delete(path)
        raise
    # The new one is always kept, even if the clock was put back and it sorts as the oldest.
    for old in sorted(set(folder.glob(f"{kind}-*.sqlite3")) - {path}, reverse=True)[KEPT[kind] - 1 :]:
        _delete(old)
    for draft in folder.glob(f"*{DRAFT}*"):  # left by a server that was killed
        if draft.stat().st_mtime < time.time() - 3600:
            draft.unlink(missing_ok=True)


def snapshot_folder() -> Path:
    folder = Path(settings.DATA_DIR, "snapshots")
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def stored_snapshots() -> list[Path]:
    """The newest first."""
    named = (path for path in snapshot_folder().iterdir() if _NAME.fullmatch(path.name))
    return sorted(named, key=taken_at, reverse=True)


def snapshot_named(name: str) -> Path | None:
    return next((path for path in stored_snapshots() if path.name == name), None)


def taken_at(snapshot: Path) -> datetime:
    return datetime.fromisoformat(_NAME.sub(r"\2", snapshot.name))


def kind_of(snapshot: Path) -> str:
    return _NAME.sub(r"\1", snapshot.name)


def delete_snapshots(names: Collection[str]) -> int:
    """Says how many there were. If no rolling one would be left, a new one is taken first."""
    stored = stored_snapshots()
    going = [path for path in stored if path.name in names]
    rolling = {path for path in stored if path.name.startswith("rolling")}
    if rolling and rolling.issubset(going) and connection.vendor == "sqlite":
        _try_snapshot(None)
    for path in going:
        _delete(path)
    return len(going)


def _delete(snapshot: Path) -> None:
    for ending in _ENDINGS:
        Path(f"{snapshot}{ending}").unlink(missing_ok=True)


def keep_snapshots() -> None:
    """Runs beside the server for as long as it does."""
    saved = None
    while True:
        time.sleep(settings.SNAPSHOT_SECONDS)
        saved = _try_snapshot(saved)


def _try_snapshot(saved: datetime | None) -> datetime | None:
    try:
        return snapshot_if_changed(saved)
    except Exception as error:  # the next one may work
        logging.getLogger(__name__).error("No snapshot was made: %s", error)
        return saved


def snapshot_if_changed(saved: datetime | None) -> datetime | None:
    """Takes and gives the time of the last change that is in a snapshot."""
    changed: datetime | None = Rally.objects.aggregate(last=Max("changed_at"))["last"]
    if changed is not None and changed != saved:
        size = Path(connection.settings_dict["NAME"]).stat().st_size
        if shutil.disk_usage(settings.DATA_DIR).free < 3 * size + _ROOM_FOR_CARDS:
            raise OSError("the disk is nearly full, and the cards need what is left.")
        take_snapshot("rolling")
    return changed


def lost_its_database() -> bool:
    """Whether the last thing that happened here was that a damaged one was set aside."""
    kinds = [kind for kind in map(kind_of, stored_snapshots()) if kind != "uploaded"]
    return kinds[:1] == ["set-aside"]


def set_database_aside() -> Path:
    """For an SQLite file that can't be opened, and so can't be backed up."""
    connection.close()
    name = connection.settings_dict["NAME"]
    aside = snapshot_folder() / f"set-aside-{datetime.now(UTC):%Y-%m-%dT%H%M%S}Z.sqlite3"
    for ending in _ENDINGS:
        if Path(f"{name}{ending}").exists():
            shutil.move(f"{name}{ending}", f"{aside}{ending}")
    return aside

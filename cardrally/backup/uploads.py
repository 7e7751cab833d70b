"""A backup that came through the browser waits among the snapshots, and is restored like one."""

import shutil
from pathlib import Path

from django.core.files.uploadedfile import UploadedFile

from cardrally.backup.reading import opened_backup
from cardrally.backup.snapshots import new_snapshot
from scoring.errors import quoted


def keep_upload(file: UploadedFile, log: UploadedFile | None) -> Path:
    """Only if it can be restored. `log` lay beside a data folder's own database, and has its last cards."""
    with new_snapshot("uploaded") as path:
        _store(file, path)
        if log:
            _store(log, Path(f"{path}-wal"))
        with opened_backup(path, called=quoted(file.name or "", 80)):
            return path


def _store(upload: UploadedFile, path: Path) -> None:
    path.touch(mode=0o600)
    with path.open("wb") as file:
        shutil.copyfileobj(upload, file)

import shutil
import tempfile
from pathlib import Path

from django.contrib.auth.models import User
from django.http import FileResponse, HttpRequest
from django.utils import timezone

from cardrally.backup.writing import write_backup
from rally.web.guards import for_the_owner


@for_the_owner
def download_backup(request: HttpRequest, owner: User) -> FileResponse:
    # Windows can't delete an open file, so the download is a copy that goes when the response closes it.
    download = tempfile.TemporaryFile()  # noqa: SIM115
    with tempfile.TemporaryDirectory() as scratch:
        write_backup(path := Path(scratch, "backup"))
        with path.open("rb") as backup:
            shutil.copyfileobj(backup, download)
    download.seek(0)
    return FileResponse(
        download,
        as_attachment=True,
        filename=f"cardrally-{timezone.now():%Y-%m-%dT%H%M}Z.sqlite3",
        content_type="application/vnd.sqlite3",
        headers={"Cache-Control": "no-store"},
    )

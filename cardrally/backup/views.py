import shutil
import tempfile
from pathlib import Path

from django.contrib.auth.models import User
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.views.decorators.cache import cache_control

from cardrally.backup.writing import write_backup
from rally.web.guards import for_the_owner
from rally.web.pages import download


@cache_control(no_store=True)
@for_the_owner
def download_backup(request: HttpRequest, owner: User) -> HttpResponseBase:
    # Windows can't delete an open file, so the download is a copy that goes when the response closes it.
    copy = tempfile.TemporaryFile()  # noqa: SIM115
    with tempfile.TemporaryDirectory() as scratch:
        write_backup(path := Path(scratch, "backup"))
        with path.open("rb") as backup:
            shutil.copyfileobj(backup, copy)
    copy.seek(0)
    return download(copy, f"cardrally-{timezone.now():%Y-%m-%dT%H%M}Z.sqlite3", "application/vnd.sqlite3")

import shutil
import tempfile
from datetime import datetime
from pathlib import Path

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import cache_control

from cardrally.backup.forms import EraseForm, SnapshotsForm
from cardrally.backup.personal_details import snapshots_with_details
from cardrally.backup.snapshots import delete_snapshots, snapshot_named, stored_snapshots, taken_at
from cardrally.backup.writing import write_backup
from office.records import erasing
from rally.actors import Actor
from rally.models import Installation, Rally
from rally.web.guards import for_the_owner
from rally.web.pages import download, posted, showing_refusal


@cache_control(no_store=True)
@for_the_owner
def download_backup(request: HttpRequest, owner: User) -> HttpResponseBase:
    """Of this moment, or with `?snapshot=` of that one's."""
    if "snapshot" in request.GET:
        if snapshot := snapshot_named(request.GET["snapshot"]):
            return _send_copy(snapshot, taken_at(snapshot))
        messages.error(request, "That snapshot is no longer kept. Choose another.")
        return redirect("restore_backup")
    with tempfile.TemporaryDirectory() as scratch:
        write_backup(path := Path(scratch, "backup"))
        return _send_copy(path, timezone.now())


def _send_copy(path: Path, made_at: datetime) -> HttpResponseBase:
    """Windows can't delete an open file, so the download is a copy that goes when the response closes it."""
    copy = tempfile.TemporaryFile()  # noqa: SIM115
    with path.open("rb") as backup:
        shutil.copyfileobj(backup, copy)
    copy.seek(0)
    return download(copy, f"cardrally-{made_at:%Y-%m-%dT%H%M}Z.sqlite3", "application/vnd.sqlite3")


def erase_details(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    """Once the rally itself holds none, the page names the snapshots that still do."""
    form = EraseForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            erasing.erase_details(rally, by=by)
            messages.success(request, "Contact details and signatures are erased from the rally.")
            return redirect("erase_details", rally.slug)
    held = erasing.details_held(rally)
    any_held = any(held.values())
    holding = [] if any_held else snapshots_with_details(rally)
    context = {
        "form": form,
        "held": held,
        "any_held": any_held,
        "snapshots": [(path.name, taken_at(path)) for path in holding],
        "owner": Installation.get().owner,
    }
    return render(request, "backup/erase.html", context)


@cache_control(no_store=True)
@for_the_owner
def snapshots(request: HttpRequest, owner: User) -> HttpResponse:
    """With `?rally=`, those that hold its personal details are ticked."""
    slug = request.GET.get("rally", "")
    rally = Rally.objects.filter(slug=slug).first() if slug.isprintable() else None
    holding = [path.name for path in snapshots_with_details(rally)] if rally else []
    form = SnapshotsForm(stored_snapshots(), posted(request), initial={"names": holding})
    if form.is_valid():
        try:
            deleted = delete_snapshots(form.cleaned_data["names"])
        except OSError as error:
            messages.error(request, f"Not all of them could be deleted: {error.strerror}.")
        else:
            messages.success(
                request, f"Snapshots deleted: {deleted}." if deleted else "They are gone already."
            )
        return redirect(request.get_full_path())
    return render(request, "backup/snapshots.html", {"form": form, "about": rally, "holding": holding})

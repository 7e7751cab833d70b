"""Restoring in the browser: choose a file or a snapshot, see what it holds, and go ahead."""

from pathlib import Path

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.models import User
from django.db.backends.base.base import BaseDatabaseWrapper
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from cardrally.backup.contents import contents_of
from cardrally.backup.forms import RestoreForm, UploadForm
from cardrally.backup.reading import opened_backup
from cardrally.backup.restoring import holds_data, installation_mark, restore_while_serving
from cardrally.backup.seal import sealed_at
from cardrally.backup.snapshots import kind_of, lost_its_database, snapshot_named, stored_snapshots, taken_at
from cardrally.backup.uploads import keep_upload
from cardrally.request_sizes import permit_a_backup
from rally.accounts import first_run_path
from rally.models import Installation
from rally.views.accounts import before_the_first_organizer
from rally.web.addresses import remember_address, server_address
from rally.web.guards import for_the_owner
from rally.web.pages import posted, showing_refusal
from scoring.errors import BadInput


@never_cache
@for_the_owner
def restore_backup(request: HttpRequest, owner: User) -> HttpResponse:
    return _restore_page(request, back=reverse("this_computer"))


@before_the_first_organizer
def first_restore(request: HttpRequest, token: str) -> HttpResponse:
    return _restore_page(request, back=reverse("first_run", args=[token]))


def _restore_page(request: HttpRequest, back: str) -> HttpResponse:
    if "snapshot" not in request.GET:
        return _choose(request, back)
    try:
        path = snapshot_named(request.GET["snapshot"])
        if path is None:
            raise BadInput("That snapshot is no longer kept. Choose another.")
        with opened_backup(path, called="That snapshot") as backup:
            return _confirm(request, path, backup)
    except BadInput as refusal:
        messages.error(request, f"{refusal} Nothing was restored.")
        return redirect(request.path)


def _choose(request: HttpRequest, back: str) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with showing_refusal(form):
            kept = keep_upload(form.cleaned_data["file"], form.cleaned_data["log"])
            return redirect(f"{request.path}?snapshot={kept.name}")
    damaged = lost_its_database() and not holds_data()
    context = {
        "form": form,
        "back": back,
        "owner": Installation.get().owner,
        "damaged": damaged,
        "snapshots": [
            (path.name, taken_at(path), kind_of(path))
            for path in stored_snapshots()
            if not (damaged and kind_of(path) == "set-aside")
        ],
    }
    with timezone.override(contents_of().zone):
        response = render(request, "backup/restore.html", context)
    permit_a_backup(request, response)
    return response


def _confirm(request: HttpRequest, path: Path, backup: BaseDatabaseWrapper) -> HttpResponse:
    there, replaces, saved_at = contents_of(backup.alias), holds_data(), sealed_at(path)
    form = RestoreForm(
        posted(request),
        replaces=replaces,
        unfinished=bool(there.unfinished),
        initial={"seen": installation_mark(Installation.get())},
    )
    if form.is_valid():
        kept = restore_while_serving(backup, seen=form.cleaned_data["seen"], next_car=form.next_car)
        logout(request)
        return _restored(request, kept=bool(kept), cars_since=form.next_car is None)
    context = {
        "form": form,
        "there": there,
        "here": contents_of() if replaces else None,
        "saved_at": saved_at,
        "lacks_log": not saved_at and not _has_log(path),
    }
    with timezone.override(there.zone):
        return render(request, "backup/confirm_restore.html", context)


def _has_log(path: Path) -> bool:
    """SQLite leaves an empty one beside a database that it has only read."""
    log = Path(f"{path}-wal")
    return log.exists() and log.stat().st_size > 0


def _restored(request: HttpRequest, *, kept: bool, cars_since: bool) -> HttpResponse:
    context = {
        "now": contents_of(),
        "kept": kept,
        "cars_since": cars_since,
        "earlier_address": remember_address(server_address()),
        "first_run": first_run_path(),
    }
    return render(request, "backup/restored.html", context)

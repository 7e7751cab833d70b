"""The pages on which the organizer sets the route and the logo."""

from collections.abc import Iterator

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from rally import places
from rally.actors import Actor
from rally.changes import changing
from rally.models import Rally
from rally.models.route import Picture, Track
from rally.route import editing
from rally.route.course import Course
from rally.route.forms import LogoForm, RouteForm
from rally.route.maps import map_context
from rally.route.marking import mark_stops
from rally.route.stops_form import StopsForm
from rally.route.tiles import shows_tiles
from rally.sites import MAX_PLACES
from rally.web.pages import button, edit_page, go_back, locked_if_sent, posted, showing_refusal
from scoring.errors import BadInput

_LEADS_TO = {"stops": "place_stops", "preview": "route"}


@shows_tiles
@never_cache
def edit_route(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    """Every button on the page saves the form, and `then` says what else it does."""
    # Not an `edit_page`, because no card should wait while a large file is read.
    with locked_if_sent(request, rally):
        initial = {"directions": Course(rally).route.directions}
        form = RouteForm(rally, posted(request), request.FILES or None, initial=initial)
        if form.is_valid():
            editing.write_directions(rally, form.cleaned_data["directions"], by=by)
    if form.is_valid():
        gpx, picture = form.cleaned_data["gpx"], form.cleaned_data["picture"]
        then = request.POST.get("then", "")
        # Before the uploads, since the button was for the file that the page showed.
        if then in ("remove_gpx", "restore_gpx"):
            messages.success(request, _remove_gpx(rally, by, undo=then == "restore_gpx"))
        if then in ("remove_picture", "restore_picture"):
            undo = then == "restore_picture"
            messages.success(request, _remove_picture(rally, by, Picture.Kind.MAP, undo=undo))
        with showing_refusal(form):
            if picture:
                editing.upload_picture(rally, Picture.Kind.MAP, picture, by=by)
            found = editing.upload_gpx(rally, gpx, by=by) if gpx else ""
            if form.has_changed() or not then:
                messages.success(request, f"The route is saved. {found}")
            return redirect(_LEADS_TO.get(then, "place_stops" if gpx else "edit_route"), rally.slug)
    context = {
        "form": form,
        "gpx_removed": Track.objects.filter(rally=rally, removed=True).exists(),
        "picture": _stored(rally, Picture.Kind.MAP),
        **map_context(Course(rally)),
    }
    return render(request, "rally/route/edit.html", context)


@shows_tiles
@edit_page
def place_stops(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    course = Course(rally)
    form = StopsForm(course, posted(request))
    if form.is_valid():
        with showing_refusal(form):
            _save_stops(rally, form, by)
            now = Course(rally)
            saved = "The places are saved" + (", and players see them on the map." if now.pins else ".")
            messages.success(request, " ".join([saved, *_waypoints_used(now)]))
            for site in form.to_remove():
                poster = " Take its poster down: it no longer works." * site.has_poster
                messages.warning(
                    request, f"{site.name_in_zone} is removed, and can be put back here.{poster}"
                )
            if form.to_remove():
                return redirect(request.get_full_path())
            return go_back(request, reverse("edit_route", args=[rally.slug]))
    context = {"form": form, "most_places": MAX_PLACES, **map_context(course)}
    return render(request, "rally/route/stops.html", context)


def _save_stops(rally: Rally, form: StopsForm, by: Actor) -> None:
    """All or nothing. Removing comes last, since it changes which place a key stands for."""
    with changing(rally):
        moved = form.moved()
        for row in form.rows:
            if row.site and (edits := row.edits()):
                places.change_place(row.site, edits, by=by)
            elif not row.site and row.value("place"):
                name, address, poster = map(row.value, places.DESCRIBED_BY)
                added = places.add_place(row.checkpoint, name, address, unmanned=bool(poster), by=by)
                if row.key in moved:
                    moved[added.key] = moved.pop(row.key)
        mark_stops(rally, moved, form.ticks(), by=by)
        for removed in form.to_put_back():
            places.put_place_back(rally, removed.poster_token, by=by)
        for site in form.to_remove():
            places.remove_place(rally, site.place.poster_token, by=by)


def edit_logo(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form = LogoForm(posted(request), request.FILES or None)
    if form.is_valid():
        with showing_refusal(form):
            editing.upload_picture(rally, Picture.Kind.LOGO, form.cleaned_data["picture"], by=by)
            messages.success(request, "The logo is on the public page, the posters and the results.")
            return redirect("edit_logo", rally.slug)
    return render(
        request, "rally/route/logo.html", {"form": form, "picture": _stored(rally, Picture.Kind.LOGO)}
    )


@button
def remove_gpx(request: HttpRequest, rally: Rally, by: Actor) -> str:
    return _remove_gpx(rally, by, undo="undo" in request.POST)


@button
def remove_picture(request: HttpRequest, rally: Rally, by: Actor) -> str:
    if request.POST.get("kind") not in Picture.Kind.values:
        raise BadInput("There is no such picture.")
    return _remove_picture(rally, by, Picture.Kind(request.POST["kind"]), undo="undo" in request.POST)


def _remove_gpx(rally: Rally, by: Actor, *, undo: bool) -> str:
    editing.set_gpx_removed(rally, not undo, by=by)
    return "The route file is back." if undo else "The route file is removed."


def _remove_picture(rally: Rally, by: Actor, kind: Picture.Kind, *, undo: bool) -> str:
    editing.set_picture_removed(rally, kind, not undo, by=by)
    return f"The {kind.label} is {'back' if undo else 'removed'}."


def _waypoints_used(course: Course) -> Iterator[str]:
    for stop in course.checkpoints:
        if stop.point and (waypoint := course.waypoint_at.get(stop.point)):
            own_name = f", and keeps the name {stop.place}" if stop.place not in ("", waypoint.name) else ""
            yield f"{stop.name} is at {waypoint}{own_name}."


def _stored(rally: Rally, kind: Picture.Kind) -> Picture | None:
    """Even one that was removed, so that it can be put back."""
    return Picture.objects.filter(rally=rally, kind=kind).defer("data").first()

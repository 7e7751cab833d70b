"""The pages on which the organizer sets the route and the logo."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rally.actors import Actor
from rally.models import Rally
from rally.models.route import Picture, Track
from rally.route import editing
from rally.route.course import Course
from rally.route.forms import LogoForm, PinsForm, RouteForm, TickForm
from rally.route.maps import map_context
from rally.route.tiles import shows_tiles
from rally.web.pages import button, posted, showing_refusal
from scoring.errors import BadInput


@shows_tiles
def edit_route(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form = RouteForm(
        posted(request), request.FILES or None, initial={"directions": Course(rally).route.directions}
    )
    if form.is_valid():
        gpx, picture = form.cleaned_data["gpx"], form.cleaned_data["picture"]
        editing.write_directions(rally, form.cleaned_data["directions"], by=by)
        with showing_refusal(form):
            if picture:
                editing.upload_picture(rally, Picture.Kind.MAP, picture, by=by)
            found = editing.upload_gpx(rally, gpx, by=by) if gpx else ""
            messages.success(request, f"The route is saved. {found}")
            return redirect("place_stops" if gpx else "edit_route", rally.slug)
    context = {
        "form": form,
        "gpx_removed": Track.objects.filter(rally=rally, removed=True).exists(),
        "picture": _stored(rally, Picture.Kind.MAP),
        **map_context(Course(rally)),
    }
    return render(request, "rally/route/edit.html", context)


@shows_tiles
def place_stops(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    course = Course(rally)
    sent = request.POST.get("form")
    ticks = TickForm(course, request.POST if sent == "ticks" else None)
    pins = PinsForm(course, request.POST if sent == "pins" else None)
    if ticks.is_valid():
        with showing_refusal(ticks):
            in_order = enumerate(editing.tick_checkpoints(rally, ticks.ticked(), by=by), start=1)
            told = [f"Checkpoint {number} is at {one.name or one.point}." for number, one in in_order]
            messages.success(request, " ".join(told) or "No waypoint is a checkpoint.")
            return redirect("place_stops", rally.slug)
    if pins.is_valid():
        editing.place_pins(rally, pins.cleaned_data, by=by)
        messages.success(request, "The places are saved, and players see them on the map.")
        return redirect("edit_route", rally.slug)
    return render(request, "rally/route/stops.html", {"ticks": ticks, "pins": pins, **map_context(course)})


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
    undo = "undo" in request.POST
    editing.set_gpx_removed(rally, not undo, by=by)
    return "The GPX file is back." if undo else "The GPX file is removed."


@button
def remove_picture(request: HttpRequest, rally: Rally, by: Actor) -> str:
    if request.POST.get("kind") not in Picture.Kind.values:
        raise BadInput("There is no such picture.")
    kind, undo = Picture.Kind(request.POST["kind"]), "undo" in request.POST
    editing.set_picture_removed(rally, kind, not undo, by=by)
    return f"The {kind.label} is {'back' if undo else 'removed'}."


def _stored(rally: Rally, kind: Picture.Kind) -> Picture | None:
    """Even one that was removed, so that it can be put back."""
    return Picture.objects.filter(rally=rally, kind=kind).defer("data").first()

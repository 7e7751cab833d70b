"""The rally's public page and its route."""

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import patch_cache_control

from rally.models import Rally
from rally.models.route import Picture
from rally.route.course import Course
from rally.route.gpx_writer import write_gpx
from rally.route.maps import map_context
from rally.route.pictures import picture_of
from rally.route.tiles import shows_tiles
from rally.web.pages import download
from rally.web.rulebook import rulebook

_A_YEAR = 365 * 24 * 3600


@shows_tiles
def front_page(request: HttpRequest, rally: Rally) -> HttpResponse:
    context = {"logo": picture_of(rally, Picture.Kind.LOGO), **map_context(Course(rally)), **rulebook(rally)}
    return render(request, "rally/public/front_page.html", context)


@shows_tiles
def route(request: HttpRequest, rally: Rally) -> HttpResponse:
    return render(request, "rally/route/route.html", map_context(Course(rally)))


@shows_tiles
def large_map(request: HttpRequest, rally: Rally) -> HttpResponse:
    course = Course(rally)
    if not course.pins:
        return redirect("route", rally.slug)
    return render(request, "rally/route/large_map.html", map_context(course))


def route_gpx(request: HttpRequest, rally: Rally) -> HttpResponseBase:
    course = Course(rally)
    if not course.pins:
        raise Http404
    return download(write_gpx(course).encode(), f"{rally.slug}.gpx", "application/gpx+xml")


def picture(request: HttpRequest, rally: Rally, digest: str) -> HttpResponse:
    shown = get_object_or_404(Picture.objects.filter(rally=rally, digest=digest, removed=False))
    response = HttpResponse(bytes(shown.data), content_type=shown.content_type)
    patch_cache_control(response, max_age=_A_YEAR, immutable=True)
    return response

"""The rally's public page and its route."""

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_list_or_404, redirect, render

from rally.flyer.showing import flyer_context
from rally.models import Rally
from rally.models.route import Picture
from rally.route.course import Course
from rally.route.gpx_writer import write_gpx
from rally.route.maps import map_context
from rally.route.pictures import send_picture
from rally.route.tiles import shows_tiles
from rally.web.pages import download
from rally.web.rulebook import rulebook


@shows_tiles
def front_page(request: HttpRequest, rally: Rally) -> HttpResponse:
    context = {**flyer_context(rally), **map_context(Course(rally)), **rulebook(rally)}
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
    shown = get_list_or_404(Picture, rally=rally, digest=digest, removed=False)[0]  # two kinds may be alike
    return send_picture(shown.data, shown.content_type)

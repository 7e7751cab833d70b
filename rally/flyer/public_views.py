"""The files that go with the public page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_list_or_404
from django.urls import reverse
from django.utils.cache import patch_cache_control

from rally.flyer.calendar_file import write_calendar
from rally.flyer.colours import WRITTEN, shades
from rally.models import Rally, Sponsor
from rally.per_version import PerVersion
from rally.route.pictures import send_picture
from rally.web.addresses import phone_address
from rally.web.pages import download

_A_DAY = 24 * 3600
_previews = PerVersion[bytes]()


def calendar(request: HttpRequest, rally: Rally) -> HttpResponseBase:
    address = phone_address(request) + reverse("front_page", args=[rally.slug])
    return download(write_calendar(rally, address), f"{rally.slug}.ics", "text/calendar; charset=utf-8")


def colour_sheet(request: HttpRequest, rally: Rally, colour: str) -> HttpResponse:
    """For any colour, so that browsers can keep it and the organizer can try one before saving."""
    if not WRITTEN.match(f"#{colour}"):
        raise Http404
    properties = "".join(f"  --{name}: {value};\n" for name, value in shades(f"#{colour}").items())
    response = HttpResponse(f":root {{\n{properties}}}\n", content_type="text/css")
    patch_cache_control(response, max_age=_A_DAY)
    return response


def preview_picture(request: HttpRequest, rally: Rally) -> HttpResponse:
    from rally.flyer.preview import draw_preview  # not before it is wanted, for the memory that it takes

    return HttpResponse(_previews.get(rally, draw_preview), content_type="image/jpeg")


def sponsor_logo(request: HttpRequest, rally: Rally, digest: str) -> HttpResponse:
    return send_picture(get_list_or_404(Sponsor, rally=rally, digest=digest)[0].logo, "image/png")

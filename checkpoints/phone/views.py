from urllib.parse import urlencode

from csp.decorators import csp_update
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from checkpoints.phone.shell import shell_files
from rally.models import Rally, Role
from rally.passes import own_pass
from rally.web.guards import membership, not_on_the_team, turn_away
from rally.web.pages import return_address
from scoring.codes import car_number, parse_code

_YEAR = 365 * 24 * 3600
_ANY_SERVER = {"connect-src": ["'self'", "http:", "https:"]}  # the server may move to a typed address


@require_safe
@csp_update(_ANY_SERVER)  # type: ignore[arg-type]  # its types allow no arguments from the URL
def check_sheet(request: HttpRequest, token: str) -> HttpResponse:
    """The same page for any token, so a phone can reach its cards whatever became of its pass."""
    # Rendered without the request: `Vary: Cookie` would let a new cookie put the cached page out of reach.
    response = HttpResponse(render_to_string("checkpoints/phone/shell.html", shell_files()))
    if "afresh" in request.GET:
        patch_cache_control(response, no_store=True)
    else:
        patch_cache_control(response, private=True, max_age=_YEAR)
    return response


@require_safe
@cache_control(no_cache=True)
def sheet_worker(request: HttpRequest) -> HttpResponse:
    script = render_to_string("checkpoints/phone/worker.js", shell_files())
    return HttpResponse(script, content_type="text/javascript")


@never_cache
def open_sheet(request: HttpRequest, user: User, slug: str, number: int) -> HttpResponse:
    """Leads an account to its own pass for a checkpoint or, with 0, for the finish."""
    rally = get_object_or_404(Rally, slug=slug)
    member = membership(request, rally)
    if member is None:
        return not_on_the_team(request)
    if number > len(rally.cards_per_stop):
        advice = "If it was yours, ask the organizer which job you have now."
        return turn_away(request, 404, f"The rally has no checkpoint {number}", advice)
    duty = (Role.MONITOR, number) if number else (Role.DEALER, None)
    if member.role != Role.ORGANIZER and (member.role, member.checkpoint) != duty:
        raise PermissionDenied("It is for the organizers, and for whoever has this check sheet as their job.")

    # These go after the #, so that the page's address stays the one that the phone has cached.
    code = parse_code(request.GET.get("car", ""))
    screen = f"/car/{car_number(code)}" if code else "/"
    if member.role == Role.ORGANIZER:
        screen += "?" + urlencode({"back": return_address(request, reverse("enter", args=[rally.slug]))})
    return redirect(f"{own_pass(member, number or None).get_absolute_url()}#{screen}")

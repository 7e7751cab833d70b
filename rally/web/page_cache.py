"""A page that a whole crowd watches is drawn once for all of them, and not for every card."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse

from rally.models import Rally
from rally.web.fingerprint import fingerprint
from rally.web.pages import is_poll

PublicView = Callable[[HttpRequest, Rally], HttpResponse]

KEPT_FOR = 3  # seconds, which is how far behind the cards a page that is already open may be
_drawn = LocMemCache("pages", {"OPTIONS": {"MAX_ENTRIES": 200}})


def same_for_everyone(view: PublicView) -> PublicView:
    """For a public page whose live part hangs only on the rally and the address. It has no forms."""

    @wraps(view)
    def shared(request: HttpRequest, rally: Rally) -> HttpResponse:
        polling = is_poll(request)
        if not polling and request.COOKIES.keys() & {settings.SESSION_COOKIE_NAME, CookieStorage.cookie_name}:
            return view(request, rally)  # its masthead or a message is the visitor's own
        asked = [(name, values) for name, values in request.GET.lists() if name != "seen"]
        # What an organizer has just hidden is never shown from before.
        shown = (rally.stage, rally.public_leaderboard, rally.short_names)
        key = fingerprint(rally.ticket_key, request.path, asked, shown, polling or rally.changed_at)
        if not (kept := _drawn.get(key)):
            response = view(request, rally)
            if response.status_code == 200:
                _drawn.set(key, (rally.version, response.content), KEPT_FOR)
            return response
        version, content = kept
        if polling and request.GET["seen"] in map(str, range(version, rally.version)):
            return HttpResponse(status=204)  # the page shows this already, or something later
        return HttpResponse(content)

    return shared

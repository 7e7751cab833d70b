"""A live page that a whole crowd watches is drawn once for each version, not once for each phone."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse

from rally.models import Rally
from rally.web.pages import is_poll

PublicView = Callable[[HttpRequest, Rally], HttpResponse]
_drawn = LocMemCache("pages", {"TIMEOUT": 5, "OPTIONS": {"MAX_ENTRIES": 50}})


def same_for_everyone(view: PublicView) -> PublicView:
    """For a public page whose live part hangs only on the rally and the address. It has no forms."""

    @wraps(view)
    def shared(request: HttpRequest, rally: Rally) -> HttpResponse:
        if not is_poll(request):
            return view(request, rally)
        asked = [(name, values) for name, values in request.GET.lists() if name != "seen"]
        key = sha256(repr((request.path, asked, rally.version, rally.changed_at)).encode()).hexdigest()
        if (content := _drawn.get(key)) is not None:
            return HttpResponse(content)
        response = view(request, rally)
        if response.status_code == 200:
            _drawn.set(key, response.content)
        return response

    return shared

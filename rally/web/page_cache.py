"""A live page that a whole crowd watches is drawn once for each version, not once for each phone."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse

from rally.models import Rally
from rally.per_version import PerVersion
from rally.web.pages import is_poll

PublicView = Callable[[HttpRequest, Rally], HttpResponse]
_drawn: PerVersion[dict[object, bytes]] = PerVersion()
_MOST_PAGES = 20  # of one rally, since every search is a page of its own


def same_for_everyone(view: PublicView) -> PublicView:
    """For a public page whose live part hangs only on the rally and the address. It has no forms."""

    @wraps(view)
    def shared(request: HttpRequest, rally: Rally) -> HttpResponse:
        if not is_poll(request):
            return view(request, rally)
        pages = _drawn.get(rally, lambda _: {})
        asked = [(name, *values) for name, values in request.GET.lists() if name != "seen"]
        key = (rally.version, request.path, *asked)
        if key in pages:
            return HttpResponse(pages[key])
        response = view(request, rally)
        if response.status_code == 200 and len(pages) < _MOST_PAGES:
            pages[key] = response.content
        return response

    return shared

"""The street map behind the route. Browsers fetch it themselves; the server never does."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from csp.decorators import csp_update
from django.conf import settings
from django.http import HttpRequest, HttpResponse

TILE_SIZE = 256


def tile_template() -> str:
    """The setting, without the choice of subdomain and sharpness that providers' examples leave open."""
    return settings.TILE_URL.replace("{s}", "a").replace("{r}", "")


def tile_address(zoom: int, column: int, row: int) -> str:
    return tile_template().replace("{z}", str(zoom)).replace("{x}", str(column)).replace("{y}", str(row))


def allow_tiles(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Lets this page, and no other, load pictures from the tile server."""
    server = urlsplit(tile_template())
    sources = [f"{server.scheme or 'https'}://{server.netloc}"] if server.netloc else []
    csp_update({"img-src": sources})(lambda _: response)(request)
    return response


def shows_tiles(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def with_tiles(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return allow_tiles(request, view(request, *args, **kwargs))

    return with_tiles

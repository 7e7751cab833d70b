"""The street map behind the route. Browsers fetch it themselves; the server never does."""

from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from csp.decorators import csp_update
from django.conf import settings
from django.http.response import HttpResponseBase

from rally.guards import View

TILE_SIZE = 256


def tile_template() -> str:
    """The setting, without the choice of subdomain and sharpness that providers' examples leave open."""
    return settings.TILE_URL.replace("{s}", "a").replace("{r}", "")


def tile_address(zoom: int, column: int, row: int) -> str:
    return tile_template().replace("{z}", str(zoom)).replace("{x}", str(column)).replace("{y}", str(row))


def shows_tiles(view: View) -> View:
    """Lets this page, and no other, load pictures from the tile server."""

    @wraps(view)
    def with_tiles(*args: Any, **kwargs: Any) -> HttpResponseBase:
        server = urlsplit(tile_template())
        sources = [f"{server.scheme or 'https'}://{server.netloc}"] if server.netloc else []
        allowed: View = csp_update({"img-src": sources})(view)
        return allowed(*args, **kwargs)

    return with_tiles

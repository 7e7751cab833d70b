"""What is believed about a request that came through a tunnel or a proxy."""

from collections.abc import Callable, Iterable
from typing import cast
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.http.request import split_domain_port
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

from rally.web.addresses import is_loopback


def behind_proxy(app: WSGIApplication) -> WSGIApplication:
    """Takes the visitor's address and scheme from the forwarded headers, if a configured proxy sent them."""
    wrap = cast("Callable[[WSGIApplication, list[str]], WSGIApplication]", wrap_wsgi_with_proxy_headers)
    forwarded = wrap(app, settings.PROXIES)
    if not settings.HTTPS:
        return forwarded
    public_name = split_domain_port(urlsplit(settings.PUBLIC_URL).netloc)[0]

    def secure_unless_told(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Some tunnels add no headers, and a redirect to HTTPS would loop for ever. And when the tunnel
        # is down, the organizer must be able to carry on at the laptop itself.
        name = split_domain_port(environ.get("HTTP_HOST", ""))[0]
        if name == public_name or is_loopback(f"//{name}"):
            environ["wsgi.url_scheme"] = "https"
        return forwarded(environ, start_response)

    return secure_unless_told

"""What is believed about a request that came through a tunnel or a proxy."""

from collections.abc import Callable, Iterable
from typing import Any, cast
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.http.request import split_domain_port
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

from cardrally.computer.choices import set_by_host
from rally.web.addresses import is_loopback


def behind_proxy(app: WSGIApplication) -> WSGIApplication:
    """Takes the visitor's address and scheme from the forwarded headers, if a configured proxy sent them."""
    wrap = cast("Callable[[WSGIApplication, list[str]], WSGIApplication]", wrap_wsgi_with_proxy_headers)
    forwarded = wrap(app, settings.PROXIES)
    if not settings.HTTPS:
        return forwarded
    public_name = split_domain_port(urlsplit(settings.PUBLIC_URL).netloc)[0]
    chosen_on_the_page = not set_by_host("public_url")

    def secure_unless_told(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Some tunnels add no headers, and a redirect to HTTPS would loop for ever. And when the tunnel
        # is down, the organizer must be able to carry on at the laptop itself.
        name = split_domain_port(environ.get("HTTP_HOST", ""))[0]
        if name == public_name or is_loopback(f"//{name}"):
            environ["wsgi.url_scheme"] = "https"
        if chosen_on_the_page and name != public_name and is_at_the_computer(environ):
            start_response = _with_plain_cookies(start_response)
        return forwarded(environ, start_response)

    return secure_unless_told


def is_at_the_computer(environ: WSGIEnvironment) -> bool:
    """As far as a request shows. A tunnel can look the same, so this gives nobody any rights."""
    names = (environ.get("HTTP_HOST", ""), environ.get("REMOTE_ADDR", ""))
    plain = (split_domain_port(name)[0] for name in names)
    return "HTTP_X_FORWARDED_FOR" not in environ and all(is_loopback(f"//{name}") for name in plain)


def _with_plain_cookies(start_response: StartResponse) -> StartResponse:
    """Safari takes no secure cookie from loopback, so a mistyped public address could never be mended."""

    def start(status: str, headers: list[tuple[str, str]], *more: Any) -> Callable[[bytes], object]:
        plain = [(n, v.removesuffix("; Secure") if n == "Set-Cookie" else v) for n, v in headers]
        return start_response(status, plain, *more)

    return start

"""The tickets that a phone has opened, so that a poster knows who scans it. A car may share a phone."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from rally.entries import MAX_PEOPLE
from rally.models import Rally
from rally.web.ticket_links import code_from_token, ticket_token

_COOKIE = "tickets"


def codes_in_wallet(request: HttpRequest, rally: Rally) -> list[str]:
    tokens = request.COOKIES.get(_COOKIE, "").split(".")[:MAX_PEOPLE]
    return [code for token in tokens if (code := code_from_token(rally, token))]


def keep_in_wallet(request: HttpRequest, response: HttpResponse, rally: Rally, code: str) -> None:
    codes = [*dict.fromkeys([code, *codes_in_wallet(request, rally)])][:MAX_PEOPLE]
    response.set_cookie(
        _COOKIE,
        ".".join(ticket_token(rally, one) for one in codes),
        max_age=timedelta(days=30),
        path=reverse("front_page", args=[rally.slug]),
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )

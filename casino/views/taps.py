"""A tap on one of the table's live pages, which is answered in place."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from casino.models import Seat, Table
from rally.web.guards import View
from rally.web.pages import report
from scoring.errors import BadInput

FRAME = "casino/_answer.html"  # for `live_page`: the table's live part, with any notice


def tap_on(page: View) -> Callable[[Callable[..., str | None]], View]:
    """For a view that writes and may say what it did. The answer is `page` as it then stands."""

    def decorate(view: Callable[..., str | None]) -> View:
        @require_POST
        @wraps(view)
        def tapped(request: HttpRequest, subject: Table | Seat, **kwargs: Any) -> Any:
            report(request, lambda: view(request, subject, **kwargs))
            if "HX-Request" not in request.headers:
                return redirect(subject)
            subject.refresh_from_db()
            return page(request, subject)

        return tapped

    return decorate


def number(request: HttpRequest, name: str) -> int:
    """One of the hidden fields by which a tap says what its page was showing."""
    text = request.POST.get(name, "")
    if not (text.isdecimal() and len(text) < 10):
        raise BadInput("That tap came from a page that is out of date. Reload it and try again.")
    return int(text)


def seen(request: HttpRequest) -> int | None:
    """The version of the table that the tap's page showed, if it says."""
    return number(request, "seen") if "seen" in request.POST else None

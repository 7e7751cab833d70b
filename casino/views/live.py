"""The shapes that the table's views share: a live page, and a tap on one."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from casino.models import Seat, Table
from rally.web.guards import View
from scoring.errors import BadInput


def live(request: HttpRequest, page: str, context: dict[str, Any]) -> HttpResponse:
    """The whole page; or, for a poll or a tap, the part that changes, which is in `<page>_live.html`."""
    template = "casino/_answer.html" if "HX-Request" in request.headers else f"casino/{page}.html"
    return render(request, template, {**context, "live_part": f"casino/{page}_live.html"})


def tap_on(page: View) -> Callable[[Callable[..., str | None]], View]:
    """For a view that writes and may say what it did. The answer is `page` as it then stands."""

    def decorate(view: Callable[..., str | None]) -> View:
        @require_POST
        @wraps(view)
        def tapped(request: HttpRequest, subject: Table | Seat, **kwargs: Any) -> Any:
            try:
                if done := view(request, subject, **kwargs):
                    messages.success(request, done)
            except BadInput as refusal:
                messages.error(request, str(refusal))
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

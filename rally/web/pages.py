"""The shapes that views share: a form, a button, a live page, a long list and a download."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import wraps
from typing import IO, Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import FileResponse, HttpRequest, HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rally.changes import changing
from rally.models import Rally
from scoring.errors import BadInput

PAGE_SIZE = 50


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to: nothing until it is sent."""
    return request.POST if request.method == "POST" else None


@contextmanager
def showing_refusal(form: BaseForm) -> Iterator[None]:
    """A refused write becomes the form's error, so the page comes back with what was typed."""
    try:
        yield
    except BadInput as refusal:
        form.add_error(None, str(refusal))


def locked_if_sent(request: HttpRequest, rally: Rally) -> AbstractContextManager[object]:
    return changing(rally) if request.method == "POST" else nullcontext()


def edit_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a form that is checked against what its page showed: nothing changes between check and write."""

    @never_cache  # the back button must bring what is stored now, or undoing an edit would look like no edit
    @wraps(view)
    def locked(request: HttpRequest, rally: Rally, *args: Any, **kwargs: Any) -> HttpResponse:
        with locked_if_sent(request, rally):
            return view(request, rally, *args, **kwargs)

    return locked


def form_page(request: HttpRequest, form: BaseForm, title: str, submit: str, **more: object) -> HttpResponse:
    """A page that is one form. `more` may give an `intro` and the address to go `back` to."""
    return render(request, "form_page.html", {"form": form, "title": title, "submit": submit, **more})


def return_address(request: HttpRequest, otherwise: str = "/") -> str:
    """The page on this server that the visitor came from."""
    target = request.POST.get("next") or request.GET.get("next") or ""
    local = target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    return target if local else otherwise


def go_back(request: HttpRequest, otherwise: str = "/") -> HttpResponse:
    return redirect(return_address(request, otherwise))


def report(request: HttpRequest, write: Callable[[], str | None]) -> None:
    """Leaves a message for the next page: what the write says that it did, or why it was refused."""
    try:
        if done := write():
            messages.success(request, done)
    except BadInput as refusal:
        messages.error(request, str(refusal))


def button(view: Callable[..., str | None]) -> Callable[..., HttpResponse]:
    """For a `{% button %}`: the view writes and says what it did, and the visitor's page comes back."""

    @require_POST
    @wraps(view)
    def pressed(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        report(request, lambda: view(request, *args, **kwargs))
        return go_back(request)

    return pressed


def live_page(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    *,
    every: float = 1,
    frame: str = "_live.html",
) -> HttpResponse:
    """The page; or, for a poll or a tap, `frame` around the part that changes, `<template>_live.html`.

    `every` is the seconds between polls. A costly page that nobody watches card by card takes longer.
    """
    in_place = is_poll(request) or (request.method == "POST" and "HX-Request" in request.headers)
    part = template.replace(".html", "_live.html")
    return render(request, frame if in_place else template, {**context, "live_part": part, "every": every})


def is_poll(request: HttpRequest) -> bool:
    return request.method == "GET" and "seen" in request.GET and "HX-Request" in request.headers


def nothing_new(request: HttpRequest, version: int) -> HttpResponse | None:
    """The answer to a page that shows this version already. A 304 would make htmx blank it."""
    unchanged = request.method == "GET" and request.GET.get("seen") == str(version)
    return HttpResponse(status=204) if unchanged else None


def download(content: bytes | IO[bytes], name: str, content_type: str) -> HttpResponseBase:
    """A file for the browser to save. An open one is sent piece by piece, and then closed."""
    response = HttpResponse(content) if isinstance(content, bytes) else FileResponse(content)
    response["Content-Type"] = content_type
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


def page_of(request: HttpRequest, rows: Sequence[Any] | QuerySet[Any]) -> Page[Any]:
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))


def search_words(request: HttpRequest) -> str:
    return " ".join(request.GET.get("q", "").replace("\x00", "").split())[:100]

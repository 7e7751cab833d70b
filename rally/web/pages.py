"""The shapes that views share: a form, a button, a live page and a long list."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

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


def button(view: Callable[..., str | None]) -> Callable[..., HttpResponse]:
    """For a `{% button %}`: the view writes and says what it did, and the visitor's page comes back."""

    @require_POST
    @wraps(view)
    def pressed(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            if done := view(request, *args, **kwargs):
                messages.success(request, done)
        except BadInput as refusal:
            messages.error(request, str(refusal))
        return go_back(request)

    return pressed


def live_page(
    request: HttpRequest, template: str, context: dict[str, Any], *, every: float = 1
) -> HttpResponse:
    """The page, or for its poll only the part that changes, which is in `<template>_live.html`.

    `every` is the seconds between polls. A costly page that nobody watches card by card takes longer.
    """
    part = template.replace(".html", "_live.html")
    polled = "seen" in request.GET and "HX-Request" in request.headers
    return render(
        request, "_live.html" if polled else template, {**context, "live_part": part, "every": every}
    )


def page_of(request: HttpRequest, rows: Sequence[Any] | QuerySet[Any]) -> Page[Any]:
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))


def search_words(request: HttpRequest) -> str:
    return " ".join(request.GET.get("q", "").replace("\x00", "").split())[:100]

"""Puts every staff form through `change_if_confirmed`. It is a middleware so that no page can forget to."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse

from finish.prize_changes import Unconfirmed, change_if_confirmed
from rally.models import Rally
from rally.web.guards import StaffPage, View, page_context, staff_actor
from rally.web.pages import return_address

_CONFIRMED = "looked_twice"  # the form's field
_SHOWN = 30


class ConfirmChanges:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: View, args: Any, kwargs: Any
    ) -> HttpResponseBase | None:
        if request.method != "POST" or not isinstance(view, StaffPage) or view.settles_prizes:
            return None
        rally = Rally.objects.filter(slug=kwargs["slug"]).first()
        if not (rally and rally.prize_at_stake and (by := staff_actor(request, rally))):
            return None
        try:
            response, hid_the_result = change_if_confirmed(
                rally, lambda: view(request, **kwargs), by=by, confirmed=request.POST.get(_CONFIRMED, "")
            )
        except Unconfirmed as question:
            rally.refresh_from_db()
            with page_context(rally, by):
                return _ask(request, rally, question)
        if hid_the_result:
            messages.warning(request, "The result is no longer settled, so it is hidden again.")
        return response


def _ask(request: HttpRequest, rally: Rally, question: Unconfirmed) -> HttpResponse:
    list(messages.get_messages(request))  # they tell of what was just rolled back, so no page shows them
    skipped = ("csrfmiddlewaretoken", _CONFIRMED)
    context = {
        "messages": [],
        "changes": question.changes[:_SHOWN],
        "more": max(len(question.changes) - _SHOWN, 0),
        "prizes_paid": rally.payments.prizes_held().exists(),
        "provisional": question.provisional,
        "unsettles": question.unsettles,
        "fields": [(n, v) for n, values in request.POST.lists() if n not in skipped for v in values],
        "files": list(request.FILES),
        "back": return_address(request, reverse("home", args=[rally.slug])),
        "confirmation": (_CONFIRMED, question.digest),
    }
    return render(request, "finish/result/confirm_change.html", context)

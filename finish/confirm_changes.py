"""After a tie-break card, a lot or publication, a change first shows which places and prizes it alters.

It is a middleware so that no page can forget it: the change is made, compared and, unless the
organizer has seen exactly that comparison, rolled back.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse

from checkpoints.standings import Standings, compute_standings
from rally.changes import changing
from rally.models import Payment, Rally, Stage
from rally.stages import move_to
from rally.web.fingerprint import fingerprint
from rally.web.guards import View, staff_actor
from rally.web.pages import return_address

CONFIRMED = "looked_twice"
_SHOWN = 30


class Change(NamedTuple):
    player: str
    before: tuple[int | None, str] | None  # the place and the prize; None for someone who isn't entered
    after: tuple[int | None, str] | None
    must_draw: bool  # a tie-break, before that place is theirs


def decides(view: View) -> View:
    """Marks a view whose very purpose is to settle places, so that it isn't asked about."""
    vars(view)["decides"] = True
    return view


class ConfirmChanges:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_view(
        self, request: HttpRequest, view: View, args: Any, kwargs: Any
    ) -> HttpResponseBase | None:
        if request.method != "POST" or not hasattr(view, "for_staff") or hasattr(view, "decides"):
            return None
        rally = Rally.objects.filter(slug=kwargs["slug"]).first()
        if not (rally and rally.prize_at_stake and (by := staff_actor(request, rally))):
            return None
        with changing(rally):
            version, before = rally.version, compute_standings(rally)
            response = view(request, *args, **kwargs)
            rally.refresh_from_db()
            if rally.version == version:
                return response
            after = compute_standings(rally)
            changes = changes_between(before, after)
            unsettles = rally.published and not after.result.settled
            digest = fingerprint(changes, unsettles)
            if not (changes or unsettles) or (by.is_organizer and request.POST.get(CONFIRMED) == digest):
                if unsettles:
                    move_to(rally, Stage.FINISH, by=by)
                    messages.warning(request, "The result is no longer settled, so it is hidden again.")
                return response
            transaction.set_rollback(True)
        return _ask(request, rally, changes, unsettles, digest)


def changes_between(before: Standings, after: Standings) -> list[Change]:
    """Whose place or prize differs, those with a prize at stake first."""
    rows = {**before.by_code, **after.by_code}
    drawing = {entry.code for entry, _ in after.result.to_draw}
    changes = [
        Change(
            f"{code} {row.player.name}", before.outcome.get(code), after.outcome.get(code), code in drawing
        )
        for code, row in rows.items()
        if before.outcome.get(code) != after.outcome.get(code)
    ]
    return sorted(
        changes, key=lambda change: not any(one and one[1] for one in (change.before, change.after))
    )


def _ask(
    request: HttpRequest, rally: Rally, changes: list[Change], unsettles: bool, digest: str
) -> HttpResponse:
    list(messages.get_messages(request))  # they tell of what was just rolled back
    skipped = ("csrfmiddlewaretoken", CONFIRMED)
    context = {
        "changes": changes[:_SHOWN],
        "more": max(len(changes) - _SHOWN, 0),
        "prizes_paid": rally.payments.filter(kind=Payment.Kind.PRIZE).exists(),
        "unsettles": unsettles,
        "fields": [(n, v) for n, values in request.POST.lists() if n not in skipped for v in values],
        "files": list(request.FILES),
        "back": return_address(request, reverse("home", args=[rally.slug])),
        "confirmation": (CONFIRMED, digest),
    }
    return render(request, "finish/result/confirm_change.html", context)

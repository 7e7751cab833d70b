"""Marking many cars as paid at once."""

import re

from django.db.models import Count, Max, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import pluralize

from rally import paid_ahead as ahead
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.fees import accounts
from rally.models import Car, Method, Rally
from rally.web.fingerprint import fingerprint
from rally.web.pages import button, page_of, search_words
from rally.web.search import find_cars
from rally.words import words

_BATCHES_SHOWN = 10


def paid_ahead(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    owing = _owing(rally)
    page = page_of(request, find_cars(rally, owing, search_words(request)))
    batches = rally.payments.exclude(batch=None).held().order_by().values("batch", "method", "taken_by")
    sums = batches.annotate(cars=Count("pk"), total=Sum("amount"), last=Max("pk"), when=Max("at"))
    context = {
        "page": page,
        "rows": [
            (car, owing[car])
            for car in rally.cars.filter(pk__in=[one.pk for one in page]).prefetch_related("people")
        ],
        "cars": len(owing),
        "total": sum(owing.values()),
        "everyone": _as_shown(owing),
        "methods": Method.of_money(),
        "batches": sums.order_by("-last")[:_BATCHES_SHOWN],
    }
    return render(request, "rally/paid_ahead.html", context)


@button
def mark_paid(request: HttpRequest, rally: Rally, by: Actor) -> str:
    with changing(rally):
        count = ahead.mark_paid(rally, _ticked(request, rally), request.POST.get("method", ""), by=by)
    return f"{count} {words.car}{pluralize(count)} marked as paid." if count else "They were marked already."


@button
def give_early_price(request: HttpRequest, rally: Rally, by: Actor) -> str:
    with changing(rally):
        ticked = _ticked(request, rally)
        ahead.set_early(rally, [car for car in rally.cars.all() if car.number in ticked], True, by=by)
    return "They have the early price. If any still owe, tick them again to mark them as paid."


@button
def undo_paid_ahead(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> str:
    count = ahead.undo_batch(get_object_or_404(rally.payments.exclude(batch=None), pk=pk), by=by)
    return f"{count} payment{pluralize(count)} taken back." if count else "They were taken back already."


def _owing(rally: Rally) -> dict[Car, int]:
    owed = accounts(rally)
    return {
        car: owed[car.pk].due for car in rally.cars.only("rally", "number", "description") if owed[car.pk].due
    }


def _as_shown(owing: dict[Car, int]) -> str:
    return fingerprint([(car.number, due) for car, due in owing.items()])


def _ticked(request: HttpRequest, rally: Rally) -> dict[int, int]:
    """What each was shown to owe, by its number."""
    if everyone := request.POST.get("everyone"):
        if everyone != _as_shown(owing := _owing(rally)):
            raise Refused(
                f"The list of {words.cars} that owe has changed since it was shown, so nothing was done."
            )
        return {car.number: due for car, due in owing.items()}
    pairs = (re.fullmatch("([0-9]{1,6}) ([0-9]{1,15})", text) for text in request.POST.getlist("car"))
    if not (ticked := {int(pair[1]): int(pair[2]) for pair in pairs if pair}):
        raise Refused(f"Tick the {words.cars} first.")
    return ticked

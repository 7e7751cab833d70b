"""A car at the desk: the way in from its QR code, its page, and the one tap."""

from uuid import uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from rally import arrivals
from rally.actors import Actor
from rally.arrivals import Welcome, as_it_stands
from rally.changes import Refused, changing
from rally.fees import account_of
from rally.forms.welcome import WelcomeForm
from rally.models import Car, Method, Rally
from rally.numbering import what_became_of
from rally.paid_ahead import early_price_of
from rally.registration.doubles import doubles_of
from rally.signing.roll import roll_of
from rally.statement import Statement, lines_of
from rally.web.pages import button, posted
from rally.words import words
from scoring.money import to_major

_WELCOMES = "welcomes"  # in the session: this browser's latest taps, each with how it left its car
_REMEMBERED = 30


def arrival(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    """Where a confirmation's QR code leads."""
    if rally.date != timezone.localdate():
        messages.warning(request, f"This code is for {rally.name} on {words.day(rally.date)}, not for today.")
    found = rally.cars.filter(number=number).first()
    if retired := what_became_of(rally, str(number)):
        found = retired.car
        messages.warning(request, retired.news)
    if found is None:
        messages.warning(request, f"This rally has no {words.car} {number}. Look for them by name.")
        return redirect("cars", rally.slug)
    if found.arrived and not found.withdrawn:
        messages.warning(request, f"{found} is already checked in.")
    return redirect("car", rally.slug, found.number)


def not_at_the_desk(request: HttpRequest) -> HttpResponse:
    """It isn't given the number, so it can tell nothing of the entry."""
    return render(request, "rally/desk/not_at_the_desk.html", status=403)


def car(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    found = get_object_or_404(
        rally.cars.with_who_must_sign().prefetch_related("people", "players"), number=number
    )
    stands = as_it_stands(found)  # before what it vouches for is read
    account, statement = account_of(found), Statement(lines_of(found))
    form = WelcomeForm(rally, account.due, posted(request))
    if form.is_valid():
        return _welcome(request, found, form, by)
    to_do, done = Welcome.of(found, statement, account.due), _welcome_that_left(request, stands)
    change = request.GET.get("change", "")
    context = {
        "car": found,
        "signers": roll_of(found),
        "account": account,
        "statement": statement,
        "payments": found.payments.of_money(),
        "doubles": doubles_of(rally, [found])[found.pk],
        "early": early_price_of(found),
        "form": form,
        "once": uuid4(),
        "stands": stands,
        "amount_due": to_major(account.due, rally.currency),
        "other_methods": [method for method in Method if method != Method.CASH],
        "to_do": to_do.in_words(rally.currency),
        "to_do_without_things": to_do.without_things().in_words(rally.currency),
        "done": done and done.in_words(rally.currency, done=True),
        "just_signed_in": "change" in request.GET,
        "change": int(change) if change.isdecimal() and len(change) < 12 else 0,
        "next_car": _next_car(rally),
        # A ticket opens the player's cards, which the desk doesn't see.
        "show_tickets": not found.withdrawn and (by.is_organizer or not found.has_left),
    }
    return render(request, "rally/desk/car.html", context)


@button
def undo_welcome(request: HttpRequest, rally: Rally, by: Actor, number: int) -> str:
    found, seen = get_object_or_404(rally.cars, number=number), request.POST.get("seen", "")
    if not (done := _welcome_that_left(request, seen)):
        raise Refused(f"That can no longer be undone in one tap. Mend it on the {words.car}’s page.")
    arrivals.undo_welcome(found, done, seen=seen, by=by)
    news = f"Undone. {found} is as it was before."
    if done.amount and done.method != Method.WAIVED:
        money = words.money(done.amount, rally.currency)
        news += f" Give the {money} back, or record it for the right {words.car}."
    return news


def _welcome(request: HttpRequest, car: Car, form: WelcomeForm, by: Actor) -> HttpResponse:
    data = form.cleaned_data
    try:
        with changing(car.rally):
            done = arrivals.welcome_car(
                car, seen=data["seen"], pays=form.pays(), hand_over=data["hand_over"], by=by, key=data["once"]
            )
            car.refresh_from_db()
            remembered = [*request.session.get(_WELCOMES, []), (as_it_stands(car), done)]
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(request.path)
    request.session[_WELCOMES] = remembered[-_REMEMBERED:]
    return redirect(f"{request.path}?change={form.change() or 0}")


def _welcome_that_left(request: HttpRequest, stands: str) -> Welcome | None:
    done = dict(request.session.get(_WELCOMES, [])).get(stands)
    return Welcome(*done) if done else None


def _next_car(rally: Rally) -> str:
    if rally.cars.expected().exists():
        return reverse("cars", args=[rally.slug]) + "?expected"
    return reverse("sign_in", args=[rally.slug])

"""The sign-in desk: one form for each car, then its tickets."""

from typing import cast
from uuid import uuid4

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rally.actors import Actor
from rally.changes import Refused
from rally.entries import AlreadyIn, NewCar, NewPerson
from rally.fees import account_of, accounts
from rally.forms.cars import DeskCarForm
from rally.models import Method, Rally
from rally.money import money_summary
from rally.paid_ahead import early_price_of
from rally.registration.doubles import doubles_of, expected_car_of
from rally.shown_fee import sign_in_for_fee
from rally.signing.roll import roll_of
from rally.statement import Statement, lines_of
from rally.web.pages import page_of, posted, search_words
from rally.web.search import find_cars
from rally.words import words
from scoring.codes import car_number, parse_code
from scoring.money import to_major


@never_cache  # the back button must bring a fresh form, not the last car's key
def sign_in(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    number = None
    if code := parse_code(request.GET.get("code", "")):  # of a held card whose player is unknown
        number = car_number(code)
        if request.method == "GET" and rally.cars.filter(number=number).exists():
            return redirect("car", rally.slug, number)
    form = DeskCarForm(rally, posted(request), initial={"number": number})
    if form.is_valid() and not _asks_about_a_registration(form):
        shown = form.cleaned_data["fee_shown"]
        try:
            car = sign_in_for_fee(rally, form.new_car(), shown, by=by, signed=form.signed(), pays=form.pays())
        except Refused as refusal:
            form.add_error(None, str(refusal))
            if not isinstance(refusal, AlreadyIn):
                form.data = {**request.POST.dict(), "once": uuid4()}
        else:
            return redirect(f"{reverse('car', args=[rally.slug, car.number])}?change={form.change() or 0}")
    context = {"form": form, "expected": rally.cars.expected().count(), **_sums(form)}
    return render(request, "rally/desk/sign_in.html", context)


def _sums(form: DeskCarForm) -> dict[str, object]:
    if not form.is_bound:
        return {"fee": NewCar([NewPerson("", 1)]).fee(form.rally)}
    return {"fee": form.new_car().fee(form.rally), "change": form.change(), "riders": form.riders()}


def _asks_about_a_registration(form: DeskCarForm) -> bool:
    """Asks, once, whether this is the expected car that has someone of the driver's name."""
    name = form.cleaned_data["name_0"]
    car = expected_car_of(form.rally, name)
    if car is None or form.cleaned_data["not_the_registered_one"] == name:
        return False
    link = format_html(
        '<a href="{}">Check {} {} in</a>', reverse("car", args=[form.rally.slug, car]), words.car, car
    )
    form.add_error(
        None, format_html("{} registered ahead. {}, or send this again if it is someone else.", name, link)
    )
    form.data = {**cast(QueryDict, form.data).dict(), "not_the_registered_one": name}
    return True


@require_POST
def running_fee(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form = DeskCarForm(rally, request.POST)
    form.is_valid()
    return render(request, "rally/desk/_fee.html", _sums(form))


def cars(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    listed = rally.cars.expected() if "expected" in request.GET else rally.cars.all()
    found = find_cars(rally, listed.only("rally", "number", "description"), search_words(request))
    if "unsettled" in request.GET:
        money = money_summary(rally)
        wanted = {*rally.cars.unsigned().numbers(), *money.unpaid, *money.overpaid}
        found = [car for car in found if car.number in wanted]
    page = page_of(request, found)
    shown = rally.cars.filter(pk__in=[car.pk for car in page]).with_who_must_sign()
    owed = accounts(rally, page)
    doubles = doubles_of(rally, list(page))
    rows = [(car, owed[car.pk], doubles[car.pk]) for car in shown.prefetch_related("people", "players")]
    return render(request, "rally/desk/cars.html", {"page": page, "rows": rows})


def car(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    found = get_object_or_404(
        rally.cars.with_who_must_sign().prefetch_related("people", "players"), number=number
    )
    account = account_of(found)
    change = request.GET.get("change", "")
    context = {
        "car": found,
        "signers": roll_of(found),
        "account": account,
        "statement": Statement(lines_of(found)),
        "payments": found.payments.of_money(),
        "doubles": doubles_of(rally, [found])[found.pk],
        "amount_due": to_major(account.due, rally.currency),
        "methods": Method.choices,
        "early": early_price_of(found),
        "just_signed_in": "change" in request.GET,
        "change": int(change) if change.isdecimal() and len(change) < 12 else 0,
        "once": uuid4(),
        # A ticket opens the player's cards, which the desk doesn't see.
        "show_tickets": not found.withdrawn and (by.is_organizer or not found.has_left),
    }
    return render(request, "rally/desk/car.html", context)

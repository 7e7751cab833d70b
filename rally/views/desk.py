"""The sign-in desk: one form for each car, then its tickets."""

from typing import cast
from uuid import uuid4

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from rally.actors import Actor
from rally.changes import Refused
from rally.entries import AlreadyIn, NewCar, NewPerson
from rally.fees import accounts
from rally.forms.cars import DeskCarForm
from rally.models import Rally
from rally.money import money_summary
from rally.registration.doubles import doubles_of, expected_car_of
from rally.shown_fee import sign_in_for_fee
from rally.web.pages import page_of, posted, search_words
from rally.web.scans import read_scan
from rally.web.search import find_cars, number_meant
from rally.words import words
from scoring.codes import car_number, parse_code


@never_cache  # the back button must bring a fresh form, not the last car's key
def sign_in(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    if read_scan(name := request.POST.get("name_0", "")):  # scanned before the page could catch it
        return redirect(reverse("cars", args=[rally.slug], query={"q": name}))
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
    typed = request.GET.get("q", "")
    scan = read_scan(typed)
    if scan and scan.is_for(rally):
        return redirect("arrival", rally.slug, scan.number)
    if scan:
        messages.warning(
            request, "That code is for another rally. Ask for today’s, or look for them by name."
        )
        return redirect("cars", rally.slug)
    if (number := number_meant(rally, typed)) and rally.cars.filter(number=number).exists():
        return redirect("car", rally.slug, number)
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

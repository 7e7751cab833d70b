"""Opening registration, and watching who has come in by it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from rally.actors import Actor
from rally.models import Rally
from rally.registration import registering
from rally.registration.doubles import doubles_of
from rally.registration.forms import SettingsForm
from rally.web.pages import button, edit_page, page_of, posted, search_words
from rally.web.search import find_cars
from rally.words import words


@edit_page
def registration(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    intake = registering.intake_of(rally)
    initial = {"cap": intake.settings.cap, "payment_link": intake.settings.payment_link}
    form = SettingsForm(posted(request), initial=initial)
    if form.is_valid():
        registering.set_registration(rally, by=by, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("registration", rally.slug)
    expected = rally.cars.expected().order_by("-id")
    page = page_of(
        request, find_cars(rally, expected.only("rally", "number", "description"), search_words(request))
    )
    doubles = doubles_of(rally, page)
    shown = expected.filter(pk__in=doubles).select_related("registration").prefetch_related("people")
    context = {
        "intake": intake,
        "form": form,
        "page": page,
        "rows": [(car, doubles[car.pk]) for car in shown],
    }
    return render(request, "rally/registration/settings.html", context)


@button
def open_registration(request: HttpRequest, rally: Rally, by: Actor) -> None:
    registering.set_registration(rally, by=by, open=request.POST.get("open") == "yes")


@button
def turn_away(request: HttpRequest, rally: Rally, by: Actor) -> str:
    numbers = [int(text) for text in request.POST.getlist("car") if text.isdecimal() and len(text) < 7]
    if count := registering.turn_away(rally, numbers, by=by):
        return f"{words.counted(count, 'car')} withdrawn. A {words.car}’s own page can reinstate it."
    return f"No {words.car} was withdrawn. Tick the ones to withdraw first."

"""Changing a car's entry."""

from collections.abc import Callable

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from rally import amendments, stages
from rally.actors import Actor
from rally.forms.amendments import AmendmentForm, DetailsForm, HandsForm, NewPassengerForm, PassengerForm
from rally.forms.emergency import emergency_contact
from rally.mail.readdressing import change_address
from rally.models import Car, Rally
from rally.signing.renaming import driver_in_doubt
from rally.web.pages import button, edit_page, posted, showing_refusal
from rally.words import words


def car_form(
    request: HttpRequest,
    car: Car,
    form: BaseForm,
    title: str,
    write: Callable[[], str | None],
    intro: str = "",
    submit: str = "Save",
) -> HttpResponse:
    """A form about one car, which leads back to that car's page, with any query that `write` gives."""
    if form.is_valid():
        with showing_refusal(form):
            query = write() or ""  # first, since it may give the car another number
            return redirect(reverse("car", args=[car.rally.slug, car.number]) + query)
    back = reverse("car", args=[car.rally.slug, car.number])
    context = {"form": form, "title": title, "submit": submit, "intro": intro, "back": back}
    return render(request, "rally/desk/form.html", context)


@edit_page
def change_hands(request: HttpRequest, rally: Rally, by: Actor, code: str) -> HttpResponse:
    player = get_object_or_404(rally.players, code=code)
    form = HandsForm(player.car, posted(request), initial={"hands": player.hands})

    def write() -> None:
        amendments.change_hands(player, int(form.cleaned_data["hands"]), by=by, reason=form.given_reason)

    return car_form(request, player.car, form, f"Hands for {player}", write)


def add_passenger(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    form = NewPassengerForm(car, posted(request))

    def write() -> None:
        amendments.add_passenger(car, form.person(), by=by, reason=form.given_reason)

    return car_form(
        request, car, form, f"Another {words.passenger} {words.aboard} {words.car} {number}", write
    )


def let_play(request: HttpRequest, rally: Rally, by: Actor, number: int, pk: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    person = get_object_or_404(car.people, pk=pk)
    form = PassengerForm(car, posted(request), initial={"name": person.name})
    form.fields["name"].disabled = True

    def write() -> None:
        if form.person().hands or form.person().joint:
            amendments.let_play(person, form.person(), by=by, reason=form.given_reason)

    return car_form(request, car, form, f"Let {person.name} play", write)


@edit_page
def car_details(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    form = DetailsForm(car, posted(request))

    def write() -> None:
        data = form.cleaned_data
        in_doubt = driver_in_doubt(car, form.names())
        amendments.change_details(
            car,
            form.names(),
            description=data["description"],
            phone=data["phone"],
            by=by,
            reason=form.given_reason,
            same_people=form.same_people(),
        )
        for person, address in form.addresses().items():
            change_address(person, address, by=by)
        if "emergency_phone" in form.fields:
            amendments.change_emergency_contact(car, emergency_contact(form), by=by)
        if in_doubt:
            messages.warning(
                request,
                f"{in_doubt.name}’s signature still counts. If someone else is now the {words.driver}, "
                "take it back under “Something else is wrong”.",
            )

    return car_form(request, car, form, f"Names and details of {words.car} {number}", write)


def withdraw(request: HttpRequest, rally: Rally, by: Actor, number: int, code: str = "") -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    who = get_object_or_404(car.players, code=code) if code else car
    withdrawing = "reinstate" not in request.GET
    form = AmendmentForm(car, posted(request))

    def write() -> None:
        amendments.set_withdrawn(who, withdrawing, by=by, reason=form.given_reason)

    if withdrawing:
        intro = (
            f"They won’t be ranked or pay a fee. Their {words.cards} are kept, and you can reinstate them."
        )
        return car_form(request, car, form, f"Withdraw {who}?", write, intro, "Withdraw them")
    return car_form(
        request,
        car,
        form,
        f"Reinstate {who}?",
        write,
        f"Their {words.cards} and their fee count again.",
        "Reinstate them",
    )


@button
def check_in(request: HttpRequest, rally: Rally, by: Actor, number: int) -> str:
    amendments.check_in(get_object_or_404(rally.cars, number=number), by=by)
    return f"{words.Car} {number} is here."


@button
def send_off(request: HttpRequest, rally: Rally, by: Actor, number: int) -> str:
    stages.send_off(get_object_or_404(rally.cars, number=number), by=by)
    return f"{words.Car} {number} is on the {words.road}."

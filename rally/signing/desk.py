"""Signatures on a car's page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from rally.actors import Actor
from rally.changes import Refused
from rally.models import Rally, Signers
from rally.signing import mending
from rally.signing.forms import SignatureForm, TakeBackForm
from rally.signing.pad import chosen, take_signature
from rally.signing.roll import roll_of
from rally.views.amendments import car_form
from rally.web.pages import button, posted
from rally.words import words


def sign(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    """For `?person=`, or else the driver."""
    car = get_object_or_404(rally.cars, number=number)
    signers = roll_of(car)
    signer = chosen(request, signers) if "person" in request.GET else next(iter(signers), None)
    if signer is None:
        messages.warning(request, "That page was out of date, and changed nothing.")
        return redirect("car", rally.slug, number)
    form = SignatureForm(rally, signer.person, posted(request), at_the_desk=True)
    if take_signature(request, form, by):
        return redirect("car", rally.slug, number)
    return render(request, "rally/desk/sign.html", {"form": form, "car": car})


@button
def mark_minor(request: HttpRequest, rally: Rally, by: Actor, number: int, pk: int) -> str:
    person = get_object_or_404(get_object_or_404(rally.cars, number=number).people, pk=pk)
    if rally.signers != Signers.EVERYONE:
        raise Refused("This rally doesn’t ask who is under 18.")
    minor = request.POST.get("minor") == "yes"
    mending.set_minor(person, minor, by=by)
    if minor:
        return f"{person.name} is under 18, so only a parent’s or guardian’s signature counts."
    return f"{person.name} is 18 or over, so only their own signature counts."


def take_back_signature(request: HttpRequest, rally: Rally, by: Actor, number: int, pk: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    person = get_object_or_404(car.people, pk=pk)
    form = TakeBackForm(person, posted(request))

    def write() -> None:
        mending.take_back_signature(person, seen=form.cleaned_data["seen"], by=by, reason=form.given_reason)

    title = f"Take back the signature for {person.name}?"
    intro = (
        f"It is deleted. The {words.car} gets no prize, and isn’t cleared to start, until there is another."
    )
    return car_form(request, car, form, title, write, intro, "Take it back")

"""The secret link by which a car's people sign on their own phones."""

from django.urls import reverse

from rally.models import Car, Rally
from rally.numbering import what_became_of
from rally.web.ticket_links import number_from_signing_token, signing_token


def signing_path(rally: Rally, number: int) -> str:
    return reverse("sign_by_phone", args=[rally.slug, signing_token(rally, number)])


def car_for_token(rally: Rally, token: str) -> Car | None:
    """A link that was sent round before the car got another number still works."""
    if (number := number_from_signing_token(rally, token)) is None:
        return None
    if retired := what_became_of(rally, str(number)):
        number = retired.car.number
    return rally.cars.filter(number=number).first()

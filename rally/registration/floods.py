"""How fast cars may register. A car park shares one address, so the tight limit is on each browser."""

from collections.abc import Collection

from django.conf import settings
from django.http import HttpRequest

from rally.changes import Refused, changing
from rally.entries import NewCar, Signed
from rally.models import Rally
from rally.models.registration import Registration
from rally.registration.registering import already_registered, register_car
from rally.web.throttle import Throttle, client_address
from rally.words import words

FROM_A_BROWSER = 10  # in ten minutes
FROM_AN_ADDRESS = 300


def register_unless_flooding(
    request: HttpRequest, rally: Rally, new: NewCar, signed: Signed | None, namesakes: Collection[str]
) -> Registration:
    """Only a stored car counts against the limits, so neither a slip nor a resend uses them up."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")  # no form is accepted without it
    throttles = [
        Throttle(f"register {rally.pk} browser {browser}", FROM_A_BROWSER),
        Throttle(f"register {rally.pk} address {client_address(request)}", FROM_AN_ADDRESS),
    ]
    with changing(rally):
        if earlier := already_registered(rally, new):
            return earlier
        if any(throttle.reached() for throttle in throttles):
            raise Refused(
                f"Too many {words.cars} have just registered from here. "
                "Try again in ten minutes, or go to the desk."
            )
        registration = register_car(rally, new, signed, namesakes=namesakes)
        for throttle in throttles:
            throttle.count()
        return registration

"""Signing a car in for the fee that the desk asked its driver for."""

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.entries import NewCar, Signed, sign_in_car
from rally.models import Car, Rally
from rally.words import words


def sign_in_for_fee(
    rally: Rally, new: NewCar, shown: int | None, *, by: Actor, signed: Signed | None, pays: str
) -> Car:
    """Refuses to record a payment of any other amount than the one `shown`, if one was."""
    with changing(rally):
        fee = new.fee(rally)
        sent_before = new.key and rally.cars.filter(form_key=new.key).exists()
        if pays and shown is not None and shown != fee and not sent_before:
            now, before = (words.money(amount, rally.currency) for amount in (fee, shown))
            raise Refused(
                f"The fee is {now}, not the {before} that this page showed, so the {words.car} isn’t "
                f"signed in yet. Take {now}, then sign it in."
            )
        return sign_in_car(rally, new, by=by, signed=signed, pays=pays)

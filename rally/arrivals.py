"""The desk's one tap: taking what a car owes, handing its things over and checking it in."""

from typing import NamedTuple
from uuid import UUID, uuid4

from django.utils.text import capfirst, get_text_list

from rally.actors import Actor
from rally.amendments import check_in, undo_check_in
from rally.changes import Refused, changing
from rally.fees import account_of
from rally.items.selling import set_handed_over
from rally.models import Car, Method
from rally.payments import refund, take_payment
from rally.statement import Statement, lines_of
from rally.waivers import take_back_waiver
from rally.web.fingerprint import fingerprint
from rally.words import words


class Welcome(NamedTuple):
    """What one tap does for a car. It holds only what JSON can."""

    amount: int
    method: str
    things: list[str]  # their names
    sales: list[str]
    checks_in: bool
    key: str = ""  # of its payment or waiver

    @classmethod
    def of(cls, car: Car, statement: Statement, amount: int, method: str = Method.CASH) -> "Welcome":
        sales = statement.sales_to_hand_over.split()
        return cls(amount, method, statement.names_to_hand_over, sales, not car.arrived)

    def without_things(self) -> "Welcome":
        return self._replace(things=[], sales=[])

    def in_words(self, currency: str, *, done: bool = False) -> str:
        """`Take $45 cash, hand over Shirt (L) and check in`. Empty if it does nothing."""
        take, waive, hand, check = (
            ("took", "waived", "handed", "checked") if done else ("take", "waive", "hand", "check")
        )
        money, way = words.money(self.amount, currency), "by " * (self.method != Method.CASH) + self.method
        steps = {
            f"{waive} {money}" if self.method == Method.WAIVED else f"{take} {money} {way}": self.amount,
            f"{hand} over {' + '.join(self.things)}": self.things,
            f"{check} in": self.checks_in,
        }
        return str(capfirst(get_text_list([step for step, wanted in steps.items() if wanted], "and")))


def as_it_stands(car: Car) -> str:
    """Charges and payments are append-only, so a tap and its undoing never bring an earlier one back."""
    # With their times, since a rollback frees an id.
    rows = (list(one.values_list("pk", "at")) for one in (car.charges, car.payments))
    return fingerprint(car.pk, car.arrived, car.withdrawn, *rows)


def welcome_car(
    car: Car, *, seen: str, pays: str, hand_over: bool, by: Actor, key: UUID | None = None
) -> Welcome:
    """If `pays` names a method, it takes all that is due. `seen` is from `as_it_stands`."""
    with changing(car.rally):
        if key and car.payments.filter(form_key=key).exists():
            raise Refused("That page was sent before, so nothing was taken a second time.")
        _check_as_seen(car, seen)
        if car.withdrawn:
            raise Refused(f"{car} is withdrawn. Reinstate it first.")
        welcome = Welcome.of(car, Statement(lines_of(car)), account_of(car).due if pays else 0, pays)
        if not hand_over:
            welcome = welcome.without_things()
        if welcome.amount:
            welcome = welcome._replace(key=str(key or uuid4()))
            take_payment(car, welcome.amount, pays, by=by, key=UUID(welcome.key))
        set_handed_over(car.rally, list(map(UUID, welcome.sales)), True, by=by)
        check_in(car, by=by)
        return welcome


def undo_welcome(car: Car, welcome: Welcome, *, seen: str, by: Actor) -> None:
    """Takes back what that tap did and no more, if the car is still as the tap left it."""
    with changing(car.rally):
        _check_as_seen(car, seen)
        if welcome.amount and welcome.method == Method.WAIVED:
            take_back_waiver(car, UUID(welcome.key), by=by)
        elif welcome.amount:
            refund(car, welcome.amount, welcome.method, by=by, reason="Undone at the desk")
        set_handed_over(car.rally, list(map(UUID, welcome.sales)), False, by=by)
        if welcome.checks_in:
            undo_check_in(car, by=by)


def _check_as_seen(car: Car, seen: str) -> None:
    car.refresh_from_db()
    if seen != as_it_stands(car):
        due = account_of(car).due
        owes = words.money(due, car.rally.currency) if due else "nothing"
        raise Refused(
            f"Nothing was recorded: {words.car} {car.number} has changed since that page was shown, "
            f"perhaps at another desk. It now owes {owes}."
        )

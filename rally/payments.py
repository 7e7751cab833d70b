"""Money in and out at the desk."""

from uuid import UUID

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.fees import account_of
from rally.models import Car, Method, Payment, Rally
from scoring.money import show_money


def take_payment(car: Car, amount: int, method: str, *, by: Actor, key: UUID | None = None) -> None:
    rally = car.rally
    with changing(rally) as log:
        if _already_stored(key, amount, method):
            return
        due = account_of(car).due
        if amount <= 0:
            raise Refused("A payment must be more than nothing. To give money back, use Refund.")
        if amount > due:
            owes = f"only {show_money(due, rally.currency)}" if due else "nothing"
            raise Refused(f"{car} owes {owes}. Another desk may have just taken its money.")
        rally.payments.create(car=car, amount=amount, method=method, taken_by=by.name, form_key=key)
        log(by, "fee paid", car, f"{show_money(amount, rally.currency)}, {method}")


def refund(
    car: Car, amount: int, method: str, *, by: Actor, reason: str = "", key: UUID | None = None
) -> None:
    """Gives money back. With the method `waived`, it takes back a waiver."""
    rally = car.rally
    with changing(rally) as log:
        if _already_stored(key, -amount, method):
            return
        account = account_of(car)
        most = account.waived if method == Method.WAIVED else account.paid
        if amount <= 0:
            raise Refused("A refund must be more than nothing.")
        if amount > most:
            verb = "been let off" if method == Method.WAIVED else "paid"
            raise Refused(f"{car} has {verb} {show_money(most, rally.currency)}, so no more can go back.")
        rally.payments.create(
            kind=Payment.Kind.REFUND,
            car=car,
            amount=-amount,
            method=method,
            note=reason,
            taken_by=by.name,
            form_key=key,
        )
        log(by, "fee refunded", car, f"{show_money(amount, rally.currency)}, {method}", reason=reason)


def set_float(rally: Rally, amount: int, *, by: Actor) -> None:
    """The change that was in the cash box to begin with."""
    with changing(rally) as log:
        before = sum(rally.payments.filter(kind=Payment.Kind.FLOAT).values_list("amount", flat=True))
        if amount != before:
            rally.payments.create(
                kind=Payment.Kind.FLOAT, amount=amount - before, method=Method.CASH, taken_by=by.name
            )
            log(by, "float set", detail=show_money(amount, rally.currency))


def _already_stored(key: UUID | None, amount: int, method: str) -> bool:
    stored = Payment.objects.filter(form_key=key).first() if key else None
    if stored and (stored.amount, stored.method) != (amount, method):
        was = f"{show_money(abs(stored.amount), stored.rally.currency)}, {stored.method}"
        raise Refused(f"This form was already saved as {was}. Open the car again to enter more.")
    return stored is not None

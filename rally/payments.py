"""Money in and out at the desk."""

from uuid import UUID

from django.db.models import Sum

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.fees import Account, account_of
from rally.models import Car, Charge, Method, Payment, Rally
from rally.prices import EACH
from rally.waivers import waive_amount
from rally.words import words
from scoring.money import MOST_MONEY


def take_payment(
    car: Car, amount: int, method: str, *, by: Actor, key: UUID | None = None, seen: str | None = None
) -> None:
    """With the method `waived`, it lets the car off that much.

    Given the account as it was `seen`, it also records money that was taken though it is more than is due.
    """
    rally = car.rally
    with changing(rally) as log:
        if _already_stored(car, key, amount, method):
            return
        account = account_of(car)
        if amount <= 0:
            raise Refused("A payment must be more than nothing. To give money back, use Refund.")
        _check_as_seen(car, account, seen)
        if amount > (MOST_MONEY if seen and method != Method.WAIVED else account.due):
            owes = f"only {words.money(account.due, rally.currency)}" if account.due else "nothing"
            raise Refused(f"{car} owes {owes}. Another desk may have just taken its money.")
        if method == Method.WAIVED:
            waive_amount(car, amount, by=by, key=key)
        else:
            rally.payments.create(car=car, amount=amount, method=method, taken_by=by.name, form_key=key)
        log(by, "fee paid", car, f"{words.money(amount, rally.currency)}, {method}")


def refund(
    car: Car,
    amount: int,
    method: str,
    *,
    by: Actor,
    reason: str = "",
    key: UUID | None = None,
    seen: str | None = None,
) -> None:
    """Gives money back, if the account is as `seen`. With the method `waived`, it takes back a waiver."""
    rally = car.rally
    with changing(rally) as log:
        if _already_stored(car, key, -amount, method):
            return
        account = account_of(car)
        most = account.waived if method == Method.WAIVED else account.paid
        if amount <= 0:
            raise Refused("A refund must be more than nothing.")
        _check_as_seen(car, account, seen)
        if amount > most:
            verb = "been let off" if method == Method.WAIVED else "paid"
            raise Refused(f"{car} has {verb} {words.money(most, rally.currency)}, so no more can go back.")
        if method == Method.WAIVED:
            waive_amount(car, -amount, by=by, key=key)
        else:
            rally.payments.create(
                kind=Payment.Kind.REFUND,
                car=car,
                amount=-amount,
                method=method,
                note=reason,
                taken_by=by.name,
                form_key=key,
            )
        log(by, "fee refunded", car, f"{words.money(amount, rally.currency)}, {method}", reason=reason)


def keep_as_donation(car: Car, amount: int, *, by: Actor) -> None:
    """The car doesn't want back what it overpaid. `amount` is what that was shown to be."""
    rally = car.rally
    with changing(rally) as log:
        if not (overpaid := account_of(car).overpaid):
            return
        if amount != overpaid:
            raise Refused(f"The club now owes {car} {words.money(overpaid, rally.currency)}. Ask them again.")
        rally.charges.create(
            car=car,
            kind=Charge.Kind.DONATION,
            terms={EACH: amount},
            price=amount,
            handed_over=True,
            by=by.name,
        )
        log(by, "kept as a donation", car, words.money(amount, rally.currency))


def way_it_paid(car: Car) -> str:
    """The method by which the club holds most of the car's money."""
    held = car.payments.takings().order_by().values_list("method").annotate(held=Sum("amount"))
    return next((method for method, _ in held.filter(held__gt=0).order_by("-held", "method")), Method.WAIVED)


def as_seen(account: Account) -> str:
    return f"{account.fees} {account.waived} {account.paid}"


def set_float(rally: Rally, amount: int, *, by: Actor) -> None:
    """The change that was in the cash box to begin with."""
    with changing(rally) as log:
        before = opening_float(rally)
        if amount != before:
            rally.payments.create(
                kind=Payment.Kind.FLOAT, amount=amount - before, method=Method.CASH, taken_by=by.name
            )
            log(by, "float set", detail=words.money(amount, rally.currency), backstage=True)


def opening_float(rally: Rally) -> int:
    return sum(rally.payments.filter(kind=Payment.Kind.FLOAT).values_list("amount", flat=True))


def _check_as_seen(car: Car, account: Account, seen: str | None) -> None:
    if seen is not None and seen != as_seen(account):
        paid, fees = (
            words.money(one, car.rally.currency) for one in (account.paid, account.fees - account.waived)
        )
        raise Refused(
            f"{car}’s money has changed since this page was shown, perhaps at another desk, so nothing was "
            f"recorded. It has now paid {paid} of {fees}. If this is still right, send it again."
        )


def _already_stored(car: Car, key: UUID | None, amount: int, method: str) -> bool:
    if key is None:
        return False
    if payment := Payment.objects.filter(form_key=key).first():
        stored = (payment.amount, payment.method)
    elif waivers := car.charges.filter(form_key=key, step=Charge.Step.WAIVED).select_related("reverses"):
        stored = (sum(row.reverses.net - row.net for row in waivers if row.reverses), Method.WAIVED)
    else:
        return False
    if stored != (amount, method):
        was = f"{words.money(abs(stored[0]), car.rally.currency)}, {stored[1]}"
        raise Refused(f"This form was already saved as {was}. Open the {words.car} again to enter more.")
    return True

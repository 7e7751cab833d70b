"""Recording that many cars have paid, as on a ticket site. It checks nobody in, and a batch can be undone."""

from collections.abc import Collection, Mapping
from uuid import uuid4

from django.db.models import Sum

from rally import prices
from rally.actors import Actor
from rally.billing import bill
from rally.changes import Refused, changing
from rally.fees import accounts
from rally.models import Car, Charge, Method, Payment, Rally
from rally.words import words


def mark_paid(rally: Rally, shown: Mapping[int, int], method: str, *, by: Actor) -> int:
    """`shown` has what each car, by its number, was shown to owe. Gives how many had yet to be marked."""
    with changing(rally):
        owed = accounts(rally)
        due = {car: owed[car.pk].due for car in rally.cars.all() if car.number in shown and owed[car.pk].due}
        if car := next((car for car in due if due[car] != shown[car.number]), None):
            now = words.money(due[car], rally.currency)
            raise Refused(
                f"{car} now owes {now}, which isn’t what the page showed. No {words.car} was marked."
            )
        _add_batch(rally, due, method, by)
        return len(due)


def listed_payments(rally: Rally) -> dict[int, int]:
    """What batches have recorded, from imports or by marking, by the car's id."""
    sums = rally.payments.exclude(batch=None).order_by().values_list("car").annotate(Sum("amount"))
    return {car: int(amount) for car, amount in sums}


def record_listed_payments(rally: Rally, totals: Mapping[Car, int], *, by: Actor) -> None:
    """A list says that these cars have paid this much in all. Only the difference is recorded."""
    with changing(rally):
        listed = listed_payments(rally)
        _add_batch(
            rally, {car: total - listed.get(car.pk, 0) for car, total in totals.items()}, Method.TRANSFER, by
        )


def undo_batch(payment: Payment, *, by: Actor) -> int:
    """Takes back this payment and those that were recorded with it. Gives how many still stood."""
    rally, batch = payment.rally, payment.batch
    with changing(rally) as log:
        marked = list(rally.payments.exclude(batch=None).filter(batch=batch).held().select_related("car"))
        _check_nothing_goes_below_nought(rally, {one.car: -one.amount for one in marked if one.car})
        for one in marked:
            log(
                by,
                "payment taken back",
                str(one.car and one.car.number),
                words.money(one.amount, rally.currency),
            )
        undoing = (
            Payment(
                rally=rally,
                car=one.car,
                amount=-one.amount,
                method=one.method,
                batch=batch,
                reverses=one,
                taken_by=by.name,
            )
            for one in marked
        )
        return len(Payment.objects.bulk_create(undoing, 500))


def early_price_of(car: Car) -> bool | None:
    """Whether it was given the early price though it came late. None if it didn't come late."""
    if not (fee := car.rally.early_until and car.charges.standing().filter(kind=Charge.Kind.CAR).first()):
        return None
    late = prices.is_late({**fee.terms, prices.DAY: _day_sold(fee, car.rally)})
    return not prices.is_late(fee.terms) if late else None


def set_early(rally: Rally, cars: Collection[Car], early: bool, *, by: Actor) -> None:
    """Gives the early price to cars that entered in time but were typed in late, or takes that back."""

    def dated(charge: Charge) -> prices.Terms:
        if not (until := charge.terms.get("early_until")):
            return dict(charge.terms)
        sold = _day_sold(charge, rally)
        return {**charge.terms, prices.DAY: min(sold, until) if early else sold}

    with changing(rally) as log:
        if bill(rally, cars, by=by, revise=dated):
            about = str(next(iter(cars)).number) if len(cars) == 1 else ""
            log(
                by,
                "early price given" if early else "early price taken back",
                about,
                "" if about else f"{len(cars)} {words.cars}",
            )


def _day_sold(charge: Charge, rally: Rally) -> str:
    return charge.sold_at.astimezone(rally.zone).date().isoformat()


def _add_batch(rally: Rally, amounts: Mapping[Car, int], method: str, by: Actor) -> None:
    if method not in Method.of_money():
        raise Refused("Choose how they paid: in cash, by card or by transfer.")
    with changing(rally) as log:
        _check_nothing_goes_below_nought(rally, amounts)
        batch, rows = uuid4(), []
        for car, amount in amounts.items():
            if amount:
                rows.append(
                    Payment(rally=rally, car=car, amount=amount, method=method, taken_by=by.name, batch=batch)
                )
                log(by, "paid ahead", str(car.number), f"{words.money(amount, rally.currency)}, {method}")
        Payment.objects.bulk_create(rows, 500)


def _check_nothing_goes_below_nought(rally: Rally, amounts: Mapping[Car, int]) -> None:
    lowered = [car for car, amount in amounts.items() if amount < 0]
    owed = accounts(rally, lowered)
    if car := next((car for car in lowered if owed[car.pk].paid + amounts[car] < 0), None):
        raise Refused(f"{car} has since had that money refunded, so its payment can’t be taken back too.")

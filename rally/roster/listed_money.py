"""What a roster says was paid, against what has been recorded. Nobody is paid twice."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal

from rally.fees import Account, accounts
from rally.models import Car
from rally.paid_ahead import listed_payments
from rally.roster.listing import Listed, ListedCar, Roster
from rally.roster.matching import Pairs
from rally.roster.plan import Difference, Kind, Plan, Ticks
from scoring.money import show_money, to_minor


def plan_payments(
    plan: Plan, roster: Roster, pairs: Pairs, places: Mapping[Listed, Car | ListedCar], ticks: Ticks
) -> None:
    """A person's payment counts for the car that they will be in."""
    rally = pairs.entered.rally
    totals: defaultdict[Car | ListedCar, int] = defaultdict(int)
    rows: dict[Car | ListedCar, int] = {}
    for person in (person for car in roster.cars for person in car.people if person.paid is not None):
        if known := pairs.people.get(person):
            rows.setdefault(known.car, person.row)  # it loses the payment if they move
        if place := places.get(person):
            totals[place] += to_minor(person.paid or Decimal(), rally.currency)
            rows.setdefault(place, person.row)
    withdrawn = {one.car for one in plan.ticked if one.kind == Kind.CANCELLED and not one.makes_room}
    for known, row in pairs.cancelled.items():
        if (
            row.refunded
            and roster.says_paid
            and (known.car in withdrawn or known.car.withdrawn or not known.is_driver)
        ):
            rows.setdefault(known.car, row.row)
    if roster.says_paid:
        plan.listed_paid = to_minor(roster.paid, rally.currency)
    if not rows:
        return

    recorded, owed, paired = listed_payments(rally), accounts(rally), set(plan.paired.values())
    in_doubt = set(pairs.cars.values()) - paired
    kept = {to_minor(row.kept, rally.currency) for row in roster.cancelled if row.kept}
    for car, number in rows.items():
        total, before = totals[car], recorded.get(car.pk, 0) if isinstance(car, Car) else 0
        if total == before:
            continue
        if isinstance(car, Car):
            if owed[car.pk].paid + total - before < 0:  # the desk has refunded it already
                continue
            why_not = pairs.entered.why_not_by_default(car) or "Its driver is in doubt." * (car in in_doubt)
            why_not = why_not or _why_not(car, total, before, owed[car.pk])
            if total < before and (before - total in kept or not pairs.is_the_same_list):
                why_not = why_not or "The file doesn’t say that the rest was refunded."
            amounts = f"{show_money(before, rally.currency)} → {show_money(total, rally.currency)}"
            text = f"Paid for {pairs.entered.aboard[car][0].name}’s car: {amounts}"
            if not plan.add(Difference(Kind.PAID, number, text, car, why_not), ticks):
                continue
        plan.payments[car] = total
        plan.to_record += total - before


def _why_not(car: Car, total: int, before: int, account: Account) -> str:
    if total > before:
        if total - before > account.due and (account.paid > before or account.waived):
            return "It has paid at the desk, and this may be the same money."
        return "That payment was taken back by hand." if before < car.listed_paid else ""
    return "It was marked as paid by hand." if before != car.listed_paid else ""

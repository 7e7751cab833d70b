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
from rally.words import words
from scoring.money import to_minor
from scoring.tables.table import remark


def plan_payments(
    plan: Plan, roster: Roster, pairs: Pairs, places: Mapping[Listed, Car | ListedCar], ticks: Ticks
) -> None:
    """A person's payment counts for the car that they will be in."""
    if not roster.says_paid:
        return
    rally = pairs.entered.rally
    plan.listed_paid = to_minor(roster.paid, rally.currency)
    recorded, owed = listed_payments(rally), accounts(rally)
    totals: defaultdict[Car | ListedCar, int] = defaultdict(int)
    rows: dict[Car | ListedCar, int] = {}
    moved_out: defaultdict[Car, int] = defaultdict(int)  # paid by people who change cars
    for person in (person for car in roster.cars for person in car.people if person.paid is not None):
        amount, place = to_minor(person.paid or Decimal(), rally.currency), places.get(person)
        if (known := pairs.people.get(person)) and known.car != place:
            from_lists = recorded.get(known.car.pk, 0)
            if owed[known.car.pk].paid > from_lists and amount > from_lists:
                plan.notes.append(remark(person.row, _left_at_the_desk(person, known.car)))
                continue
            moved_out[known.car] += amount
            rows.setdefault(known.car, person.row)
        if place:
            totals[place] += amount
            rows.setdefault(place, person.row)
    withdrawn = {one.car for one in plan.ticked if one.kind == Kind.CANCELLED and not one.makes_room}
    refunded = {
        known.car: row.row
        for known, row in pairs.cancelled.items()
        if row.refunded and (known.car in withdrawn or known.car.withdrawn or not known.is_driver)
    }
    rows |= refunded.items()

    in_doubt = set(pairs.cars.values()) - set(plan.paired.values())
    kept = {to_minor(row.kept, rally.currency) for row in roster.cancelled if row.kept}
    for car, number in rows.items():
        total, before = totals[car], recorded.get(car.pk, 0) if isinstance(car, Car) else 0
        if total == before:
            continue
        if isinstance(car, Car):
            account, rise = owed[car.pk], total - before
            if account.paid + rise < 0:  # the desk has refunded it already
                continue
            if rise > account.due and (account.paid > before or account.waived):
                plan.notes.append(remark(number, _settled_at_the_desk(car, total, account)))
                continue
            why_not = _why_not(car, rise, before, account) or pairs.entered.why_not_by_default(car)
            why_not = why_not or f"Its {words.driver} is in doubt." * (car in in_doubt)
            if rise < 0 and car not in refunded and (-rise in kept or not pairs.is_the_same_list):
                why_not = why_not or "The file doesn’t say that the rest was refunded."
            if 0 < -rise <= moved_out[car]:  # or it would be recorded in both cars
                why_not = ""
            amounts = f"{words.money(before, rally.currency)} → {words.money(total, rally.currency)}"
            text = f"Paid for {pairs.entered.aboard[car][0].name}’s {words.car}: {amounts}"
            if not plan.add(Difference(Kind.PAID, number, text, car, why_not), ticks):
                continue
        plan.payments[car] = total
        plan.to_record += total - before


def _settled_at_the_desk(car: Car, total: int, account: Account) -> str:
    listed, due = (words.money(amount, car.rally.currency) for amount in (total, account.due))
    return (
        f"The file says {listed} was paid for {words.car} {car.number}, "
        "which has paid or been let off at the desk "
        f"and owes {due}. Nothing is recorded. If this is other money, record it on the {words.car}’s page."
    )


def _left_at_the_desk(person: Listed, car: Car) -> str:
    return (
        f"What {person.name} paid may be what the desk took for {words.car} {car.number}, "
        "so it isn’t recorded. "
        f"Settle it on the {words.cars}’ pages."
    )


def _why_not(car: Car, rise: int, before: int, account: Account) -> str:
    at_the_desk = account.paid - before
    if at_the_desk * rise > 0:
        how, amount = (
            "paid" if rise > 0 else "been refunded",
            words.money(abs(at_the_desk), car.rally.currency),
        )
        return f"It has {how} {amount} at the desk, and this may be the same money."
    if rise < 0:
        return "It was marked as paid by hand." if before != car.listed_paid else ""
    return "That payment was taken back by hand." if before < car.listed_paid else ""

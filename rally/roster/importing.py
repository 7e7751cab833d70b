"""Entering a roster's cars, which count once they are checked in, and correcting them."""

from collections.abc import Iterator
from contextlib import contextmanager

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.entries import NewCar, add_cars
from rally.models import Car, Rally
from rally.paid_ahead import record_listed_payments
from rally.roster.corrections import add_to, new_person
from rally.roster.differences import plan_import
from rally.roster.entered import Entered, origin_of
from rally.roster.listing import ListedCar, Roster
from rally.roster.plan import Difference, Plan, Ticks
from rally.words import words


def import_roster(
    rally: Rally, roster: Roster, *, by: Actor, ticks: Ticks | None = None, seen: str = ""
) -> Plan:
    """All that is ticked or, with `Refused`, none of it. `seen` is the digest of the plan that was shown."""
    with changing(rally) as log:
        plan = plan_import(rally, roster, ticks or Ticks())
        if plan.problems:
            raise Refused(f"Nothing was imported. {plan.problems[0].message}")
        if not plan.ticked:
            return plan
        if seen and seen != plan.digest:
            raise Refused(
                "Nothing was imported, because something has changed since the preview. Look again."
            )
        before = Entered(rally)
        as_listed = {pk for pk, car in before.cars.items() if car.listed_as == before.digest(car)}
        cars = _apply(rally, plan, by)
        paid = {car if isinstance(car, Car) else cars[car]: total for car, total in plan.payments.items()}
        if paid:
            record_listed_payments(rally, paid, by=by)
        as_listed |= {car.pk for car in cars.values()}
        _remember(rally, as_listed, {**plan.paired, **cars}, paid)
        changes = f", changes: {plan.changes}" if plan.changes else ""
        log(by, "roster imported", detail=f"{words.cars}: {len(plan.cars)}, people: {plan.people}{changes}")
        return plan


def _apply(rally: Rally, plan: Plan, by: Actor) -> dict[ListedCar, Car]:
    """Gives the new cars."""
    ticked, listed = plan.ticked, plan.cars
    for one in sorted(ticked, key=lambda one: not one.makes_room):
        if one.write:
            with _blaming(one):
                one.write(by=by)
    new = [
        NewCar([*map(new_person, car.people)], car.number, car.vehicle, car.phone, arrived=False)
        for car in listed
    ]
    cars = dict(zip(listed, add_cars(rally, new, by=by), strict=True))
    for one in ticked:
        if one.joins:
            person, car = one.joins
            with _blaming(one):
                add_to(car if isinstance(car, Car) else cars[car], person, by=by)
    return cars


@contextmanager
def _blaming(difference: Difference) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        where = f"Row {difference.row}" if difference.row else difference.car
        raise Refused(
            f"Nothing was imported. {where}: {refusal} Untick that change to make the rest."
        ) from refusal


def _remember(rally: Rally, as_listed: set[int], rows: dict[ListedCar, Car], paid: dict[Car, int]) -> None:
    """What the list made of each car, so that the next import can tell what the desk has done since."""
    now = Entered(rally)
    origins = {car.pk: origin_of(rally, listed) for listed, car in rows.items()}
    used = {car.form_key for car in now.cars.values()}
    for pk, car in now.cars.items():
        known = {"listed_as": car.listed_as, "listed_paid": car.listed_paid, "form_key": car.form_key}
        news = {**known, "listed_paid": paid.get(car, car.listed_paid)}
        if pk in as_listed:
            news["listed_as"] = now.digest(car)
            if pk in origins and origins[pk] not in used:
                news["form_key"] = origins[pk]
                used.add(origins[pk])
        if news != known:
            Car.objects.filter(pk=pk).update(**news)

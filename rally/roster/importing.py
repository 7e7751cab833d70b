"""Entering a roster's cars. Like those that register by phone, they count once they are checked in."""

from uuid import UUID

from rally.actors import Actor
from rally.amendments import add_passenger
from rally.changes import Refused, changing
from rally.entries import NewCar, NewPerson, add_cars
from rally.models import Rally
from rally.roster.listing import Listed, ListedCar, Roster
from rally.roster.matching import Plan, origin_of, plan_import


def import_roster(rally: Rally, roster: Roster, *, by: Actor) -> Plan:
    """All of it or, with `Refused`, none."""
    with changing(rally) as log:
        plan = plan_import(rally, roster)
        if plan.problems:
            raise Refused(f"Nothing was imported. {plan.problems[0].message}")
        keys = {car: key for key, car in {origin_of(rally, car): car for car in plan.cars}.items()}  # unique
        add_cars(rally, [_new_car(car, keys.get(car)) for car in plan.cars], by=by)
        for car, person in plan.passengers:
            add_passenger(car, _new_person(person), by=by)
        if plan.people:
            log(by, "roster imported", detail=f"cars: {len(plan.cars)}, people: {plan.people}")
        return plan


def _new_car(car: ListedCar, key: UUID | None) -> NewCar:
    return NewCar(
        [_new_person(person) for person in car.people],
        number=car.number,
        description=car.vehicle,
        phone=next((person.phone for person in car.people if person.phone), ""),
        arrived=False,
        key=key,
    )


def _new_person(person: Listed) -> NewPerson:
    return NewPerson(person.name, person.hands, person.joint, person.member, person.phone, person.email)

"""What a corrected list can do to someone who is entered, in terms of the desk's own writes."""

from rally.actors import Actor
from rally.amendments import (
    add_passenger,
    change_details,
    change_hands,
    change_member,
    let_play,
    read_afresh,
    set_withdrawn,
)
from rally.entries import NewPerson
from rally.models import Car, Person
from rally.passengers import join_driver, remove_passenger, shared_player, split_player, stop_playing
from rally.roster.listing import Listed


def reason_for(car: Car) -> str:
    return "The entry list was corrected" if car.has_left else ""


def new_person(person: Listed) -> NewPerson:
    return NewPerson(
        person.name,
        person.hands,
        person.joint,
        bool(person.member),
        person.phone,
        person.email,
        person.sizes,
        minor=person.minor,
    )


def add_to(car: Car, listed: Listed, *, by: Actor) -> None:
    add_passenger(car, new_person(listed), by=by, reason=reason_for(car))


def respell(person: Person, name: str, *, by: Actor) -> None:
    car = Car.objects.get(pk=person.car_id)
    change_details(
        car, {person.pk: name}, description=car.description, phone=car.phone, by=by, reason=reason_for(car)
    )


def describe(car: Car, description: str, *, by: Actor) -> None:
    car.refresh_from_db()
    change_details(car, {}, description=description, phone=car.phone, by=by)


def play_as_listed(person: Person, listed: Listed, *, by: Actor) -> None:
    read_afresh(person)
    player, reason = person.player, reason_for(person.car)
    if player is None:
        if listed.hands or listed.joint:
            let_play(person, new_person(listed), by=by, reason=reason)
    elif shared_player(person):
        if not listed.joint:
            split_player(person, listed.hands, member=bool(listed.member), by=by, reason=reason)
    elif listed.joint:
        join_driver(player, by=by, reason=reason)
    elif listed.hands:
        set_withdrawn(player, False, by=by, reason=reason)
        change_hands(player, listed.hands, by=by, reason=reason)
    else:
        stop_playing(player, by=by, reason=reason)


def set_member(person: Person, member: bool, *, by: Actor) -> None:
    read_afresh(person)
    if person.player:
        change_member(person.player, member, by=by, reason=reason_for(person.car))


def set_car_withdrawn(car: Car, withdrawn: bool, *, by: Actor) -> None:
    set_withdrawn(car, withdrawn, by=by, reason=reason_for(car))


def take_out(person: Person, *, by: Actor) -> None:
    """A car can't lose its driver, so a driver only stops playing."""
    read_afresh(person)
    player, reason = person.player, reason_for(person.car)
    if not person.is_driver:
        remove_passenger(person, played_as=player.code if player else "", by=by, reason=reason)
    elif player:
        set_withdrawn(player, True, by=by, reason=reason)

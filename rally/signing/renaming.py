"""A new name may be a respelling, a change of seats, or someone else who hasn't signed."""

from collections.abc import Collection, Mapping

from django.forms.models import model_to_dict

from rally.actors import Actor
from rally.changes import Log
from rally.models import AnySignature, Car, Person, Signers
from rally.roster.likeness import are_alike
from rally.roster.names import name_key
from rally.signing.signatures import remove_signature, store_signature

_CARRIED = [field.name for field in AnySignature._meta.fields]


def signed_under_another_name(car: Car, names: Mapping[int, str]) -> list[Person]:
    """Those with a signature who, going by these new names, may have left the car."""
    renamed = _renamed(car, names)
    moves = _changes_of_seat(renamed, names)
    return [
        one
        for one in renamed
        if one.signature and one not in (*moves, *moves.values()) and not _is_respelt(one, names)
    ]


def driver_in_doubt(car: Car, names: Mapping[int, str]) -> Person | None:
    """Where only the driver signs, the signature is the car's, and outlasts any change of name."""
    driver = car.driver
    if car.rally.signers == Signers.DRIVER and driver and car.signed:
        return None if _is_respelt(driver, names) else driver
    return None


def follow_the_names(
    car: Car, names: Mapping[int, str], same_people: Collection[int], log: Log, by: Actor
) -> None:
    """Inside `changing`, before the names are stored."""
    moves = _changes_of_seat(_renamed(car, names), names)
    replaced = [one for one in signed_under_another_name(car, names) if one.pk not in same_people]
    for person in [*replaced, *(one for one in moves if one not in moves.values())]:
        if person.signature:
            log(by, "signature taken back", car, f"{person.name}, whose place another has taken")
    for person in {*replaced, *moves, *moves.values()}:
        remove_signature(person)
        Person.objects.filter(pk=person.pk).update(guardian="")
    for seat, mover in moves.items():
        Person.objects.filter(pk=seat.pk).update(minor=mover.minor, guardian=mover.guardian)
        if mover.signature:
            store_signature(seat, **model_to_dict(mover.signature, _CARRIED))


def _renamed(car: Car, names: Mapping[int, str]) -> list[Person]:
    people = Person.objects.filter(car=car).select_related("car__signature", "passenger_signature")
    if car.rally.signers == Signers.DRIVER:
        people = people.exclude(is_driver=True)
    return [one for one in people if name_key(names.get(one.pk, one.name)) != name_key(one.name)]


def _is_respelt(person: Person, names: Mapping[int, str]) -> bool:
    name = names.get(person.pk, person.name)
    return name == person.name or are_alike(person.name, name)


def _changes_of_seat(renamed: list[Person], names: Mapping[int, str]) -> dict[Person, Person]:
    """For each who takes a name that another gives up, that other."""
    given_up = {name_key(one.name): one for one in renamed}
    return {one: mover for one in renamed if (mover := given_up.pop(name_key(names[one.pk]), None))}

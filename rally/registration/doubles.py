"""Spots someone who is in the rally twice. Namesakes exist, so a person decides."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

from rally.models import Car, Person, Rally
from rally.roster.names import name_key, phone_key
from rally.words import words

_LISTED = 3


def doubles_of(rally: Rally, cars: Iterable[Car]) -> dict[int, list[str]]:
    """For each of these cars' ids, sentences such as "Ann Lee is also in car 12". It takes one query."""
    aboard: defaultdict[int, list[str]] = defaultdict(list)
    phones: dict[int, str] = {}
    by_name: defaultdict[str, dict[int, None]] = defaultdict(dict)  # car numbers, in order
    by_phone: defaultdict[str, dict[int, None]] = defaultdict(dict)
    for number, phone, name in (
        _entered(rally).order_by("car__number", "id").values_list("car__number", "car__phone", "name")
    ):
        aboard[number].append(name)
        by_name[name_key(name)][number] = None
        if digits := phone_key(phone):
            phones[number] = digits
            by_phone[digits][number] = None

    def sentences(number: int) -> list[str]:
        found = [
            f"{name} is also {words.aboard} {others}"
            for name in aboard[number]
            if (others := _others(by_name[name_key(name)], number))
        ]
        if not found and number in phones and (others := _others(by_phone[phones[number]], number)):
            return [f"The same phone number was given for {others}"]
        return found

    return {car.pk: sentences(car.number) for car in cars}


def expected_car_of(rally: Rally, name: str) -> int | None:
    """The number of a car that hasn't been checked in and has someone of this name."""
    people = Person.objects.filter(car__in=rally.cars.expected())
    wanted = name_key(name)
    return next(
        (car for car, theirs in people.values_list("car__number", "name") if name_key(theirs) == wanted), None
    )


def already_entered(rally: Rally, names: Iterable[str]) -> list[str]:
    """Those of these names that someone in the rally has."""
    entered = {name_key(name) for name in _entered(rally).values_list("name", flat=True)}
    return [name for name in dict.fromkeys(names) if name_key(name) in entered]


def _entered(rally: Rally) -> QuerySet[Person]:
    return Person.objects.filter(car__rally=rally, car__withdrawn=False).exclude(player__withdrawn=True)


def _others(numbers: dict[int, None], own: int) -> str:
    others = (str(number) for number in numbers if number != own)
    listed = [number for _, number in zip(range(_LISTED), others, strict=False)]
    if more := len(numbers) - 1 - len(listed):
        listed.append(f"{more} more")
    if len(listed) > 1:
        return f"{words.cars} {', '.join(listed[:-1])} and {listed[-1]}"
    return f"{words.car} {listed[0]}" if listed else ""

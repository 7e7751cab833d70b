"""Pairs a roster's cars and people with those already in the rally, making the surest pairs first."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from rally.models import Car, Person
from rally.roster.entered import Entered, origin_of
from rally.roster.likeness import are_alike, ways_to_find
from rally.roster.listing import Cancelled, Listed, ListedCar, Roster
from rally.roster.names import name_key, phone_key
from rally.web.fingerprint import fingerprint
from rally.words import words

_COMPARED = 10  # of the people who share a name, a word of one or a phone number


class Guess(NamedTuple):
    """Someone in the rally whom no row names, and who may be a listed person."""

    known: Person
    in_common: list[str]
    likely: bool


def pair_key(listed: Listed, known: Person) -> str:
    return fingerprint(known.pk, listed.name)


class Pairs:
    """Each of the rally's people pairs with one row at most, so namesakes stay two."""

    def __init__(self, entered: Entered, roster: Roster, apart: Collection[str] = ()) -> None:
        self.entered, self._apart = entered, apart
        self.cars: dict[ListedCar, Car] = {}
        self.people: dict[Listed, Person] = {}
        self.guesses: dict[Listed, Guess] = {}  # these are among `people` too
        self.told_apart: dict[str, tuple[Listed, Person]] = {}
        self.cancelled: dict[Person, Cancelled] = {}
        self._taken: set[Person | Car] = set()
        self._index: defaultdict[object, list[Person]] = defaultdict(list)
        for person in sorted(entered.people, key=lambda one: (one.car.withdrawn, one.pk), reverse=True):
            for key in _keys(person):
                self._index[key].append(person)  # the first to try come last

        self._by_origin_or_number(roster)
        self._by_name(roster)
        for row in roster.cancelled:
            self._cancel(row)
        imported = [car for car in entered.cars.values() if car.listed_as and not car.withdrawn]
        listed = {*self.cars.values(), *(person.car for person in self.cancelled)}
        # Then it is a new version of the list, and not a list of late entries.
        self.is_the_same_list = len(listed.intersection(imported)) * 2 >= len(imported) - 1
        self._guess(roster)

    def unlisted_in(self, car: Car) -> list[Person]:
        return [person for person in self.entered.aboard[car] if person not in self._taken]

    def _pair(self, listed: Listed, known: Person) -> None:
        self.people[listed], listed.minor = known, known.minor
        self._taken.add(known)

    def _pair_cars(self, listed: ListedCar, car: Car) -> None:
        self.cars[listed] = car
        self._taken.add(car)
        for person in listed.people:
            if person not in self.people and (known := self._named_in(car, person)):
                self._pair(person, known)

    def _named_in(self, car: Car, listed: Listed) -> Person | None:
        return next(
            (one for one in self.unlisted_in(car) if name_key(one.name) == name_key(listed.name)), None
        )

    def _waiting(self, key: object) -> list[Person]:
        people = self._index.get(key, [])
        while people and people[-1] in self._taken:
            people.pop()
        return [person for person in reversed(people[-_COMPARED:]) if person not in self._taken]

    def _by_origin_or_number(self, roster: Roster) -> None:
        by_origin = {car.form_key: car for car in self.entered.cars.values()}
        for listed in roster.cars:
            if car := by_origin.pop(origin_of(self.entered.rally, listed), None):
                self._pair_cars(listed, car)
        for listed in roster.cars:
            car = self.entered.by_number.get(listed.number or 0)
            if car and self._are_free(listed, car) and self._named_in(car, listed.people[0]):
                self._pair_cars(listed, car)

    def _by_name(self, roster: Roster) -> None:
        for seats in (slice(1), slice(1, None)):
            for surely in (True, False):
                for car in roster.cars:
                    for person in car.people[seats]:
                        if person not in self.people and (known := self._find(person, surely)):
                            self._pair(person, known)
                            if person is car.people[0] and known.is_driver and self._are_free(car, known.car):
                                self._pair_cars(car, known.car)

    def _are_free(self, listed: ListedCar, car: Car) -> bool:
        return listed not in self.cars and car not in self._taken

    def _find(self, listed: Listed, surely: bool) -> Person | None:
        name, email = name_key(listed.name), listed.email.casefold()
        if surely:
            found = [one for contact in _contacts(listed) for one in self._waiting((name, contact))]
        else:
            found = [one for one in self._waiting(name) if not (email and one.email)]
        return found[0] if found else None

    def _cancel(self, row: Cancelled) -> None:
        car = self.entered.by_number.get(row.number or 0)
        for listed in row.people:
            known = (car and self._named_in(car, listed)) or self._find(listed, True)
            if known := known or (None if car else self._find(listed, False)):
                self.cancelled[known] = row
                self._taken.add(known)

    def _guess(self, roster: Roster) -> None:
        for listed in roster.cars:
            if listed not in self.cars and listed.people[0] not in self.people:
                drivers = [
                    one for one in self._candidates(listed) if one.is_driver and one.car not in self._taken
                ]
                if guess := self._best(listed.people[0], listed, drivers):
                    self._pair_cars(listed, guess.known.car)
        for listed in roster.cars:  # the driver is gone, and a passenger drives the car or shows which it is
            known, car = self.people.get(listed.people[0]), self.entered.by_number.get(listed.number or 0)
            if known and listed.number in (None, known.car.number) and self._are_free(listed, known.car):
                self._pair_cars(listed, known.car)
            elif car and self._are_free(listed, car) and self._same_passenger(listed, car):
                self._pair_cars(listed, car)
        for listed, car in self.cars.items():
            for person in listed.people:
                if person not in self.people:
                    self._best(person, listed, self.unlisted_in(car))

    def _candidates(self, listed: ListedCar) -> Iterator[Person]:
        driver = listed.people[0]
        cars = [self.people[one].car for one in listed.people if one in self.people]
        for car in filter(None, [self.entered.by_number.get(listed.number or 0), *cars]):
            yield from self.unlisted_in(car)
        for key in (*_contacts(driver), *(f"~{way}" for way in sorted(ways_to_find(driver.name)))):
            yield from self._waiting(key)

    def _same_passenger(self, listed: ListedCar, car: Car) -> bool:
        return any(self.people[one].car == car for one in listed.people[1:] if one in self.people)

    def _best(self, person: Listed, listed: ListedCar, candidates: list[Person]) -> Guess | None:
        guesses = [one for known in dict.fromkeys(candidates) if (one := self._weigh(person, listed, known))]
        for guess in sorted(guesses, key=lambda one: (not one.likely, -len(one.in_common))):
            if (key := pair_key(person, guess.known)) in self._apart:
                self.told_apart[key] = (person, guess.known)
            else:
                self.guesses[person] = guess
                self._pair(person, guess.known)
                return guess
        return None

    def _weigh(self, person: Listed, listed: ListedCar, known: Person) -> Guess | None:
        car, drives = known.car, person is listed.people[0] and known.is_driver
        aboard = self.cars.get(listed) == car
        signs = {
            "contact details": bool(_contacts(person) & _contacts(known)),
            "car number": drives and listed.number == car.number,
            "passenger": drives and self._same_passenger(listed, car),
            "car": aboard and not drives,
        }
        in_common = [words.reword(sign) for sign, found in signs.items() if found]
        if car.withdrawn and not aboard:
            return None
        if not (in_common or aboard):
            differ = (listed.number and listed.number != car.number) or (
                _contacts(person) and _contacts(known)
            )
            if differ and not (
                self.is_the_same_list and car.listed_as and name_key(person.name) == name_key(known.name)
            ):
                return None
        if are_alike(person.name, known.name):
            likely = aboard or len(in_common) > 1 or (bool(in_common) and self.is_the_same_list)
            return Guess(known, in_common, likely)
        if drives and (
            aboard or len(in_common) > 1 or (in_common and car.listed_as and self.is_the_same_list)
        ):
            return Guess(known, in_common, len(in_common) > 1)
        return None


def _contacts(person: Listed | Person) -> set[str]:
    phone = person.phone or (person.car.phone if isinstance(person, Person) and person.is_driver else "")
    return {f"@{contact}" for contact in (person.email.casefold(), phone_key(phone)) if contact}


def _keys(person: Person) -> set[object]:
    name, contacts = name_key(person.name), _contacts(person)
    likeness = {f"~{way}" for way in ways_to_find(person.name)} if person.is_driver else set()
    return {name, *((name, contact) for contact in contacts), *contacts, *likeness}

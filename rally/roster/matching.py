"""Sets a roster against the cars already in the rally, so that nobody is added twice."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from uuid import NAMESPACE_OID, UUID, uuid5

from rally.models import Car, Person, Rally
from rally.numbering import taken_numbers, why_taken
from rally.roster.listing import Listed, ListedCar, Roster, remark
from rally.roster.names import name_key


@dataclass
class Plan(Roster):
    """A roster whose `cars` are only the new ones."""

    passengers: list[tuple[Car, Listed]] = field(default_factory=list)  # new to cars that are in already
    already_in: int = 0

    @property
    def people(self) -> int:
        return sum(len(car.people) for car in self.cars) + len(self.passengers)


def origin_of(rally: Rally, car: ListedCar) -> UUID:
    """Stored with the car, so that its row is still known after the desk amends the driver's name."""
    driver = car.people[0]
    row = (rally.ticket_key, car.number, name_key(driver.name), driver.email.casefold(), driver.phone)
    return uuid5(NAMESPACE_OID, repr(row))


class Unclaimed:
    """The rally's people whom no row has matched yet. Each matches one row, so namesakes stay two."""

    def __init__(self, rally: Rally) -> None:
        self.aboard: defaultdict[int, list[Person]] = defaultdict(list)
        self._named: defaultdict[tuple[str, str | None], list[Person]] = defaultdict(list)
        self._claimed: set[int] = set()
        for person in Person.objects.filter(car__rally=rally).select_related("player").order_by("-id"):
            self.aboard[person.car_id].insert(0, person)
            for email in (person.email.casefold(), None):
                self._named[name_key(person.name), email].append(person)

    def left_in(self, car: Car) -> list[Person]:
        return [person for person in self.aboard[car.pk] if person.pk not in self._claimed]

    def claim_in(self, car: Car, listed: Listed) -> Person | None:
        same = (one for one in self.left_in(car) if name_key(one.name) == name_key(listed.name))
        if person := next(same, None):
            self._claimed.add(person.pk)
        return person

    def claim(self, listed: Listed, email: str | None) -> Person | None:
        """A person of that name and email address. With `None`, any address will do."""
        waiting = self._named[name_key(listed.name), email]
        while waiting:
            if (person := waiting.pop()).pk not in self._claimed:
                self._claimed.add(person.pk)
                return person
        return None


def plan_import(rally: Rally, roster: Roster) -> Plan:
    plan = Plan([], [*roster.problems], [*roster.left_out], [*roster.notes])
    cars = {car.pk: car for car in rally.cars.all()}
    by_number = {car.number: car for car in cars.values()}
    taken, unclaimed = taken_numbers(rally), Unclaimed(rally)
    hosts, found = _match(rally, roster, cars, unclaimed)

    for listed in roster.cars:
        new = [person for person in listed.people if id(person) not in found]
        plan.already_in += len(listed.people) - len(new)
        host = hosts.get(listed)
        for person in listed.people:
            if (known := found.get(id(person))) and (note := _difference(person, listed, known, cars, host)):
                plan.notes.append(remark(person.row, note))
        if host is None and listed.number in by_number:
            driver = unclaimed.aboard[by_number[listed.number].pk][0].name
            cause = f"car {listed.number} is already {driver}’s. Give {new[0].name} another number, or none."
            plan.problems.append(remark(listed.row, cause))
        elif host is None and listed.number and listed.number in taken:
            cause = f"give {new[0].name} another number, or none. {why_taken(rally, listed.number)}"
            plan.problems.append(remark(listed.row, cause))
        elif host is None:
            plan.cars.append(replace(listed, people=new))
        elif unclaimed.left_in(host) or host.has_left or host.withdrawn or rally.road_closed:
            # The desk may have respelled this very person, and a car on the road buys no hands.
            advice = f"isn’t in car {host.number} by that name. If they are new, add them on the car’s page."
            plan.left_out += [remark(person.row, f"{person.name} {advice}") for person in new]
        else:
            plan.passengers += [(host, person) for person in new]
    for remarks in (plan.problems, plan.left_out, plan.notes):
        remarks.sort()
    return plan


def _match(
    rally: Rally, roster: Roster, cars: dict[int, Car], unclaimed: Unclaimed
) -> tuple[dict[ListedCar, Car], dict[int, Person]]:
    """Pairs the file's cars and people with stored ones, making the surest matches first."""
    hosts: dict[ListedCar, Car] = {}
    found: dict[int, Person] = {}

    def pair(listed: ListedCar, car: Car) -> bool:
        for person in listed.people:
            if id(person) not in found and (known := unclaimed.claim_in(car, person)):
                found[id(person)] = known
        return any(id(person) in found for person in listed.people)

    by_origin = {car.form_key: car for car in cars.values()}
    by_number = {car.number: car for car in cars.values()}
    for listed in roster.cars:
        if car := by_origin.pop(origin_of(rally, listed), None):
            pair(listed, hosts.setdefault(listed, car))
        elif listed.number in by_number and pair(listed, by_number[listed.number]):
            hosts[listed] = by_number[listed.number]

    def search(person: Listed, surely: bool) -> Person | None:
        if id(person) in found or (surely and not person.email):
            return None
        email = person.email.casefold() if surely else "" if person.email else None
        if known := unclaimed.claim(person, email):
            found[id(person)] = known
        return known

    for surely in (True, False):
        for listed in roster.cars:
            if listed not in hosts and (known := search(listed.people[0], surely)):
                pair(listed, hosts.setdefault(listed, cars[known.car_id]))
    for surely in (True, False):
        for listed in roster.cars:
            for person in listed.people[1:]:
                search(person, surely)
    return hosts, found


def _difference(
    person: Listed, listed: ListedCar, known: Person, cars: dict[int, Car], host: Car | None
) -> str:
    car = cars[known.car_id]
    if car.withdrawn:
        return f"{person.name} is in car {car.number}, which is withdrawn. Its page can reinstate it."
    if car is not host or listed.number not in (None, car.number):
        return f"{person.name} is already in car {car.number}, and stays there."
    hands = known.player.hands if known.player and not known.player.withdrawn else 0
    if not person.joint and person.hands != hands:
        stored = replace(person, hands=hands).plays
        return f"{person.name} stays as entered in car {car.number} ({stored}). The file says {person.plays}."
    return ""

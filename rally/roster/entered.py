"""The rally's cars, as an import needs to know them."""

from collections import defaultdict
from uuid import NAMESPACE_OID, UUID, uuid5

from rally.models import Car, Person, Rally
from rally.roster.listing import ListedCar
from rally.roster.names import name_key
from rally.web.fingerprint import fingerprint
from rally.words import words


class Entered:
    def __init__(self, rally: Rally) -> None:
        self.rally = rally
        self.cars = {car.pk: car for car in rally.cars.all()}
        self.by_number = {car.number: car for car in self.cars.values()}
        self.people = list(Person.objects.filter(car__rally=rally).select_related("player"))
        self.aboard: defaultdict[Car, list[Person]] = defaultdict(list)  # the driver first
        for person in sorted(self.people, key=lambda person: not person.is_driver):
            person.car = self.cars[person.car_id]
            self.aboard[person.car].append(person)

    def plays(self, person: Person) -> tuple[int, bool]:
        """Their hands, and whether they share the driver's instead."""
        player = person.player
        if player is None or player.withdrawn:
            return 0, False
        joint = not person.is_driver and player.pk == self.aboard[person.car][0].player_id
        return 0 if joint else player.hands, joint

    def digest(self, car: Car) -> str:
        """Of all that a list can set. While it is the car's `listed_as`, nobody else has amended the car."""
        people = [
            (one.name, one.phone, one.email, self.plays(one), bool(one.player and one.player.member))
            for one in self.aboard[car]
        ]
        return fingerprint(car.number, car.description, car.phone, car.withdrawn, people)

    def why_not_by_default(self, car: Car) -> str:
        if car.has_left:
            return f"The {words.car} has left."
        if not car.listed_as:
            return "It may have been entered or amended by hand."
        return "It has been amended at the desk." if car.listed_as != self.digest(car) else ""


def origin_of(rally: Rally, car: ListedCar) -> UUID:
    """Stored with the car, so that its row is still known after the desk amends the driver's name."""
    driver = car.people[0]
    row = (rally.ticket_key, car.number, name_key(driver.name), driver.email.casefold(), driver.phone)
    return uuid5(NAMESPACE_OID, repr(row))

"""Cars and their people coming into a rally."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from string import ascii_uppercase
from typing import NamedTuple
from uuid import UUID

from rally.actors import Actor
from rally.billing import Sizes, bill
from rally.changes import Refused, changing
from rally.entry_charges import PriceList, Seat
from rally.fees import account_of
from rally.items.selling import Order, sell_to_car, was_ordered
from rally.mail.outbox import confirm_entry
from rally.models import Car, Person, Player, Rally, Signers
from rally.numbering import taken_numbers, why_taken
from rally.payments import take_payment
from rally.signing.signatures import Signed as Signed
from rally.signing.signatures import sign_for
from rally.words import words
from scoring.codes import MAX_CAR_NUMBER
from scoring.rules import MAX_PLAYERS

MAX_PEOPLE = 8  # in one car
MAX_INCLUDED = 8  # of one item, for a car or a player


class AlreadyIn(Refused):
    """The same people on the same form. Sending it once more must not make a second car."""


class Contact(NamedTuple):
    name: str
    phone: str


NO_CONTACT = Contact("", "")


@dataclass(frozen=True)
class NewPerson:
    name: str
    hands: int = 0  # 0 for someone who doesn't play, or who plays jointly
    joint: bool = False  # shares the driver's hands
    member: bool = False
    phone: str = ""
    email: str = ""
    sizes: Mapping[int, str] = field(default_factory=dict, hash=False)  # of what they get, by item
    minor: bool = False
    guardian: str = ""
    signed: Signed | None = None  # for `sign_in_car`, where everyone signs

    def in_car(self, car: Car, *, is_driver: bool = False) -> Person:
        """Unsaved."""
        given = {name: getattr(self, name) for name in ("name", "phone", "email", "minor", "guardian")}
        return Person(car=car, is_driver=is_driver, **given)

    def included_sizes(self, letter: str) -> Sizes:
        return {(item, letter, n): size for item, size in self.sizes.items() for n in range(MAX_INCLUDED)}


@dataclass(frozen=True)
class NewCar:
    people: Sequence[NewPerson]  # the driver first
    number: int | None = None  # else the next free one
    description: str = ""
    phone: str = ""
    arrived: bool = True
    key: UUID | None = None  # of the form that it came from
    sizes: Mapping[int, Sequence[str]] = field(default_factory=dict, hash=False)  # of what it gets, by item
    orders: Sequence[Order] = ()
    emergency: Contact = NO_CONTACT

    def fee(self, rally: Rally) -> int:
        """With its orders, at today's prices."""
        seats = [Seat(letter, one.hands, one.passenger, one.member) for letter, one, _ in self.lettered()]
        entry = sum(price for _, _, price in PriceList(rally).parts(seats, {}))
        return entry + sum(order.price for order in self.orders)

    def lettered(self) -> Iterator[tuple[str, Player, list[int]]]:
        return ((letter, *player) for letter, player in zip(ascii_uppercase, self.players(), strict=False))

    def included_sizes(self) -> Sizes:
        found = {(item, "", n): size for item, sizes in self.sizes.items() for n, size in enumerate(sizes)}
        for letter, _, seats in self.lettered():
            found.update(self.people[seats[0]].included_sizes(letter))
        return found

    def players(self) -> Iterator[tuple[Player, list[int]]]:
        """Each player, unsaved, with the seats of the people who make it up."""
        for seat, person in enumerate(self.people):
            if person.hands and not person.joint:
                seats = [seat, *(n for n, other in enumerate(self.people) if other.joint and seat == 0)]
                name = joint_name([self.people[n].name for n in seats])
                member = any(self.people[n].member for n in seats)
                yield Player(name=name, hands=person.hands, passenger=seat > 0, member=member), seats


def joint_name(names: Sequence[str]) -> str:
    return " & ".join(names)


def sign_in_car(rally: Rally, new: NewCar, *, by: Actor, signed: Signed | None = None, pays: str = "") -> Car:
    """The car, its driver's signature and, if `pays` names a method, its whole fee."""
    with changing(rally):
        if new.key and (car := rally.cars.filter(form_key=new.key).first()):
            if [person.name for person in car.people.all()] != [person.name for person in new.people]:
                raise Refused(
                    f"This form already signed in {car}. If this is another {words.car}, send it again."
                )
            if [one.hands for one in car.players.all()] != [one.hands for one, _ in new.players()]:
                raise AlreadyIn(
                    f"They are already signed in as {car}. Change their hands under {words.Cars}."
                )
            if not was_ordered(car, new.orders):
                raise AlreadyIn(f"They are already signed in as {car}. Sell them more under {words.Cars}.")
            return car
        (car,) = add_cars(rally, [new], by=by)
        if signed and rally.signers != Signers.NOBODY:
            sign_waiver(car, signed, by=by)
        if rally.signers == Signers.EVERYONE:
            for person, given in zip(car.people.all(), new.people, strict=True):
                if given.signed:
                    sign_for(person, given.signed, by=by)
        if pays and (due := account_of(car).due):
            take_payment(car, due, pays, by=by)
        if address := new.people[0].email:
            confirm_entry(car, address)
        return car


def add_cars(rally: Rally, new_cars: Sequence[NewCar], *, by: Actor) -> list[Car]:
    with changing(rally) as log:
        for new in new_cars:
            _check(rally, new)
        cars = Car.objects.bulk_create(
            Car(
                rally=rally,
                number=number,
                description=new.description,
                phone=new.phone,
                emergency_name=new.emergency.name,
                emergency_phone=new.emergency.phone,
                arrived=new.arrived,
                form_key=new.key,
            )
            for new, number in zip(new_cars, _numbers(rally, new_cars), strict=True)
        )
        players: list[Player] = []
        people: list[Person] = []
        for car, new in zip(cars, new_cars, strict=True):
            aboard = [one.in_car(car, is_driver=seat == 0) for seat, one in enumerate(new.people)]
            playing = list(new.lettered())
            for letter, player, seats in playing:
                player.rally, player.car, player.code = rally, car, f"{car.number}{letter}"
                players.append(player)
                for seat in seats:
                    aboard[seat].player = player
            people += aboard
            hands = "; ".join(f"{player}, {hands_text(player.hands)}" for _, player, _ in playing)
            log(by, f"{words.car} {'signed in' if new.arrived else 'registered'}", str(car.number), hands)
        check_room(rally, len(players))
        Player.objects.bulk_create(players)
        Person.objects.bulk_create(people)
        entered = list(zip(cars, new_cars, strict=True))
        bill(rally, cars, by=by, sizes={car.pk: new.included_sizes() for car, new in entered})
        for car, new in entered:
            if new.orders:
                sell_to_car(car, new.orders, by=by)
        return cars


def sign_waiver(car: Car, signed: Signed, *, by: Actor) -> None:
    """For the driver."""
    sign_for(car.people.get(is_driver=True), signed, by=by)


def hands_text(hands: int) -> str:
    return "1 hand" if hands == 1 else f"{hands} hands"


def check_hands(rally: Rally, name: str, hands: int) -> None:
    if not 0 <= hands <= rally.max_hands:
        raise Refused(f"{name} can't have {hands} hands. A player has {rally.max_hands} at most.")


def check_room(rally: Rally, players: int) -> None:
    if rally.players.count() + players > MAX_PLAYERS:
        raise Refused(f"A rally takes {MAX_PLAYERS:,} players at most.")


def check_number(number: int) -> None:
    if not 1 <= number <= MAX_CAR_NUMBER:
        raise Refused(f"{words.Car} numbers run from 1 to {MAX_CAR_NUMBER:,}.")


def nothing_to_share(name: str) -> Refused:
    return Refused(f"{name} can't share the {words.driver}'s hands, because the {words.driver} has none.")


def _check(rally: Rally, new: NewCar) -> None:
    if not 1 <= len(new.people) <= MAX_PEOPLE:
        raise Refused(f"A {words.car} has a {words.driver}, and {MAX_PEOPLE} people at most.")
    driver = new.people[0]
    for person in new.people:
        check_hands(rally, person.name, person.hands)
        if person.joint and (person is driver or not driver.hands):
            raise nothing_to_share(person.name)


def _numbers(rally: Rally, new_cars: Sequence[NewCar]) -> list[int]:
    taken = taken_numbers(rally)
    for new in new_cars:
        if new.number is not None:
            if new.number in taken:
                raise Refused(f"{why_taken(rally, new.number)} Choose another, or leave it empty.")
            taken.add(new.number)
    free = (number for number in count(rally.next_car_number) if number not in taken)
    numbers = [next(free) if new.number is None else new.number for new in new_cars]
    for number in numbers:
        check_number(number)
    return numbers

"""What a roster says, once it has been read."""

from dataclasses import dataclass, field
from decimal import Decimal

from rally.words import words
from scoring.tables.table import Account


@dataclass(eq=False)
class Listed:
    row: int
    name: str
    hands: int
    joint: bool = False
    member: bool | None = None  # None, here and for `paid`, where the file doesn't say
    phone: str = ""
    email: str = ""
    paid: Decimal | None = None
    says_hands: bool = False  # or they are only what anyone gets
    minor: bool = False  # no file says so, but someone who moves to another car stays one
    size: str = ""  # as the file spells it
    sizes: dict[int, str] = field(default_factory=dict)  # as the rally does, by item

    @property
    def plays(self) -> str:
        return how_they_play(self.hands, self.joint)

    def add_paid(self, amount: Decimal | None) -> None:
        if amount is not None:
            self.paid = (self.paid or 0) + amount


@dataclass(eq=False)
class ListedCar:
    row: int
    number: int | None = None
    vehicle: str = ""
    people: list[Listed] = field(default_factory=list)  # the driver first

    @property
    def phone(self) -> str:
        return next((person.phone for person in self.people if person.phone), "")

    @property
    def paid(self) -> Decimal:
        return sum((person.paid or Decimal() for person in self.people), Decimal())


@dataclass(eq=False)
class Cancelled:
    """A row that was left out because its people aren't coming. They may be in the rally already."""

    row: int
    number: int | None
    people: list[Listed]
    refunded: bool
    kept: Decimal | None  # what they paid, and the file doesn't say was given back


@dataclass
class Roster(Account):
    cars: list[ListedCar] = field(default_factory=list)
    cancelled: list[Cancelled] = field(default_factory=list)
    says_paid: bool = False

    @property
    def paid(self) -> Decimal:
        return sum((car.paid for car in self.cars), Decimal())


def how_they_play(hands: int, joint: bool) -> str:
    if joint:
        return f"shares the {words.driver}’s hands"
    return {0: "not playing", 1: "1 hand"}.get(hands, f"{hands} hands")

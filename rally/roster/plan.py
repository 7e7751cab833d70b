"""What importing a roster would do: its differences from the rally, each with a tick."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Protocol

from rally.actors import Actor
from rally.models import Car
from rally.roster.listing import Listed, ListedCar
from rally.web.fingerprint import fingerprint
from scoring.tables.table import Account


class Kind(Enum):
    PERHAPS = "Perhaps the same person"
    CHANGED = "Changed"
    PAID = "Changed amounts"
    CANCELLED = "Cancelled"
    NEW = "New"
    UNLISTED = "No longer listed"


class Write(Protocol):
    def __call__(self, *, by: Actor) -> None: ...


@dataclass(frozen=True)
class Ticks:
    """What the organizer chose. A difference that they weren't shown keeps its own tick."""

    shown: Collection[str] = ()
    ticked: Collection[str] = ()
    apart: Collection[str] = ()  # people who were perhaps the same, and aren't


@dataclass(eq=False)
class Difference:
    kind: Kind
    row: int | None
    text: str
    car: Car | None = None  # that it changes
    why_not: str = ""  # it isn't ticked by default
    write: Write | None = None
    makes_room: bool = False  # so it is made before the others
    new_car: ListedCar | None = None
    joins: tuple[Listed, Car | ListedCar] | None = None
    pair: str = ""  # for two people who may be one, the key that tells them apart
    paid: int = 0  # by the people of a new car
    ticked: bool = False
    key: str = ""

    @property
    def number(self) -> int | None:
        return self.new_car.number if self.new_car else self.car.number if self.car else None


@dataclass
class Plan(Account):
    differences: list[Difference] = field(default_factory=list)
    told_apart: dict[str, str] = field(default_factory=dict)
    already_in: int = 0
    paired: dict[ListedCar, Car] = field(default_factory=dict)
    payments: dict[Car | ListedCar, int] = field(default_factory=dict)  # each one's total from now on
    listed_paid: int | None = None  # all that the file says was paid
    to_record: int = 0

    def add(self, difference: Difference, ticks: Ticks) -> bool:
        """Gives whether it is ticked."""
        one = difference
        one.key = fingerprint(one.kind.name, one.row, one.text, one.paid, one.number, one.why_not)
        one.ticked = one.key in ticks.ticked if one.key in ticks.shown else not one.why_not
        self.differences.append(one)
        return one.ticked

    @property
    def ticked(self) -> list[Difference]:
        return [one for one in self.differences if one.ticked]

    @property
    def unticked(self) -> int:
        return len(self.differences) - len(self.ticked)

    @property
    def cars(self) -> list[ListedCar]:
        return [one.new_car for one in self.ticked if one.new_car]

    @property
    def people(self) -> int:
        """Who would be added."""
        return sum(
            len(one.new_car.people) if one.new_car else 1 for one in self.ticked if one.kind == Kind.NEW
        )

    @property
    def changes(self) -> int:
        return sum(one.kind != Kind.NEW for one in self.ticked)

    @property
    def digest(self) -> str:
        return fingerprint([one.key for one in self.differences])

    def of_kind(self, kind: Kind) -> Sequence[Difference]:
        return [one for one in self.differences if one.kind == kind]

"""What was asked for, and the cars that go on the paper."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_uppercase

from django.db.models import TextChoices

from office.printing.spare_numbers import spare_numbers
from rally.models import Car, Rally
from rally.sites import Site, sites_of
from rally.words import worded
from scoring.codes import MAX_CAR_NUMBER

CARS_AT_ONCE = 500  # a browser's print preview gives up on thousands of pages


class Which(TextChoices):
    ALL = "all", "All"
    ENTERED = "entered", worded("{words.Cars} that have entered")
    BLANK = "blank", "Blank only"


@dataclass(frozen=True)
class Line:
    """A player. On a spare number there is only a code, and on a spare row not even that."""

    code: str = ""
    name: str = ""
    hands: int = 0


@dataclass(frozen=True)
class Numbered:
    number: int
    car: Car | None  # None for a spare number
    lines: list[Line]


@dataclass(frozen=True)
class Job:
    rally: Rally
    which: str = Which.ALL
    first: int = 1
    last: int = MAX_CAR_NUMBER
    blank_players: int = 2  # for each spare number
    spare_rows: int = 12
    checkpoint: int | None = None
    place: str | None = None  # a site's key
    holder: int | None = None  # a pass's id
    with_cards: bool = False
    full_names: bool = False

    @cached_property
    def sites(self) -> list[Site]:
        sites = [site for site in sites_of(self.rally) if self.checkpoint in (None, site.checkpoint.number)]
        return [site for site in sites if self.place in (None, site.key)]

    @cached_property
    def numbers(self) -> list[int]:
        """This batch's car numbers, and the first of the next batch. Expected cars are included."""
        entered = [] if self.which == Which.BLANK else self.rally.cars.not_withdrawn().numbers()
        spare = [] if self.which == Which.ENTERED else spare_numbers(self.rally)
        return sorted(n for n in entered + spare if self.first <= n <= self.last)[: CARS_AT_ONCE + 1]

    @property
    def next_batch(self) -> int | None:
        return self.numbers[-1] if len(self.numbers) > CARS_AT_ONCE else None

    @cached_property
    def cars(self) -> list[Numbered]:
        numbers = self.numbers[:CARS_AT_ONCE]
        found = self.rally.cars.filter(number__in=numbers).prefetch_related("players", "people")
        cars = {car.number: car for car in found}
        return [
            Numbered(number, car, self._lines(number, car))
            for number in numbers
            for car in [cars.get(number)]
        ]

    @property
    def lines(self) -> list[Line]:
        return [line for numbered in self.cars for line in numbered.lines]

    def _lines(self, number: int, car: Car | None) -> list[Line]:
        if car is None:
            return [Line(f"{number}{letter}") for letter in ascii_uppercase[: self.blank_players]]
        return [Line(one.code, one.name, one.hands) for one in car.players.all() if not one.withdrawn]

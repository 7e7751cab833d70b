"""Which car numbers and players' codes are free, and what became of those that were retired."""

from string import ascii_uppercase
from typing import NamedTuple

from rally.changes import Refused
from rally.models import Car, Rally
from rally.words import words
from scoring.codes import car_number, parse_code


class Retired(NamedTuple):
    car: Car  # as it is now
    news: str


def taken_numbers(rally: Rally) -> set[int]:
    """Those that a car has, or once had."""
    return {*rally.cars.numbers(), *rally.retired_numbers.values_list("number", flat=True)}


def why_taken(rally: Rally, number: int) -> str:
    if retired := what_became_of(rally, str(number)):
        return f"{retired.news} A number is never used twice."
    return f"{words.Car} number {number} is taken."


def free_code(car: Car) -> str:
    codes = [f"{car.number}{letter}" for letter in ascii_uppercase]
    used = {
        *car.rally.players.filter(code__in=codes).values_list("code", flat=True),
        *car.rally.retired_codes.filter(code__in=codes).values_list("code", flat=True),
    }
    if code := next((code for code in codes if code not in used), None):
        return code
    raise Refused(f"{car} has used every letter from A to Z. Sign the player in as another {words.car}.")


def what_became_of(rally: Rally, typed: str) -> Retired | None:
    """For a number or a code that was retired. A bare number means the car, and not its player A."""
    if not (code := parse_code(typed)):
        return None
    number = car_number(code)
    if old := rally.retired_numbers.filter(number=number).select_related("car").first():
        return Retired(old.car, f"{words.Car} {number} is now {words.car} {old.car.number}.")
    if typed.strip()[-1].isalpha() and rally.retired_codes.filter(code=code).exists():
        return Retired(rally.cars.get(number=number), f"{code} is no longer a player.")
    return None

"""Finding a car or a player by what someone typed."""

import unicodedata
from collections.abc import Callable, Iterable

from rally.models import Car, Person, Rally
from scoring.codes import car_number, parse_code

_NO_APOSTROPHES = str.maketrans("", "", "'’‘`")  # a phone types a curly one


def folded(text: str) -> str:
    """Without letter case or accents. The two databases disagree on those, so it is done here."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def matcher(words: str) -> Callable[[str, str], bool]:
    """Tests a player's code and name. A number finds the whole car, and a code one player."""
    if code := parse_code(words):
        whole_car = words[-1].isdigit()
        return lambda theirs, name: car_number(theirs) == car_number(code) if whole_car else theirs == code
    wanted = folded(words).translate(_NO_APOSTROPHES).split()
    return lambda theirs, name: all(word in folded(name).translate(_NO_APOSTROPHES) for word in wanted)


def find_cars(rally: Rally, cars: Iterable[Car], words: str) -> list[Car]:
    if not words:
        return list(cars)
    if code := parse_code(words):
        return [car for car in cars if car.number == car_number(code)]
    matches = matcher(words)
    people = Person.objects.filter(car__rally=rally).values_list("car_id", "name")
    found = {car for car, name in people if matches("", name)}
    return [car for car in cars if car.pk in found or matches("", car.description)]

"""Finding a car or a player by what someone typed."""

import unicodedata
from collections.abc import Callable, Iterable

from rally.models import Car, Person, Rally
from rally.roster.names import words_of
from scoring.codes import car_number, parse_code
from scoring.visible_text import visible_text

_UNTYPED = dict.fromkeys("'’‘`ʻʼ\u200c\u200d", "")  # apostrophes and joiners
# Letters that have no accent to take off, as they are typed on an English keyboard.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "þ": "th", "æ": "ae", "œ": "oe", **_UNTYPED}
)
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue", "å": "aa"})


def folded(text: str) -> str:
    """Without letter case or accents. The two databases disagree on those, so it is done here."""
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFKD", visible_text(text).casefold())
    return "".join(c for c in apart if not unicodedata.combining(c))


def matcher(words: str) -> Callable[[str, str], bool]:
    """Tests a player's code and name. A number finds the whole car, and a code one player."""
    words = visible_text(words)
    if code := parse_code(words):
        whole_car = words[-1].isdigit()
        return lambda theirs, name: car_number(theirs) == car_number(code) if whole_car else theirs == code
    wanted = words_of(_plain(words)) or words.split()

    def has_every_word(theirs: str, name: str) -> bool:
        spellings = _plain(name if name.isascii() else f"{name} {name.lower().translate(_SPELLED_OUT)}")
        return all(word in spellings for word in wanted)

    return has_every_word


def find_cars(rally: Rally, cars: Iterable[Car], words: str) -> list[Car]:
    if not (words := visible_text(words)):
        return list(cars)
    if code := parse_code(words):
        return [car for car in cars if car.number == car_number(code)]
    matches = matcher(words)
    people = Person.objects.filter(car__rally=rally).values_list("car_id", "name")
    found = {car for car, name in people if matches("", name)}
    return [car for car in cars if car.pk in found or matches("", car.description)]


def _plain(text: str) -> str:
    """Looser than `folded`, which must tell Søren from Soren, since it decides whose cards are whose."""
    return folded(text).translate(_PLAIN)

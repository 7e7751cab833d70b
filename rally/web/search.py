"""Finding a car or a player by what someone typed."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from rally.models import Car, Person, Rally
from rally.roster.names import words_of
from rally.web.scans import read_scan
from rally.web.ticket_links import code_from_short_code
from scoring.codes import car_number, parse_code
from scoring.visible_text import visible_text

_UNTYPED = dict.fromkeys("'’‘`ʻʼ\u200c\u200d", "")  # apostrophes and joiners
# Letters that have no accent to take off, as they are typed on an English keyboard.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "þ": "th", "æ": "ae", "œ": "oe", **_UNTYPED}
)
_PART_OF_A_PHONE = re.compile(r"(?:[ ()+.-]*[0-9]){4,}")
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


def number_meant(rally: Rally, typed: str) -> int | None:
    """The car's number in a scanned address, a ticket's code, a player's code or a bare number."""
    if scan := read_scan(typed):
        return scan.number if scan.is_for(rally) else None
    code = parse_code(visible_text(typed)) or code_from_short_code(rally, typed)
    return car_number(code) if code else None


def find_cars(rally: Rally, cars: Iterable[Car], words: str) -> list[Car]:
    """By number, name, description, email address or phone number. Digits mean a car, if there is one."""
    if not (words := visible_text(words)):
        return list(cars)
    number = number_meant(rally, words)
    digits = _digits(words) if _PART_OF_A_PHONE.fullmatch(words) else ""
    if number and (not digits or rally.cars.filter(number=number).exists()):
        return [car for car in cars if car.number == number]
    matches, sought = matcher(words), words.lower()

    def fits(name: str, email: str, *phones: str) -> bool:
        if digits:
            return any(digits in _digits(phone) for phone in phones)
        # Half the entries share a mail provider, whose name would find them all.
        return matches("", name) or sought in (email if "@" in sought else email.partition("@")[0]).lower()

    people = Person.objects.filter(car__rally=rally)
    found = {
        car
        for car, *one in people.values_list("car_id", "name", "email", "phone", "car__phone")
        if fits(*one)
    }
    return [car for car in cars if car.pk in found or (not number and matches("", car.description))]


def _digits(text: str) -> str:
    return re.sub("[^0-9]", "", text)


def _plain(text: str) -> str:
    """Looser than `folded`, which must tell Søren from Soren, since it decides whose cards are whose."""
    return folded(text).translate(_PLAIN)

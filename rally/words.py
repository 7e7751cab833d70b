"""An event's own words: what people travel on, what they play with, and how its country writes things.

`words` stands for those of the rally whose page is being shown or whose change is being made, as Django's
current time zone does. Anywhere else it speaks of cars and cards. Templates have it too.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cache
from typing import Any, NamedTuple, cast

from rally import countries
from scoring.faces import RANKS_ALONE, Faces
from scoring.money import show_money


class Travel(NamedTuple):
    """The nouns all take "a", and "s" for several."""

    label: str
    car: str
    driver: str
    passenger: str
    aboard: str  # "in" the car, but "on" the bike
    drive: str  # the outing
    drives: str  # what its driver does
    road: str
    waiver: str


_RISK, _NO_RACE = "I take part at my own risk.", "This is not a race: I will"
TRAVEL = {
    "cars": Travel(
        *("Cars", "car", "driver", "passenger", "in", "drive", "drives", "road"),
        f"{_RISK} My car is roadworthy and insured, and I am licensed to drive it. "
        f"{_NO_RACE} obey the rules of the road and the organizer's instructions.",
    ),
    "motorcycles": Travel(
        *("Motorcycles", "bike", "rider", "passenger", "on", "ride", "rides", "road"),
        f"{_RISK} If I am in control of a motorcycle, it is roadworthy and insured, and I am licensed to "
        f"ride it. {_NO_RACE} obey the rules of the road and the organizer's instructions.",
    ),
    "boats": Travel(
        *("Boats", "boat", "captain", "passenger", "on", "cruise", "captains", "water"),
        f"{_RISK} If I am in charge of a boat, it is sound, with a life jacket for everyone aboard, and I "
        "am sober and allowed to run it. "
        f"{_NO_RACE} obey the boating rules and the organizer's instructions.",
    ),
    "sleds": Travel(
        *("Sleds", "sled", "rider", "passenger", "on", "ride", "rides", "trail"),
        f"{_RISK} If I am in control of a sled, it is in good order, insured and permitted on these trails. "
        f"{_NO_RACE} keep to the marked trail and follow the organizer's instructions.",
    ),
    "horses": Travel(
        *("Horses", "horse", "rider", "companion", "with", "ride", "rides", "trail"),
        f"{_RISK} I know that a horse can act without warning, and mine is fit for this ride. "
        f"{_NO_RACE} keep to the marked trail and follow the organizer's instructions.",
    ),
    "foot": Travel(
        *("On foot", "group", "walker", "companion", "in", "walk", "leads", "route"),
        f"{_RISK} {_NO_RACE} take care in traffic and follow the organizer's instructions.",
    ),
}


def usual_waiver(travel: str, *, for_everyone: bool) -> str:
    """Only the one for cars takes its signer for the driver."""
    waiver = TRAVEL[travel].waiver
    return waiver.replace("My car is", "If I am driving, my car is") if for_everyone else waiver


@dataclass(frozen=True)
class Words:
    """Each word also comes with a capital, as `words.Car`, and each noun for several, as `words.cars`."""

    table: dict[str, str]
    faces: Faces
    country: str

    def __getattr__(self, word: str) -> str:
        try:
            return self.table[word]
        except KeyError:
            raise AttributeError(word) from None

    def counted(self, number: int, noun: str) -> str:
        """`3 bikes` for "car", and `1 die` for "card"."""
        return f"{number} {self.table[noun if number == 1 else f'{noun}s']}"

    def reword(self, label: str) -> str:
        """For a label of ours that also serves as data, and so is written for cars. Never for users' text."""
        return re.sub(
            r"\b(car|driver|passenger)s?\b", lambda word: self.table[word[0]], label, flags=re.IGNORECASE
        )

    @property
    def locale(self) -> str:
        return countries.locale_of(self.country)

    def money(self, amount: int, currency: str) -> str:
        return show_money(amount, currency, self.locale)

    def day(self, day: date, style: str = "long") -> str:
        return countries.show_day(day, style, self.country)

    def clock(self, clock: time | datetime, *, seconds: bool = False) -> str:
        return countries.show_clock(clock, self.country, seconds=seconds)


@cache
def words_for(travel: str = "cars", faces: Faces = RANKS_ALONE, country: str = "") -> Words:
    own = TRAVEL[travel]
    table = {name: getattr(own, name) for name in Travel._fields if name not in ("label", "waiver")}
    table |= {f"{name}s": f"{table[name]}s" for name in ("car", "driver", "passenger")}
    table |= zip((*RANKS_ALONE.nouns, *RANKS_ALONE.verbs), (*faces.nouns, *faces.verbs), strict=True)
    return Words(table | {name.title(): word.capitalize() for name, word in table.items()}, faces, country)


_spoken: ContextVar[Words] = ContextVar("words")


@contextmanager
def speaking(these: Words) -> Iterator[None]:
    outside = _spoken.set(these)
    try:
        yield
    finally:
        _spoken.reset(outside)


def spoken() -> Words:
    return _spoken.get(None) or words_for()


class _Spoken:
    def __getattr__(self, name: str) -> Any:
        return getattr(spoken(), name)


words = cast("Words", _Spoken())


def worded(text: str) -> str:
    """For a label that is written before any rally is known: `worded("{words.Car} number")`."""
    from django.utils.text import format_lazy  # `cardrally roster` has words, and starts without Django

    return cast("str", format_lazy(text, words=words))

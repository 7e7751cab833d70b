"""What a roster's column can hold."""

from enum import StrEnum
from typing import NamedTuple

SEATS = 8  # a driver and seven passengers


class Part(StrEnum):
    NAME = "name"
    FIRST = "first name"
    LAST = "last name"
    HANDS = "hands"
    EXTRA = "extra hands"
    PHONE = "phone"
    EMAIL = "email"
    MEMBER = "club member (yes or no)"

    NUMBER = "car number"
    VEHICLE = "description of the car"
    ROLE = "driver or passenger, or ticket type"
    QUANTITY = "how many tickets"
    ORDER = "order or group that shares a car"
    STATUS = "status, such as cancelled"
    COMING = "coming (yes or no)"
    CANCELLED = "cancelled (yes or no)"


NAMES = (Part.NAME, Part.FIRST, Part.LAST)
OF_A_PERSON = (*NAMES, Part.HANDS, Part.EXTRA, Part.PHONE, Part.EMAIL, Part.MEMBER)
REPEATABLE = (Part.VEHICLE, Part.STATUS)  # several columns can hold these


class Meaning(NamedTuple):
    part: Part
    seat: int = 0  # 0 is the person whose row it is; from 1, their passengers

    @property
    def key(self) -> str:
        return self.part.name.lower() + (f"_{self.seat}" if self.seat else "")

    def __str__(self) -> str:
        whose = f"passenger {self.seat}’s " if self.seat > 1 else "passenger’s " * self.seat
        return f"{whose}{self.part}".capitalize()


EVERY_MEANING = [
    *map(Meaning, Part),
    *(Meaning(part, seat) for seat in range(1, SEATS) for part in OF_A_PERSON),
]

"""What a roster's column can hold."""

from enum import StrEnum
from typing import NamedTuple

from rally.words import words

SEATS = 8  # a driver and seven passengers
BUYER = -1  # in place of a seat: whoever made the order, and may not be coming


class Part(StrEnum):
    NAME = "name"
    FIRST = "first name"
    LAST = "last name"
    MIDDLE = "middle name"
    SUFFIX = "suffix, such as Jr."
    HANDS = "hands"
    EXTRA = "extra hands"
    PHONE = "phone"
    EMAIL = "email"
    MEMBER = "club member (yes or no)"
    PAID = "amount paid"
    SIZE = "shirt size"

    NUMBER = "car number"
    VEHICLE = "description of the car"
    ROLE = "driver or passenger, or ticket type"
    HOST = "whom they ride with"
    QUANTITY = "how many tickets"
    ORDER = "order or group that shares a car"
    STATUS = "status, such as cancelled or paid"
    COMING = "coming (yes or no)"
    CANCELLED = "cancelled (yes or no)"
    HAS_PAID = "has paid (yes or no)"
    PRICE = "price, if another column says paid"
    ORDER_PAID = "amount paid for the whole order"
    ORDER_PRICE = "price of the whole order, if another column says paid"
    REFUND = "amount refunded"


NAMES = (Part.NAME, Part.FIRST, Part.LAST)
OF_A_NAME = (*NAMES, Part.MIDDLE, Part.SUFFIX)
OF_A_PERSON = (*OF_A_NAME, Part.HANDS, Part.EXTRA, Part.PHONE, Part.EMAIL, Part.MEMBER, Part.PAID, Part.SIZE)
AMOUNTS = (Part.PAID, Part.ORDER_PAID, Part.PRICE, Part.ORDER_PRICE)  # a row's money is in one of these
REPEATABLE = (Part.VEHICLE, Part.STATUS, Part.CANCELLED)  # several columns can hold these


class Meaning(NamedTuple):
    part: Part
    seat: int = 0  # 0 is the person whose row it is; from 1, their passengers

    @property
    def key(self) -> str:
        return self.part.name.lower() + {0: "", BUYER: "_buyer"}.get(self.seat, f"_{self.seat}")

    def __str__(self) -> str:
        whose = {BUYER: "buyer’s ", 0: "", 1: "passenger’s "}.get(self.seat, f"passenger {self.seat}’s ")
        text = words.reword(f"{whose}{self.part}")
        return text[0].upper() + text[1:]


EVERY_MEANING = [
    *map(Meaning, Part),
    *(Meaning(part, BUYER) for part in OF_A_NAME),
    *(Meaning(part, seat) for seat in range(1, SEATS) for part in OF_A_PERSON),
]

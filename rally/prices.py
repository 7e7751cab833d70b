"""What things cost. A charge keeps its terms: the listed prices that applied to it, and the day."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.utils import timezone

from rally.models import Rally

Terms = dict[str, Any]

AMOUNTS = (
    *("first_hand", "further_hand", "passenger_first_hand", "member_first_hand"),
    *("car_fee", "extra_card_fee", "late_hand_fee", "late_car_fee"),
)
OF_A_FIRST_HAND = ("first_hand", "passenger_first_hand", "member_first_hand", "late_hand_fee", "early_until")
OF_A_FURTHER_HAND = ("further_hand",)
OF_A_CAR = ("car_fee", "hands_in_car_fee", "late_car_fee", "early_until")
OF_AN_EXTRA_CARD = ("extra_card_fee",)
ALL_TERMS = (*AMOUNTS, "hands_in_car_fee", "early_until")
DAY = "day"  # of the sale, wherever there is an `early_until`
EACH = "each"  # the only term of an item or a donation


def listed(rally: Rally, names: Iterable[str]) -> Terms:
    values = {name: getattr(rally, name) for name in names}
    return {name: value.isoformat() if isinstance(value, date) else value for name, value in values.items()}


def todays_terms(rally: Rally, names: Iterable[str]) -> Terms:
    terms = listed(rally, names)
    return (
        terms | {DAY: timezone.localdate(timezone=rally.zone).isoformat()}
        if "early_until" in terms
        else terms
    )


def is_late(terms: Terms) -> bool:
    return bool(terms.get("early_until")) and terms[DAY] > terms["early_until"]


def first_hand_price(terms: Terms, *, passenger: bool, member: bool) -> int:
    """The lowest that the player can claim."""
    claims = {"first_hand": True, "passenger_first_hand": passenger, "member_first_hand": member}
    lowest: int = min(terms[name] for name, may in claims.items() if may and terms[name] is not None)
    return lowest + (terms["late_hand_fee"] if is_late(terms) else 0)


def car_price(terms: Terms) -> int:
    return int(terms["car_fee"] + (terms["late_car_fee"] if is_late(terms) else 0))

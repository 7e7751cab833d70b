"""The prices as pages and paper state them today."""

from datetime import date
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from rally import prices
from rally.items.stock import Stock
from rally.models import Item, Rally
from rally.words import words


class Listed(NamedTuple):
    first_hand: int
    passenger_first_hand: int | None
    member_first_hand: int | None
    car_fee: int
    rises_after: date | None  # while the early price lasts
    has_risen: bool


def todays_prices(rally: Rally) -> Listed:
    terms = prices.todays_terms(rally, prices.ALL_TERMS)
    late = prices.is_late(terms)

    def first_hand(*, passenger: bool = False, member: bool = False) -> int:
        return prices.first_hand_price(terms, passenger=passenger, member=member)

    return Listed(
        first_hand(),
        None if rally.passenger_first_hand is None else first_hand(passenger=True),
        None if rally.member_first_hand is None else first_hand(member=True),
        prices.car_price(terms),
        None if late else rally.early_until,
        late,
    )


def prices_in_short(rally: Rally) -> str:
    if rally.free:
        return "Taking part is free."
    today = todays_prices(rally)

    def money(price: int) -> str:
        return words.money(price, rally.currency)

    if included := rally.hands_in_car_fee:
        hands = f"{included} hand{pluralize(included)}"
        return f"Each {words.car} {money(today.car_fee)}, with {hands}. More can be bought."
    first, further = money(today.first_hand), money(rally.further_hand)
    own_prices = {words.passenger: today.passenger_first_hand, "member": today.member_first_hand}
    sentences = [
        f"Each {words.car} {money(today.car_fee)}." if today.car_fee else "",
        f"First hand {first}, each further hand {further}." if rally.max_hands > 1 else f"A hand is {first}.",
        *(f"A {who}’s first is {money(price)}." for who, price in own_prices.items() if price is not None),
    ]
    return " ".join(filter(None, sentences))


def items_on_offer(rally: Rally) -> list[tuple[Item, int | None]]:
    """Each with how many are left."""
    stock = Stock(rally)
    return [(item, stock.left(item)) for item in stock.items.values() if item.for_sale or item.included_for]

"""What an entry consists of, and what each part costs on the terms that it was sold under."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rally import prices
from rally.models import Charge, Item, Rally
from rally.prices import Terms


class Seat(NamedTuple):
    """A player who isn't withdrawn."""

    letter: str
    hands: int
    passenger: bool
    member: bool
    extra_cards: Sequence[tuple[int, int]] = ()  # each a hand and the card's id


class Part(NamedTuple):
    """Tells a charge from the others of its car's entry. These are fields of `Charge`."""

    kind: str
    letter: str = ""
    hand: int = 0
    item_id: int | None = None
    number: int = 0


class PriceList:
    def __init__(self, rally: Rally, included: Sequence[Item] = ()) -> None:
        self.included = included
        self._today = {
            names: prices.todays_terms(rally, names)
            for names in (
                prices.OF_A_FIRST_HAND,
                prices.OF_A_FURTHER_HAND,
                prices.OF_A_CAR,
                prices.OF_AN_EXTRA_CARD,
            )
        }

    def parts(self, seats: Sequence[Seat], agreed: Mapping[Part, Terms]) -> Iterator[tuple[Part, Terms, int]]:
        """Each with its terms and its price. One that has no agreed terms gets today's."""
        if not seats:
            return
        terms = agreed.get(Part(Charge.Kind.CAR), self._today[prices.OF_A_CAR])
        yield Part(Charge.Kind.CAR), terms, prices.car_price(terms)
        hands = sorted((hand, seat.letter) for seat in seats for hand in range(1, seat.hands + 1))
        in_the_car_fee = hands[: terms["hands_in_car_fee"]]
        for seat in seats:
            for hand in range(1, seat.hands + 1):
                part = Part(Charge.Kind.HAND, seat.letter, hand)
                if hand == 1:
                    terms = agreed.get(part, self._today[prices.OF_A_FIRST_HAND])
                    price = prices.first_hand_price(terms, passenger=seat.passenger, member=seat.member)
                else:
                    terms = agreed.get(part, self._today[prices.OF_A_FURTHER_HAND])
                    price = terms["further_hand"]
                yield part, terms, 0 if (hand, seat.letter) in in_the_car_fee else price
            for hand, card in seat.extra_cards:
                if hand <= seat.hands:  # one for a hand that was dropped costs nothing
                    part = Part(Charge.Kind.EXTRA, seat.letter, hand, number=card)
                    terms = agreed.get(part, self._today[prices.OF_AN_EXTRA_CARD])
                    yield part, terms, terms["extra_card_fee"]
        for item in self.included:
            for letter in (
                [seat.letter for seat in seats] if item.included_for == Item.IncludedFor.PLAYER else [""]
            ):
                for number in range(item.included):
                    part = Part(Charge.Kind.INCLUDED, letter, item_id=item.pk, number=number)
                    yield part, agreed.get(part, {prices.EACH: item.price}), 0

"""What a baccarat hand is worth."""

from collections.abc import Iterable, Sequence

from scoring.cards import Card


def points(card: Card) -> int:
    """Ace counts 1, two to nine their number, tens and face cards 0."""
    return card.rank if card.rank < 10 else 0


def total(cards: Iterable[Card]) -> int:
    """The last digit of the sum."""
    return sum(map(points, cards)) % 10


def spell_out(cards: Sequence[Card]) -> str:
    """The sum as a player would check it: `7 + 8 = 15, counts 5`."""
    values = [points(card) for card in cards]
    working = f"{' + '.join(map(str, values))} = {sum(values)}"
    return working if sum(values) < 10 else f"{working}, counts {total(cards)}"

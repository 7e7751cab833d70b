"""The eight-deck shoe, and who holds it."""

import secrets
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

from casino.engine.coup import Side
from scoring.cards import DECK, Card

DECKS = 8
FULL_SHOE = DECK * DECKS
RESERVE = 16


def draw_card(dealt: Iterable[Card], choose: Callable[[Sequence[Card]], Card] = secrets.choice) -> Card:
    """Any card still in the shoe, each as likely as the next.

    This is a Fisher-Yates shuffle taken one card at a time. The order of the undealt cards never
    exists, so no page, log or backup can give it away.
    """
    return choose(list((Counter(FULL_SHOE) - Counter(dealt)).elements()))


def is_spent(cards_left: int) -> bool:
    return cards_left <= RESERVE


def holder_from(seat: int, taken: Collection[int]) -> int | None:
    """That seat, or if it is empty the next taken one. Seats are numbered counter-clockwise."""
    return min(taken, key=lambda other: (other < seat, other), default=None)


def holder_after(winner: Side, seat: int, taken: Collection[int]) -> int | None:
    """The shoe moves on each time the Player hand wins."""
    return holder_from(seat + 1 if winner is Side.PLAYER else seat, taken)

"""The boxes in which cards are written."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scoring.cards import Card
from scoring.hands import Cell

_ACROSS = 10  # boxes beside a name
_USUAL_HANDS = 5


class Boxes(NamedTuple):
    """The boxes for one hand."""

    hand: int
    cards: Sequence[str]
    due: bool


def hand_boxes(due: int, most: int, each: int, drawn: Mapping[tuple[int, int], object]) -> list[Boxes]:
    """The hands that are due, then spare ones to the end of the line, since more may be sold.

    `each` is the cards in a hand, and `drawn` has those known, by hand and position.
    """
    across = max(_ACROSS // each, 1)
    needed = max(due or min(most, _USUAL_HANDS, 2 * across), *(hand for hand, _ in drawn), 1)
    shown = max(min(needed + -needed % across, most), needed)
    return [
        Boxes(hand, [str(drawn.get((hand, position), "")) for position in range(1, each + 1)], hand <= due)
        for hand in range(1, shown + 1)
    ]


def fit_half_a_line(hands: int, each: int) -> bool:
    """Whether the boxes are so few that the names can have half of the line."""
    return hands * each <= _ACROSS // 2


def written(cell: Cell) -> str:
    return str(cell) if isinstance(cell, Card) else ""

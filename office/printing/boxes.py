"""The boxes in which cards are written."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scoring.cards import Card
from scoring.hands import Cell
from scoring.rules import Extra, Repeats, Rules

_ACROSS = 10  # boxes beside a name
_USUAL_HANDS = 5


class Boxes(NamedTuple):
    """The boxes for one hand, or for one checkpoint's part of it."""

    hand: int | str  # or on a score sheet, what they are for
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


def whole_hand(rules: Rules) -> list[Boxes]:
    """A box for every card that can go into a hand, by checkpoint."""
    boxes = [Boxes(stop, [""] * cards, True) for stop, cards in enumerate(rules.cards_per_stop, start=1)]
    if rules.repeats == Repeats.REDRAW:
        boxes.append(Boxes("Redraw", [""] * 2, False))
    if rules.extra != Extra.NONE:
        boxes.append(Boxes("Extra", [""] * rules.extra_cards, False))
    return boxes


def fit_half_a_line(hands: int, each: int) -> bool:
    """Whether the boxes are so few that the names can have half of the line."""
    return hands * each <= _ACROSS // 2


def written(cell: Cell) -> str:
    return str(cell) if isinstance(cell, Card) else ""

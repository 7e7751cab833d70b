"""What can come up in a game, and how people write it: cards with or without suits, dice, or stamps."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from scoring.cards import DECK, RANK_NAMES, RANKS, Card, parse_card
from scoring.errors import BadInput, quoted


class Die(Card):
    """Its rank is its pips."""

    __slots__ = ()

    def __str__(self) -> str:
        return str(self.rank)

    @property
    def name(self) -> str:
        return "one" if self.rank == 1 else RANK_NAMES[self.rank]


class Stamp(Card):
    """Proof of a visit. It is never in a hand: it earns that checkpoint's cards."""

    __slots__ = ()

    def __str__(self) -> str:
        return "stamp"

    @property
    def name(self) -> str:
        return "stamp"


@dataclass(frozen=True)
class Faces:
    key: str  # tells a phone which keypad to show
    deck: tuple[Card, ...]  # each is as likely as any other
    parse: Callable[[str], Card]
    how_to_write: str
    examples: tuple[str, str, str]
    nouns: tuple[str, str] = ("card", "cards")
    verbs: tuple[str, ...] = ("draw", "draws", "drew", "drawn", "drawing", "deal", "deals", "dealt")
    showpieces: tuple[str, str] = ("KS", "9H")  # for a poster

    @cached_property
    def stored(self) -> dict[str, Card]:
        """By the text that `str` gives them."""
        return {str(face): face for face in self.deck}


# The suits keep these from being equal to any playing card.
_DICE = tuple(Die(pips, "die") for pips in range(1, 7))
STAMP = Stamp(0, "stamp")

_DIE_SPELLINGS = {
    word: die for die, sign in zip(_DICE, "⚀⚁⚂⚃⚄⚅", strict=True) for word in (str(die), die.name, sign)
}


def parse_die(text: str) -> Card:
    if die := _DIE_SPELLINGS.get(re.sub(r"[.,]0+$", "", text.strip().lower())):  # spreadsheets write 3.0
        return die
    raise BadInput(f"{quoted(text)} is not on a die. Write 1 to 6 for each die, as in 3 5 6.")


def parse_stamp(text: str) -> Card:
    if text.strip().lower() in ("stamp", "x", "y", "yes", "✓", "✔"):
        return STAMP
    raise BadInput(f"{quoted(text)} is not a stamp. Write X for one, and a dash for none.")


RANKS_ALONE = Faces("ranks", tuple(map(Card, RANKS)), parse_card, "A, 2 to 10, J, Q or K", ("K", "9", "3"))
WITH_SUITS = Faces(
    "suits",
    DECK,
    partial(parse_card, suits=True),
    "A, 2 to 10, J, Q or K and then S, H, D or C, such as KH or 10S",
    ("KH", "9S", "3D"),
)
DICE = Faces(
    "dice",
    _DICE,
    parse_die,
    "1 to 6 for each die",
    ("3", "5", "6"),
    nouns=("die", "dice"),
    verbs=("roll", "rolls", "rolled", "rolled", "rolling", "roll", "rolls", "rolled"),
    showpieces=("6", "5"),
)
STAMPS = Faces(
    "stamps",
    (STAMP,),
    parse_stamp,
    "X for a stamp",
    ("X", "X", "X"),
    nouns=("stamp", "stamps"),
    verbs=("stamp", "stamps", "stamped", "stamped", "stamping", "stamp", "stamps", "stamped"),
)


def playing_cards(*, suits: bool) -> Faces:
    return WITH_SUITS if suits else RANKS_ALONE

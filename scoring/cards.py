"""Playing cards, and the ways that people write them."""

import re
from typing import NamedTuple

from scoring.errors import BadInput, quoted

ACE = 1
RANKS = dict(enumerate(["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"], start=1))
_WORDS = "ace two three four five six seven eight nine ten jack queen king"
RANK_NAMES = dict(enumerate(_WORDS.split(), start=1))
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_SUIT_SIGNS = {"S": "♠♤", "H": "♥♡", "D": "♦♢", "C": "♣♧"}


class Card(NamedTuple):
    rank: int  # 1 is the ace, 13 the king
    suit: str = ""  # empty where suits don't matter

    def __str__(self) -> str:
        return RANKS[self.rank] + self.suit

    @property
    def name(self) -> str:
        rank = RANK_NAMES[self.rank]
        return f"{rank} of {SUIT_NAMES[self.suit]}" if self.suit else rank

    @property
    def height(self) -> int:
        """The rank with aces high."""
        return 14 if self.rank == ACE else self.rank


DECK = tuple(Card(rank, suit) for suit in SUIT_NAMES for rank in RANKS)

# Cards by the text that `str` gives them, which is how they are stored.
STORED = {str(card): card for card in (*DECK, *map(Card, RANKS))}


def _spellings() -> dict[str, Card]:
    ranks = {word.lower(): rank for rank in RANKS for word in (RANKS[rank], RANK_NAMES[rank], f"{rank:02}")}
    ranks = {word: rank for word, rank in ranks.items() if word not in ("11", "12", "13")}
    ranks |= {"1": ACE, "t": 10}
    spellings = {word: Card(rank) for word, rank in ranks.items()}
    for suit, name in SUIT_NAMES.items():
        for word, rank in ranks.items():
            for mark in (suit.lower(), name, name[:-1], *_SUIT_SIGNS[suit]):
                spellings[word + mark] = Card(rank, suit)
            for sign in _SUIT_SIGNS[suit]:
                spellings[sign + word] = Card(rank, suit)
    return spellings


_SPELLINGS = _spellings()
# Phones put a variation selector after a suit sign, and spreadsheets write 7 as 7.0.
_NOISE = re.compile(r"\bof\b|[\ufe0e\ufe0f]|(?<=\d)[.,]0+$|(?<!\d)\s+|\s+(?!\d)")


def parse_card(text: str, *, suits: bool = False) -> Card:
    """Read `K`, `king`, `KH`, `K♥` or `king of hearts`. Without suits, `0` is a ten or a face card."""
    word = _NOISE.sub("", text.strip().lower())
    card = Card(10) if word == "0" and not suits else _SPELLINGS.get(word)
    if card is None:
        way_out = "A, 2 to 10, J, Q or K" + (" and a suit, such as KH or 10S" if suits else "")
        raise BadInput(f"{quoted(text)} is not a card. Write {way_out}.")
    if suits and not card.suit:
        raise BadInput(f"{quoted(text)} has no suit. Add S, H, D or C, as in {card}H.")
    return card if suits else Card(card.rank)

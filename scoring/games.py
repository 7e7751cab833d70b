"""A game says how a hand is valued and named. Ranking, tie-breaks and prizes are the same for all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from scoring import baccarat, poker
from scoring.cards import Card

Value = tuple[int, ...]  # the higher value wins


@dataclass(frozen=True)
class Game:
    key: str
    title: str
    value: Callable[[Sequence[Card]], Value]
    name: Callable[[Value], int | str]
    spell_out: Callable[[Sequence[Card]], str]
    hand_size: int  # the fewest cards that make a hand, and the cards in a new hand for a tie
    suits: bool
    house_rules: bool  # whether clubs choose how repeats, missed stops, ties and extra cards go


BACCARAT = Game(
    key="baccarat",
    title="Baccarat rally",
    value=lambda cards: (baccarat.total(cards),),
    name=lambda value: value[0],
    spell_out=baccarat.spell_out,
    hand_size=2,
    suits=False,
    house_rules=False,
)

POKER = Game(
    key="poker",
    title="Poker run",
    value=poker.strength,
    name=poker.name,
    spell_out=poker.spell_out,
    hand_size=5,
    suits=True,
    house_rules=True,
)

GAMES = {game.key: game for game in (BACCARAT, POKER)}

# Not a rally's game: how one-card tie-break hands are valued.
HIGH_CARD = Game(
    key="high_card",
    title="High card",
    value=lambda cards: (cards[0].height,),
    name=lambda value: Card(1 if value[0] == 14 else value[0]).name,
    spell_out=lambda cards: cards[0].name,
    hand_size=1,
    suits=True,
    house_rules=False,
)

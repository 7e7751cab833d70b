"""A game says how a hand is valued and named. Ranking, tie-breaks and prizes are the same for all."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from scoring import baccarat, poker
from scoring.cards import Card
from scoring.choices import Extra, FiveOfAKind, Missed, Repeats, Ties, Wins
from scoring.faces import DICE, Faces, playing_cards

Value = tuple[int, ...]  # the higher value wins
Choices = Mapping[str, Sequence[str]]  # by the setting's name, with the usual choice first

HOUSE_RULES: Choices = {
    "repeats": tuple(Repeats),
    "missed": tuple(Missed),
    "ties": tuple(Ties),
    "extra": tuple(Extra),
}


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
    own_faces: Faces | None = None  # if it isn't played with cards
    own_choices: Choices | None = field(default=None, compare=False)  # in place of those four
    variants: Mapping[str, "Game"] = field(default_factory=dict, compare=False)  # by the choice that makes it
    usual_stops: tuple[int, ...] = ()  # if not one card at each of `hand_size` checkpoints
    most_cards: int = 20  # in a hand
    ties_like_last_stop: bool = False  # a tie-break hand has as many as the last checkpoint gives
    in_full: Callable[[Value, Sequence[Value]], str] | None = None  # if one name covers several values
    best_cards: Callable[[Sequence[Card]], list[Card]] | None = None  # if only some count, or order helps

    @cached_property
    def faces(self) -> Faces:
        return self.own_faces or playing_cards(suits=self.suits)

    @property
    def choices(self) -> Choices:
        """The house rules that a club is offered."""
        return self.own_choices or (HOUSE_RULES if self.house_rules else {})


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


def _poker(order: poker.Order) -> Game:
    return Game(
        key="poker",
        title="Poker run",
        value=partial(poker.strength, order=order),
        name=partial(poker.name, order=order),
        spell_out=partial(poker.spell_out, order=order),
        hand_size=5,
        suits=True,
        house_rules=True,
        own_choices={**HOUSE_RULES, "five_of_a_kind": tuple(FiveOfAKind)},
        in_full=partial(poker.in_full, order=order),
        best_cards=partial(poker.best_five, order=order),
    )


POKER = replace(
    _poker(poker.USUAL_ORDER), variants={choice: _poker(order) for choice, order in poker.ORDERS.items()}
)


def _pips(dice: Sequence[Card]) -> int:
    return sum(die.rank for die in dice)


def _dice(direction: int) -> Game:
    return Game(
        key="dice",
        title="Dice run",
        value=lambda dice: (direction * _pips(dice),),
        name=lambda value: abs(value[0]),
        spell_out=lambda dice: f"a total of {_pips(dice)}",
        hand_size=1,
        suits=False,
        house_rules=True,
        own_faces=DICE,
        own_choices={
            "wins": tuple(Wins),
            "missed": (Missed.FINISH, Missed.OUT),
            "ties": (Ties.NEW_HAND, Ties.SPLIT),
        },
        usual_stops=(5,) * 5,
        most_cards=140,
        ties_like_last_stop=True,
    )


DICE_RUN = replace(_dice(1), variants={Wins.LOW: _dice(-1)})

GAMES = {game.key: game for game in (BACCARAT, POKER, DICE_RUN)}


def _rank_of(value: Value) -> str:
    return Card(1 if value[0] == 14 else value[0]).name


# Not a rally's game: how one-card tie-break hands are valued.
HIGH_CARD = Game(
    key="high_card",
    title="High card",
    value=lambda cards: (cards[0].height,),
    name=_rank_of,
    spell_out=lambda cards: cards[0].name,
    hand_size=1,
    suits=True,
    house_rules=False,
    in_full=lambda value, _: f"{'an' if value[0] in (8, 14) else 'a'} {_rank_of(value)}",
)

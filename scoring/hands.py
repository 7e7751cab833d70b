"""From the cards that were drawn to the hand that plays: gaps, redrawn repeats and bought cards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, cast

from scoring.cards import Card
from scoring.games import Game, Value
from scoring.rules import EXTRA, REDRAW, Extra, Missed, Repeats, Rules


class Gap(Enum):
    TO_DRAW = "?"
    NEVER = "-"

    def __str__(self) -> str:
        return self.value


_GAPS = frozenset(Gap)
Cell = Card | Gap
Spot = tuple[int, int]  # a stop, and a position among its cards


class Bought(NamedTuple):
    """An extra card. For a swap, it takes the place of that card, from 1."""

    card: Cell
    swapped: int | None = None


@dataclass(slots=True)
class Hand:
    """One hand as it was drawn."""

    number: int
    cards: Sequence[Cell]
    redraws: Sequence[Cell] = ()  # drawn at the finish, in order, in place of repeated cards
    extra: Cell | None = None  # None unless an extra card was bought
    swapped: int | None = None  # which card, from 1, was given up for the extra one
    further: Sequence[Bought] = ()  # the extra cards after the first

    @property
    def bought(self) -> list[Bought]:
        return [] if self.extra is None else [Bought(self.extra, self.swapped), *self.further]

    def buy(self, card: Cell, swapped: int | None) -> None:
        if self.extra is None:
            self.extra, self.swapped = card, swapped
        else:
            self.further = [*self.further, Bought(card, swapped)]


@dataclass(slots=True, eq=False)
class Entry:
    """One player, with everything that they drew."""

    name: str
    hands: Sequence[Hand]
    code: str = ""
    tie_breaks: Mapping[int, Sequence[Hand]] = field(default_factory=dict)
    out: str = ""  # why they aren't ranked: "absent" or "late"
    lots: frozenset[str] = frozenset()  # the keys of the prizes whose lot they won
    awarded: frozenset[str] = frozenset()  # and of those that are theirs whatever else happens


@dataclass(slots=True)
class Played:
    """One hand as it counts."""

    number: int
    game: Game
    cells: Sequence[Cell]
    owed: Sequence[Spot]  # what must still be drawn
    set_aside: Sequence[Card]  # repeats and swapped cards
    value: Value | None  # None while the hand isn't ranked
    giving_up: Card | None = None  # for a swap whose new card is still to draw
    rivals: Sequence[Value] = field(default=(), compare=False, repr=False)  # what it is ranked among, sorted

    @property
    def cards(self) -> list[Card]:
        return [cell for cell in self.cells if isinstance(cell, Card)]

    @property
    def name(self) -> int | str | None:
        return None if self.value is None else self.game.name(self.value)

    @property
    def spelled_out(self) -> str:
        return "" if self.value is None else self.game.spell_out(self.cards)

    @property
    def called(self) -> int | str | None:
        """What tells it from its rivals: a total, or the hand in full. So it gives some of them away."""
        return self.game.in_full(self.value, self.rivals) if self.value and self.game.in_full else self.name

    @property
    def so_far(self) -> str:
        """What its own cards make, however few they are."""
        game, cards = self.game, self.cards
        if not cards:
            return ""
        value = self.value or game.value(cards)
        if game.in_full:
            return game.in_full(value, ())
        return game.spell_out(cards) if len(cards) > 1 else f"counts {game.name(value)}"

    @property
    def short(self) -> bool:
        return Gap.NEVER in self.cells


def play(hand: Hand, rules: Rules, *, tie_break: bool = False) -> Played:
    game = rules.tie_break_game if tie_break else rules.road_game
    different = set(hand.cards)
    plain = len(different) == len(hand.cards) or rules.repeats == Repeats.STAND
    if plain and hand.extra is None and different.isdisjoint(_GAPS):  # as nearly every hand ends up
        return Played(hand.number, game, hand.cards, (), (), game.value(cast("Sequence[Card]", hand.cards)))

    spots = rules.tie_break_spots if tie_break else rules.road_spots
    cells = list(hand.cards)
    owed = [spot for spot, cell in zip(spots, cells, strict=True) if cell is Gap.TO_DRAW]
    set_aside: list[Card] = []
    redraws = _redraws(hand, owed)

    if rules.repeats == Repeats.REDRAW:
        _redraw_repeats(cells, redraws, set_aside)
    giving_up = None
    for position, (card, swapped) in enumerate(hand.bought if rules.extra != Extra.NONE else (), start=1):
        place = swapped - 1 if rules.extra == Extra.SWAP and swapped else len(cells)
        old = [cell for cell in cells[place : place + 1] if isinstance(cell, Card)]
        if card is Gap.TO_DRAW:
            owed.append((EXTRA, position))
            giving_up = giving_up or next(iter(old), None)
        elif isinstance(card, Card):
            set_aside += old
            if rules.repeats == Repeats.REDRAW:
                card = _unlike({*cells[:place], *cells[place + 1 :]}, card, redraws, set_aside)
            if not (card is Gap.NEVER and rules.extra == Extra.ADD):  # which leaves the hand as it was
                cells[place : place + 1] = [card]

    cards = [cell for cell in cells if isinstance(cell, Card)]
    plays_short = bool(cards) and rules.missed == Missed.SHORT and Gap.TO_DRAW not in cells
    value = game.value(cards) if len(cards) == len(cells) or plays_short else None
    return Played(hand.number, game, cells, owed, set_aside, value, giving_up)


def _redraws(hand: Hand, owed: list[Spot]) -> Iterator[Cell]:
    """The redrawn cards in order. Asking for one that isn't drawn yet makes it owed."""
    position = 0
    while True:
        cell = hand.redraws[position] if position < len(hand.redraws) else Gap.TO_DRAW
        if cell is Gap.NEVER:
            break
        position += 1
        if cell is Gap.TO_DRAW:
            owed.append((REDRAW, position))
        yield cell
    while True:
        yield Gap.NEVER


def _redraw_repeats(cells: list[Cell], redraws: Iterator[Cell], set_aside: list[Card]) -> None:
    held = set(cells)
    if len(held) == len(cells):
        return
    seen: set[Cell] = set()
    for index, cell in enumerate(cells):
        if cell in seen:
            cells[index] = cell = _unlike(held, cell, redraws, set_aside)
            held.add(cell)
        seen.add(cell)


def _unlike(held: set[Cell], cell: Cell, redraws: Iterator[Cell], set_aside: list[Card]) -> Cell:
    while isinstance(cell, Card) and cell in held:
        set_aside.append(cell)
        cell = next(redraws)
    return cell

"""Everything that decides a result, apart from the cards."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from scoring.games import BACCARAT, HIGH_CARD, Game

MAX_PLAYERS = 10_000
MAX_CHECKPOINTS = 10
MAX_CARDS_AT_A_STOP = 7
MAX_HANDS = 20

# A card belongs to a stop: a checkpoint's number, or one of these at the finish.
TIE_BREAK, EXTRA, REDRAW = 0, -1, -2


class Repeats(StrEnum):
    REDRAW = "redraw"
    STAND = "stand"


class Missed(StrEnum):
    FINISH = "finish"
    OUT = "out"
    SHORT = "short"


class Ties(StrEnum):
    HIGH_CARD = "high_card"
    NEW_HAND = "new_hand"
    SPLIT = "split"


class Extra(StrEnum):
    NONE = "none"
    ADD = "add"
    SWAP = "swap"


class PrizeKind(StrEnum):
    PLACE = "place"
    WORST = "worst"
    DOOR = "door"


@dataclass(frozen=True)
class Prize:
    kind: PrizeKind = PrizeKind.PLACE
    place: int = 1  # for a door prize, its number
    amount: int = 0  # in minor units
    share: int = 0  # percent of the pot
    goods: str = ""
    min_players: int = 0
    min_hands: int = 0
    sponsor: str = ""  # who gives it, if the club doesn't. It decides nothing, so no rules file has it

    def unlocked(self, players: int, hands: int) -> bool:
        return players >= self.min_players and hands >= self.min_hands

    @property
    def title(self) -> str:
        if self.kind == PrizeKind.PLACE:
            return f"{ordinal(self.place)} place"
        return "Worst hand" if self.kind == PrizeKind.WORST else f"Door prize {self.place}"


@dataclass(frozen=True)
class Rules:
    game: Game = BACCARAT
    cards_per_stop: tuple[int, ...] = (1, 1)
    max_hands: int = 5
    repeats: Repeats = Repeats.STAND
    missed: Missed = Missed.FINISH
    ties: Ties = Ties.NEW_HAND
    extra: Extra = Extra.NONE
    prizes: tuple[Prize, ...] = (Prize(place=1, amount=2000), Prize(place=2, amount=1000))
    currency: str = "USD"
    pot: int = 0

    @cached_property
    def road_spots(self) -> tuple[tuple[int, int], ...]:
        """The stop of each card in a hand, and its position among that stop's cards."""
        stops = enumerate(self.cards_per_stop, start=1)
        return tuple((stop, position) for stop, cards in stops for position in range(1, cards + 1))

    @cached_property
    def tie_break_game(self) -> Game:
        return HIGH_CARD if self.ties == Ties.HIGH_CARD else self.game

    @cached_property
    def tie_break_spots(self) -> tuple[tuple[int, int], ...]:
        cards = min(self.tie_break_game.hand_size, len(self.road_spots))
        return tuple((TIE_BREAK, position) for position in range(1, cards + 1))


def preset(game: Game) -> Rules:
    """The rules that a new rally of this game starts from."""
    if not game.house_rules:
        return Rules(game, cards_per_stop=(1,) * game.hand_size)
    return Rules(game, cards_per_stop=(1,) * game.hand_size, repeats=Repeats.REDRAW, ties=Ties.HIGH_CARD)


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"

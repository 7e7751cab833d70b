"""Everything that decides a result, apart from the cards."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from scoring.choices import Extra as Extra  # programs find these four here
from scoring.choices import FiveOfAKind, Wins
from scoring.choices import Missed as Missed
from scoring.choices import Repeats as Repeats
from scoring.choices import Ties as Ties
from scoring.games import BACCARAT, HIGH_CARD, HOUSE_RULES, Game

MAX_PLAYERS = 10_000
MAX_CHECKPOINTS = 20
MAX_CARDS_AT_A_STOP = 7
MAX_HANDS = 20
MAX_EXTRA_CARDS = 5

# A card belongs to a stop: a checkpoint's number, or one of these at the finish.
TIE_BREAK, EXTRA, REDRAW = 0, -1, -2


class PrizeKind(StrEnum):
    PLACE = "place"
    WORST = "worst"
    DOOR = "door"
    JUDGED = "judged"


NUMBERED = (PrizeKind.DOOR, PrizeKind.JUDGED)  # their `place` is only a number that tells them apart


@dataclass(frozen=True)
class Prize:
    kind: PrizeKind = PrizeKind.PLACE
    place: int = 1
    amount: int = 0  # in minor units
    share: int = 0  # percent of the pot
    goods: str = ""
    min_players: int = 0
    min_hands: int = 0
    sponsor: str = ""  # who gives it, if the club doesn't. It decides nothing, so no rules file has it
    name: str = ""  # of a judges' award, such as Best of Show

    def unlocked(self, players: int, hands: int) -> bool:
        return players >= self.min_players and hands >= self.min_hands

    @property
    def title(self) -> str:
        return self.name or self.key

    @property
    def key(self) -> str:
        """What a check sheet calls it. It is made of the kind and the number, so renaming changes nothing."""
        if self.kind == PrizeKind.PLACE:
            return f"{ordinal(self.place)} place"
        if self.kind == PrizeKind.WORST:
            return "Worst hand"
        return f"{'Door prize' if self.kind == PrizeKind.DOOR else 'Award'} {self.place}"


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
    extra_cards: int = 1  # the most for one hand
    five_of_a_kind: FiveOfAKind = FiveOfAKind.BEST
    wins: Wins = Wins.HIGH

    @cached_property
    def road_spots(self) -> tuple[tuple[int, int], ...]:
        """The stop of each card in a hand, and its position among that stop's cards."""
        stops = enumerate(self.cards_per_stop, start=1)
        return tuple((stop, position) for stop, cards in stops for position in range(1, cards + 1))

    @cached_property
    def road_game(self) -> Game:
        """The game as this club values it."""
        variants = self.game.variants
        return variants.get(self.five_of_a_kind) or variants.get(self.wins) or self.game

    @cached_property
    def tie_break_game(self) -> Game:
        return HIGH_CARD if self.ties == Ties.HIGH_CARD else self.road_game

    @cached_property
    def tie_break_spots(self) -> tuple[tuple[int, int], ...]:
        game = self.tie_break_game
        cards = self.cards_per_stop[-1] if game.ties_like_last_stop else game.hand_size
        return tuple((TIE_BREAK, position) for position in range(1, min(cards, len(self.road_spots)) + 1))

    def unplayable(self) -> str | None:
        """The first setting whose choice this game doesn't have."""
        usual, game = preset(self.game), self.game
        # Rules files may give any card game the house rules of poker.
        names = ("five_of_a_kind", "wins", *(HOUSE_RULES if game.own_choices else ()))
        allowed = ((name, game.choices.get(name, [getattr(usual, name)])) for name in names)
        return next((name for name, choices in allowed if getattr(self, name) not in choices), None)


def preset(game: Game) -> Rules:
    """The rules that a new rally of this game starts from."""
    usual: dict[str, Any] = {name: choices[0] for name, choices in game.choices.items()}
    return Rules(game, cards_per_stop=game.usual_stops or (1,) * game.hand_size, **usual)


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"

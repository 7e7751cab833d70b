"""One round of the game: who gets the next card, and who wins."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.baccarat import points, total
from scoring.cards import Card


class Side(StrEnum):
    PLAYER = "player"
    BANKER = "banker"
    TIE = "tie"


class BankerRule(StrEnum):
    CHART = "chart"
    SIMPLE = "simple"


OPENING = (Side.PLAYER, Side.BANKER, Side.PLAYER, Side.BANKER)
MOST_CARDS = 6
POINTS = range(10)

# By Banker's total: what Player's third card must count for Banker to draw.
_CHART = {
    0: POINTS,
    1: POINTS,
    2: POINTS,
    3: (0, 1, 2, 3, 4, 5, 6, 7, 9),
    4: (2, 3, 4, 5, 6, 7),
    5: (4, 5, 6, 7),
    6: (6, 7),
    7: (),
}


def is_natural(two_card_total: int) -> bool:
    return two_card_total >= 8


def player_draws(two_card_total: int) -> bool:
    return two_card_total <= 5


def banker_draws(rule: BankerRule, two_card_total: int, players_third: int | None) -> bool:
    """`players_third` is what that card counts, or None if Player stood."""
    if rule is BankerRule.SIMPLE:
        return two_card_total <= 6
    if players_third is None:
        return two_card_total <= 5
    return players_third in _CHART[two_card_total]


@dataclass(frozen=True)
class Coup:
    rule: BankerRule
    player: tuple[Card, ...] = ()
    banker: tuple[Card, ...] = ()

    def deal(self, *cards: Card) -> "Coup":
        """The coup after these cards, each gone to the side whose turn it was."""
        coup = self
        for card in cards:
            match coup.next_to_draw:
                case Side.PLAYER:
                    coup = Coup(coup.rule, (*coup.player, card), coup.banker)
                case Side.BANKER:
                    coup = Coup(coup.rule, coup.player, (*coup.banker, card))
                case _:
                    raise ValueError("The coup is over.")
        return coup

    @property
    def dealt(self) -> int:
        return len(self.player) + len(self.banker)

    @property
    def opening_totals(self) -> tuple[int, int]:
        return total(self.player[:2]), total(self.banker[:2])

    @property
    def players_third(self) -> int | None:
        return points(self.player[2]) if len(self.player) == 3 else None

    @property
    def next_to_draw(self) -> Side | None:
        if self.dealt < len(OPENING):
            return OPENING[self.dealt]
        player, banker = self.opening_totals
        if is_natural(player) or is_natural(banker) or len(self.banker) == 3:
            return None
        if len(self.player) == 2 and player_draws(player):
            return Side.PLAYER
        return Side.BANKER if banker_draws(self.rule, banker, self.players_third) else None

    @property
    def winner(self) -> Side | None:
        """None while a card is still to come."""
        if self.next_to_draw:
            return None
        player, banker = total(self.player), total(self.banker)
        return Side.TIE if player == banker else Side.PLAYER if player > banker else Side.BANKER

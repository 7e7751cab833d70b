"""Exact odds, by playing out every way that a fresh shoe can start."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import perm

from casino.engine.betting import Stakes, outcome_of
from casino.engine.chips import CHIP
from casino.engine.coup import MOST_CARDS, POINTS, BankerRule, Coup, Side
from casino.engine.shoe import FULL_SHOE
from scoring.baccarat import points

_IN_SHOE = Counter(map(points, FULL_SHOE))
_WORTH = {points(card): card for card in FULL_SHOE}  # one card stands for all that count the same

Ending = tuple[tuple[int, ...], Side]  # what the third cards count, and who wins


@dataclass(frozen=True)
class Odds:
    wins: Mapping[Side, int]  # of all ordered six-card starts

    @property
    def starts(self) -> int:
        return sum(self.wins.values())

    def chance(self, winner: Side) -> Fraction:
        return Fraction(self.wins[winner], self.starts)

    def house_edge(self, bet: Side) -> Fraction:
        """The share of a stake that the house keeps in the long run, commission included."""
        outcomes = {winner: outcome_of(Stakes(**{bet.value: 1}), winner) for winner in Side}
        kept = sum((one.commission - one.won) * self.wins[winner] for winner, one in outcomes.items())
        return Fraction(kept, self.starts * CHIP)


@cache
def exact_odds(rule: BankerRule) -> Odds:
    wins = dict.fromkeys([Side.BANKER, Side.PLAYER, Side.TIE], 0)
    endings: dict[tuple[int, int], list[Ending]] = {}
    for player, banker in product(combinations_with_replacement(POINTS, 2), repeat=2):
        opening = (player[0], banker[0], player[1], banker[1])
        coup = Coup(rule).deal(*(_WORTH[value] for value in opening))
        if (totals := coup.opening_totals) not in endings:  # the rest of a coup depends on these alone
            endings[totals] = list(_endings(coup))
        # Each hand was listed in one order only, and two unlike cards come in two.
        orders = len(set(player)) * len(set(banker))
        for thirds, winner in endings[totals]:
            wins[winner] += orders * _starts_beginning(tuple(sorted(opening + thirds)))
    return Odds(wins)


def show_percent(share: Fraction) -> str:
    return f"{float(share):.4%}"


def _endings(coup: Coup, thirds: tuple[int, ...] = ()) -> Iterator[Ending]:
    if winner := coup.winner:
        yield thirds, winner
        return
    for value, card in _WORTH.items():
        yield from _endings(coup.deal(card), (*thirds, value))


@cache
def _starts_beginning(values: tuple[int, ...]) -> int:
    """How many starts begin with cards that count these values. Every order of them gives the same."""
    ways = perm(len(FULL_SHOE) - len(values), MOST_CARDS - len(values))
    for position, value in enumerate(values):
        ways *= _IN_SHOE[value] - values[:position].count(value)
    return ways

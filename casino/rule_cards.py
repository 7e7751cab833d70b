"""A Banker rule as the help page and the choice between the two show it."""

from typing import NamedTuple

from casino.engine.commentary import DRAWING_TOTALS, draws_against, draws_when_player_stood
from casino.engine.coup import BankerRule, Side
from casino.engine.odds import exact_odds, show_percent


class BetOdds(NamedTuple):
    side: Side
    chance: str
    house_edge: str


class RuleCard(NamedTuple):
    rule: BankerRule
    when_player_stood: str
    chart: list[tuple[int, str]]
    odds: list[BetOdds]


def rule_card(rule: BankerRule) -> RuleCard:
    odds = exact_odds(rule)
    return RuleCard(
        rule,
        draws_when_player_stood(rule),
        [(banker, draws_against(rule, banker)) for banker in DRAWING_TOTALS],
        [
            BetOdds(side, show_percent(odds.chance(side)), show_percent(odds.house_edge(side)))
            for side in Side
        ],
    )

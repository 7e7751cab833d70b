"""Print the casino table's exact odds."""

import argparse
import json

from casino.engine.coup import BankerRule
from casino.engine.odds import exact_odds, show_percent


def add_options(parser: argparse.ArgumentParser) -> None:
    rules = [rule.value for rule in BankerRule]
    parser.add_argument("--banker-rule", choices=rules, default=BankerRule.CHART, help="default: chart")
    parser.add_argument("--json", action="store_true", help="print the counts as JSON instead of a table")


def run(options: argparse.Namespace) -> None:
    odds = exact_odds(BankerRule(options.banker_rule))
    if options.json:
        print(json.dumps(odds.wins, indent=2))
        return
    print(f"Banker rule: {options.banker_rule}")
    print(f"Of all {odds.starts:,} ordered six-card starts of a fresh shoe:\n")
    print(f"{'Bet':<6}{'Wins':>23}{'Chance':>10}{'House edge':>12}")
    for side, wins in odds.wins.items():
        chance, edge = show_percent(odds.chance(side)), show_percent(odds.house_edge(side))
        print(f"{side.title():<6}{wins:>23,}{chance:>10}{edge:>12}")

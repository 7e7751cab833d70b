"""Score a check sheet typed into a spreadsheet."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from cardrally.commands.options import add_table_options, read_file
from scoring.errors import BadInput
from scoring.games import GAMES
from scoring.rules import Repeats, Rules, preset


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", choices=GAMES, help="default: baccarat")
    parser.add_argument("--rules", metavar="FILE", type=Path, help="from `cardrally export --rules`")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    add_table_options(parser, "sheet")


def run(options: argparse.Namespace) -> None:
    # Every command loads this module, and `serve` would keep these in memory all day.
    from scoring.report import as_json, as_table
    from scoring.result import score
    from scoring.sheet_reader import read_entries
    from scoring.sheet_walk import Sheet

    data, rules = read_file(options.sheet), _rules(options)
    sheet = Sheet.open(data, encoding=options.encoding, worksheet=options.worksheet)
    result = score(*read_entries(sheet, rules, fit_rules=not options.rules))
    if options.json:
        print(json.dumps(as_json(result) | sheet.account.as_json(), indent=2))
    else:
        print(*sheet.account.as_lines(), "", as_table(result).rstrip(), sep="\n")


def _rules(options: argparse.Namespace) -> Rules:
    from scoring.rules_file import read_rules

    if not options.rules:
        # A typed sheet is the record of a day that is over, so there is nobody to redraw a repeat.
        return replace(preset(GAMES[options.game or "baccarat"]), repeats=Repeats.STAND)
    rules = read_rules(read_file(options.rules))
    if options.game not in (None, rules.game.key):
        raise BadInput(f"The rules file is for {rules.game.key}, not {options.game}. Leave out --game.")
    return rules

"""Score a check sheet typed into a spreadsheet."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from cardrally.commands.options import read_file
from scoring.errors import BadInput
from scoring.games import GAMES
from scoring.rules import Repeats, Rules, preset


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheet", metavar="SHEET", type=Path, help="a CSV file or an .xlsx workbook")
    parser.add_argument("--game", choices=GAMES, help="default: baccarat")
    parser.add_argument("--rules", metavar="FILE", type=Path, help="from `cardrally export --rules`")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")


def run(options: argparse.Namespace) -> None:
    # Every command loads this module, and `serve` would keep these in memory all day.
    from scoring.report import as_json, as_table
    from scoring.result import score
    from scoring.sheet_reader import read_sheet

    result = score(*read_sheet(read_file(options.sheet), _rules(options), fit_rules=not options.rules))
    print(json.dumps(as_json(result), indent=2) if options.json else as_table(result).rstrip())


def _rules(options: argparse.Namespace) -> Rules:
    from scoring.rules_file import read_rules

    if not options.rules:
        # A typed sheet is the record of a day that is over, so there is nobody to redraw a repeat.
        return replace(preset(GAMES[options.game or "baccarat"]), repeats=Repeats.STAND)
    rules = read_rules(read_file(options.rules))
    if options.game not in (None, rules.game.key):
        raise BadInput(f"The rules file is for {rules.game.key}, not {options.game}. Leave out --game.")
    return rules

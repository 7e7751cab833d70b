"""The check sheet and the rules, from which anyone can work the result out again."""

from collections.abc import Iterable, Sequence

from checkpoints.standings import standings_of
from rally.models import Rally
from scoring.rules_file import write_rules
from scoring.sheet_writer import sheet_rows
from scoring.spreadsheet import write_csv

CSV = "text/csv; charset=utf-8"


def csv_for_excel(rows: Iterable[Sequence[object]]) -> bytes:
    """Without the byte order mark, Excel garbles accents."""
    return write_csv(rows).encode("utf-8-sig")


def check_sheet_csv(rally: Rally) -> str:
    standings = standings_of(rally)
    return write_csv(sheet_rows(standings.entries, standings.result.rules))


def rules_json(rally: Rally) -> str:
    return write_rules(standings_of(rally).result.rules)

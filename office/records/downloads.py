"""Every file that an organizer can take away, by the name in its address."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from finish.exports import rules_json
from office.records import tables
from office.records.newsletter import results_text
from rally.models import Rally
from rally.roster.writing import roster_rows
from scoring.spreadsheet import write_csv

TABLES: dict[str, Callable[[Rally], Iterable[Sequence[object]]]] = {
    "Roster": roster_rows,
    "Draws": tables.draw_rows,
    "Payments": tables.payment_rows,
    "Results": tables.result_rows,
    "Check sheet": tables.check_sheet_rows,
    "Treasurer": tables.treasurer_rows,
}


class Download(NamedTuple):
    extension: str
    content_type: str
    make: Callable[[Rally], bytes]


def _workbook(rally: Rally) -> bytes:
    from office.records.workbook import write_workbook  # openpyxl is slow to load, and rarely needed

    return write_workbook({title: rows(rally) for title, rows in TABLES.items()})


def _csv(title: str) -> Download:
    # Without the byte order mark, Excel garbles accents.
    return Download(
        "csv", "text/csv; charset=utf-8", lambda rally: write_csv(TABLES[title](rally)).encode("utf-8-sig")
    )


DOWNLOADS = {
    "workbook": Download(
        "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _workbook
    ),
    **{title.lower().replace(" ", "-"): _csv(title) for title in TABLES},
    "rules": Download("json", "application/json", lambda rally: rules_json(rally).encode()),
    "newsletter": Download("txt", "text/plain; charset=utf-8", lambda rally: results_text(rally).encode()),
}

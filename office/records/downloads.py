"""Every file that an organizer can take away, by the name in its address."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from finish.exports import CSV, csv_for_excel, rules_json
from office.records import tables
from office.records.newsletter import results_text
from rally.models import Rally
from rally.roster.writing import roster_rows
from rally.words import speaking, words_for


class Table(NamedTuple):
    title: str  # of its worksheet
    rows: Callable[[Rally], Iterable[Sequence[object]]]

    def as_csv(self, rally: Rally) -> bytes:
        with speaking(words_for()):  # every event's tables read alike, for the programs that take them
            return csv_for_excel(self.rows(rally))


class Download(NamedTuple):
    extension: str
    content_type: str
    make: Callable[[Rally], bytes]


TABLES = {
    "roster": Table("Roster", roster_rows),
    "draws": Table("Draws", tables.draw_rows),
    "payments": Table("Payments", tables.payment_rows),
    "results": Table("Results", tables.result_rows),
    "check-sheet": Table("Check sheet", tables.check_sheet_rows),
    "treasurer": Table("Treasurer", tables.treasurer_rows),
    "charges": Table("Charges", tables.charge_rows),
}
OF_ITEMS = {
    "order": Table("Order", tables.order_rows),
}


def tables_of(rally: Rally) -> dict[str, Table]:
    return TABLES | OF_ITEMS if rally.has_items else TABLES


def _workbook(rally: Rally) -> bytes:
    from office.records.workbook import write_workbook  # XlsxWriter is slow to load, and rarely needed

    with speaking(words_for()):
        return write_workbook({table.title: table.rows(rally) for table in tables_of(rally).values()})


DOWNLOADS = {
    "workbook": Download(
        "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _workbook
    ),
    **{name: Download("csv", CSV, table.as_csv) for name, table in (TABLES | OF_ITEMS).items()},
    "rules": Download("json", "application/json", lambda rally: rules_json(rally).encode()),
    "newsletter": Download("txt", "text/plain; charset=utf-8", lambda rally: results_text(rally).encode()),
}

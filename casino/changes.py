"""Every write to a table happens inside `at_table`, which owns the lock, the transaction and the version.

A write's `seen` is the version that the tap's page showed. Without it, the write acts on things as they are.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from casino.models import Seat, Table
from rally.changes import Refused, writing


@contextmanager
def at_table(table: Table) -> Iterator[None]:
    """Locks the table, reads it afresh, and saves it at the end."""
    with writing():
        table.refresh_from_db(from_queryset=Table.objects.select_for_update(no_key=True))
        yield
        table.version += 1
        table.save()


@contextmanager
def at_seat(seat: Seat) -> Iterator[Table]:
    """The same, with the seat read afresh and saved too."""
    with at_table(seat.table):
        seat.refresh_from_db(fields=Seat.CHANGING)
        yield seat.table
        seat.save(update_fields=Seat.CHANGING)


def require_as_seen(row: Table | Seat, seen: int | None) -> None:
    if seen is not None and seen < row.changed_in:
        what = "the table" if isinstance(row, Table) else f"{row.name}’s seat"
        raise Refused(
            f"That tap changed nothing: it was a repeat, or {what} had changed since the page showed it. "
            "Check, and tap again if you need to."
        )


def change_as_seen(row: Table | Seat, seen: int | None) -> None:
    """Refuses a tap that didn't see the row's last change, and makes this write its last change."""
    require_as_seen(row, seen)
    mark_changed(row if isinstance(row, Table) else row.table, row)


def mark_changed(table: Table, row: Table | Seat) -> None:
    row.changed_in = table.version + 1  # `at_table` raises the version as the write ends


def require_open(table: Table) -> None:
    if table.closed:
        raise Refused("This table has closed. The croupier can open it again.")


def require_shoe(table: Table) -> None:
    require_open(table)
    if table.shoe_over:
        raise Refused("This shoe is over. Play goes on when the croupier starts a new one.")


def require_between_coups(table: Table) -> None:
    if table.coup_in_play():
        raise Refused("A coup is being played. Try again when it is over.")

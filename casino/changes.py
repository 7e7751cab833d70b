"""Every write to a table happens inside `at_table`, which owns the lock, the transaction and the version."""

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
    """The same, with the seat read afresh too."""
    with at_table(seat.table):
        seat.refresh_from_db(fields=["number", "chips", "owed", "borrowed"])
        yield seat.table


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

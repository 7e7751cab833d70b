"""Opening and closing a table, and changing its shoe."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID, uuid5

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.forms import model_to_dict

from casino.bank import square_up
from casino.changes import at_table, change_as_seen, require_between_coups, require_open
from casino.models import Table
from rally.changes import Refused, writing
from rally.models import Rally, Role


def rallies_of(user: User) -> QuerySet[Rally]:
    return Rally.objects.filter(members__user=user, members__role=Role.ORGANIZER)


def tables_of(user: User) -> QuerySet[Table]:
    """A rally's table is run by its organizers, and any other by whoever opened it."""
    return Table.objects.filter(Q(rally__in=rallies_of(user)) | Q(rally=None, opened_by=user))


def open_table(user: User, settings: Mapping[str, Any], *, once: UUID | None = None) -> Table:
    table = Table(opened_by=user, **settings)
    if table.least > table.most:
        raise Refused(f"The smallest bet, {table.least:,}, is above the largest. Change one of them.")
    if table.least > table.starting_chips:
        raise Refused(
            f"Nobody could bet {table.least:,}. Give more starting chips, or lower the smallest bet."
        )
    with writing():
        if once:
            # A form that was gone back to and edited is for another table.
            key = uuid5(once, repr(sorted(model_to_dict(table, fields=list(settings)).items())))
            return Table.objects.get_or_create(opened_by=user, once=key, defaults=settings)[0]
        table.save()
    return table


def close_table(table: Table, *, seen: int | None = None) -> None:
    with at_table(table):
        change_as_seen(table, seen)
        require_between_coups(table)
        square_up(table)
        table.closed = True


def reopen_table(table: Table, *, seen: int | None = None) -> None:
    with at_table(table):
        change_as_seen(table, seen)
        table.closed = False


def end_shoe(table: Table, shoe: int, *, seen: int | None = None) -> None:
    """Before its time, as when real cards have run out or been dropped."""
    with at_table(table):
        change_as_seen(table, seen)
        if shoe == table.shoe:
            require_between_coups(table)
            square_up(table)
            table.shoe_over = True


def start_shoe(table: Table, *, seen: int | None = None) -> None:
    with at_table(table):
        change_as_seen(table, seen)
        require_open(table)
        if table.shoe_over:
            require_between_coups(table)  # its last coup is being corrected
            table.shoe, table.shoe_over = table.shoe + 1, False

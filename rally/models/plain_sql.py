"""The statements on this app's tables that run for every request of draws, and for every poll.

The ORM takes several times as long to write one of them as the database takes to run it, mostly under
the rally's lock. docs/performance.md has the figures. Nothing else should come here.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model

from rally.models import Pass, Player, Rally, Role
from rally.models.log import EVERY_CAR

T = TypeVar("T")
Statement = tuple[str, Sequence[Any]]
_IN_ONE_TRIP = 5  # statements
AT_ONCE = 1_000  # rows or values in one statement; SQLite takes 32,766 parameters


def pass_and_epoch(token: str) -> tuple[Pass, str] | None:
    """A monitor's or a dealer's pass, and the installation's epoch."""
    statement = """SELECT *, (SELECT epoch FROM rally_installation) AS epoch
        FROM rally_pass WHERE token = %s AND role IN (%s, %s)"""
    found = Pass.objects.raw(statement, [token, Role.MONITOR, Role.DEALER])
    return next(((holder, holder.epoch) for holder in found), None)  # type: ignore[attr-defined]


def rally_at(slug: str) -> Rally | None:
    return next(iter(Rally.objects.raw("SELECT * FROM rally_rally WHERE slug = %s", [slug])), None)


def news_at(slug: str, car: int) -> tuple[Rally | None, str]:
    """As much of the rally as a ticket's poll needs, and the latest log entry that is news for this car."""
    fields = ["id", "stage", "tie_break_open", "ticket_key", "version"]
    latest = "(SELECT max(id) FROM rally_logentry WHERE rally_id = rally_rally.id AND news_for = %s)"
    statement = f"SELECT {','.join(fields)}, {latest}, {latest} FROM rally_rally WHERE slug = %s"
    for *values, own, everyones in run(statement, [car, EVERY_CAR, slug]):
        return Rally.from_db(DEFAULT_DB_ALIAS, fields, values), str(max(own or 0, everyones or 0))
    return None, ""


def unread_rally(pk: int) -> Rally:
    """Every field but its id is deferred."""
    return Rally.from_db(DEFAULT_DB_ALIAS, ["id"], [pk])


def lock_and_read(rally: Rally) -> None:
    lock = "FOR NO KEY UPDATE" if connection.vendor == "postgresql" else ""  # SQLite locked at BEGIN
    if not (found := list(Rally.objects.raw(f"SELECT * FROM rally_rally WHERE id = %s {lock}", [rally.pk]))):
        raise Rally.DoesNotExist
    for field in Rally._meta.concrete_fields:
        setattr(rally, field.attname, getattr(found[0], field.attname))


def raise_version(pk: int, now: datetime, *, after: Iterable[Statement]) -> int:
    """Counted in the database, since a write inside this one may have held another copy of the rally."""
    update = "UPDATE rally_rally SET version = version + 1, changed_at = %s WHERE id = %s RETURNING version"
    return int(run_together([*after, (update, [*stored(Rally, "changed_at", [now]), pk])])[0][0])


def players_with(rally: Rally, codes: Collection[str]) -> Iterator[Player]:
    for some in in_parts(list(codes)):
        statement = f"SELECT * FROM rally_player WHERE rally_id = %s AND code IN {marks(some)}"
        yield from Player.objects.raw(statement, [rally.pk, *some])


def noting_cards(cars: Collection[int]) -> Iterator[Statement]:
    """A card is proof that its car turned up and drove off."""
    for some in in_parts(list(cars)):
        update = f"""UPDATE rally_car SET arrived = TRUE, has_left = TRUE, has_cards = TRUE,
                arrived_by_card = arrived_by_card OR NOT arrived, left_by_card = left_by_card OR NOT has_left
            WHERE id IN {marks(some)} AND NOT (arrived AND has_left AND has_cards)"""
        yield update, some


def inserting(rows: Sequence[Model], ending: str = "") -> Iterator[Statement]:
    """As `bulk_create`, which on SQLite would also take a statement for every 47 draws."""
    database = connections[DEFAULT_DB_ALIAS]
    for some in in_parts(rows):
        fields = [field for field in some[0]._meta.concrete_fields if not field.primary_key]
        names = ",".join(f'"{field.attname}"' for field in fields)
        values = [
            value if isinstance(value, str | int | None) else field.get_db_prep_save(value, database)
            for row in some
            for field in fields
            for value in [getattr(row, field.attname)]
        ]
        into = f"{some[0]._meta.db_table} ({names}) VALUES {','.join([marks(fields)] * len(some))}"
        yield f"INSERT INTO {into} {ending}", values


def insert(rows: Sequence[Model]) -> None:
    """The rows get their ids."""
    ids = sorted(pk for statement in inserting(rows, "RETURNING id") for (pk,) in run(*statement))
    for row, pk in zip(rows, ids, strict=True):
        row.pk = pk


def run(statement: str, values: Sequence[Any]) -> list[tuple[Any, ...]]:
    return run_together([(statement, values)])


def run_together(statements: Sequence[Statement]) -> list[tuple[Any, ...]]:
    """Gives the last one's rows. PostgreSQL gets several in one round trip, since others wait meanwhile."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        if cursor.db.vendor == "sqlite":
            for statement in statements:
                cursor.execute(*statement)
            return list(cursor.fetchall())
        for start in range(0, len(statements), _IN_ONE_TRIP):
            texts, values = zip(*statements[start : start + _IN_ONE_TRIP], strict=True)
            cursor.execute(";".join(texts), list(chain(*values)))
        while cursor.nextset():
            pass
        return list(cursor.fetchall()) if cursor.rownumber is not None else []


def stored(model: type[Model], name: str, values: Collection[object]) -> list[object]:
    """Each database has its own way to write a UUID or a time."""
    field, database = model._meta.get_field(name), connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(value, database) for value in values]  # type: ignore[union-attr]


def marks(values: Collection[object]) -> str:
    """What follows `IN` or `VALUES`."""
    return f"({','.join(['%s'] * len(values)) or 'NULL'})"


def in_parts(values: Sequence[T]) -> Iterator[Sequence[T]]:
    return (values[start : start + AT_ONCE] for start in range(0, len(values), AT_ONCE))

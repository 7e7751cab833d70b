"""Plain SQL for the statements that run for every card and every poll.

The ORM takes several times longer to write such a statement than the database takes to run it.
Everything else uses the ORM.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
_AS_THEY_ARE = (str, int, type(None))
_ROWS_AT_ONCE = 1_000  # SQLite takes 32,766 parameters


def run(statement: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """The rows that it gives, if any."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall()) if cursor.description else []


def stored(model: type[Model], name: str, values: Collection[object]) -> list[object]:
    """A UUID or a time is written differently in each database."""
    field, connection = next(f for f in _fields(model) if f.name == name), connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(value, connection) for value in values]


def marks(values: Collection[object]) -> str:
    """What follows `IN` or `VALUES`."""
    return f"({','.join(['%s'] * len(values)) or 'NULL'})"


@cache
def columns(model: type[Model], alias: str) -> str:
    """What to select for `instance`. Keep the alias short: Django scans each statement with a slow regex."""
    return ",".join(f"{alias}.{field.column}" for field in _fields(model))


def instance(model: type[M], row: Sequence[object], start: int = 0) -> M:
    """Made as unpickling makes it, since a model's `__init__` is most of the cost of reading a row."""
    connection = connections[DEFAULT_DB_ALIAS]
    values = list(row[start : start + width(model)])
    for index, convert, column in _converters(model):
        values[index] = convert(values[index], column, connection)
    found = model.__new__(model)
    vars(found).update(zip(_names(model), values, strict=True), _state=ModelState())
    found._state.adding, found._state.db = False, DEFAULT_DB_ALIAS
    return found


def new(model: type[M], **values: object) -> M:
    """As `model(**values)`, for `insert`. Name a relation by its id, and give any default that is a call."""
    made = model.__new__(model)
    vars(made).update(_defaults(model), **values, _state=ModelState())
    return made


def width(model: type[Model]) -> int:
    return len(_fields(model))


def insert(objects: Sequence[Model]) -> None:
    """As `bulk_create`, for objects of one model."""
    connection = connections[DEFAULT_DB_ALIAS]
    for start in range(0, len(objects), _ROWS_AT_ONCE):
        batch = objects[start : start + _ROWS_AT_ONCE]
        fields = _fields(type(batch[0]))[1:]  # all but the id
        read = attrgetter(*_names(type(batch[0]))[1:])
        values = [
            value if isinstance(value, _AS_THEY_ARE) else field.get_db_prep_save(value, connection)
            for one in batch
            for field, value in zip(fields, read(one), strict=True)
        ]
        names, rows = (
            ", ".join(f'"{field.column}"' for field in fields),
            ", ".join([marks(fields)] * len(batch)),
        )
        ids = run(f"INSERT INTO {batch[0]._meta.db_table} ({names}) VALUES {rows} RETURNING id", values)
        for one, (pk,) in zip(batch, sorted(ids), strict=True):
            one.pk, one._state.adding, one._state.db = pk, False, DEFAULT_DB_ALIAS


@cache
def _fields(model: type[Model]) -> "Sequence[Field[Any, Any]]":
    return model._meta.concrete_fields


@cache
def _names(model: type[Model]) -> list[str]:
    return [field.attname for field in _fields(model)]


@cache
def _defaults(model: type[Model]) -> dict[str, object]:
    return {
        field.attname: field.get_default()
        for field in _fields(model)
        if not (field.has_default() and callable(field.default))
    }


@cache
def _converters(model: type[Model]) -> list[tuple[int, Callable[..., object], object]]:
    connection = connections[DEFAULT_DB_ALIAS]
    selected: list[Any] = [field.cached_col for field in _fields(model)]
    return [
        (index, convert, column)
        for index, column in enumerate(selected)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]

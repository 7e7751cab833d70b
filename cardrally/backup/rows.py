"""Copies every model's rows, with their ids, from one database to another of either kind."""

from django.apps import apps
from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

# Who is logged in, and who guessed wrong from which address, is no part of a club's records.
_PASSING = ("sessions", "axes", "rally.Attempt")


def passing_tables() -> set[str]:
    return {model._meta.db_table for model in _models() if _is_passing(model)}


def replace_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """All or nothing. Foreign keys are checked at the end, so the order of the tables doesn't matter."""
    models = _models()
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            if not _is_passing(model):
                _copy(model, source, target)
        target.check_constraints()
        # Last, because PostgreSQL doesn't roll a sequence back.
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _models() -> list[type[Model]]:
    return [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]


def _is_passing(model: type[Model]) -> bool:
    return model._meta.app_label in _PASSING or model._meta.label in _PASSING


def _copy(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Not `bulk_create`, which would set an `auto_now` field to now."""
    fields = model._meta.concrete_fields
    rows = model._base_manager.using(source.alias).order_by("pk").values_list(*(f.attname for f in fields))
    quote = target.ops.quote_name
    columns, marks = ", ".join(quote(str(f.column)) for f in fields), ", ".join("%s" for _ in fields)
    with target.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})",
            (  # type: ignore[arg-type]  # both drivers take a generator, which keeps memory flat
                [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
                for row in rows.iterator(chunk_size=200)
            ),
        )

"""Bring a whole installation back from a backup."""

import argparse
import sqlite3
from pathlib import Path

from cardrally.commands.options import add_data_option, between
from cardrally.installation import UnusableDatabase, first_line, in_plain_words, start_django, update_database
from scoring.codes import MAX_CAR_NUMBER
from scoring.errors import BadInput


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a backup or a snapshot")
    parser.add_argument("--replace", action="store_true", help="overwrite the rallies and accounts here")
    parser.add_argument(
        "--next-car",
        metavar="N",
        type=between(1, MAX_CAR_NUMBER),
        help="the lowest number for new cars (default: far past any given out since the backup)",
    )
    add_data_option(parser)


def run(options: argparse.Namespace) -> None:
    start_django(options.data)
    from django.db import Error

    from cardrally.backup.reading import opened_backup
    from cardrally.backup.restoring import restore

    with opened_backup(options.file) as backup:
        try:
            if kept := _make_way(replace=options.replace):
                print(f"What was here is kept in {kept}")
            restore(backup, next_car=options.next_car)
        except (OSError, Error, sqlite3.Error) as error:
            raise BadInput(f"Nothing was restored: {first_line(error)}") from error
    _say_what_next(options.file)


def _make_way(*, replace: bool) -> Path | None:
    from django.db import connection

    from cardrally.backup.damage import database_is_damaged
    from cardrally.backup.restoring import holds_data
    from cardrally.backup.snapshots import take_snapshot

    # Asked first, since a connection that fails keeps the file open, and Windows then can't move it.
    if replace and database_is_damaged():
        return _start_afresh()
    try:
        update_database()
        with in_plain_words():
            if not holds_data():
                return None
            if not replace:
                raise BadInput(
                    "There are rallies or accounts here already. To overwrite them, add --replace."
                )
            return take_snapshot("before-restore")
    except UnusableDatabase:
        if not replace or connection.vendor != "sqlite":
            raise
        return _start_afresh()


def _start_afresh() -> Path:
    from cardrally.backup.snapshots import set_database_aside

    aside = set_database_aside()
    update_database()
    return aside


def _say_what_next(file: Path) -> None:
    from rally.models import Rally, Stage

    print(f"Restored {file}. Everyone with an account logs in again, and phones send their cards again.")
    unfinished = Rally.objects.exclude(stage=Stage.PUBLISHED)
    for rally in unfinished:
        print(f"    {rally.slug}: new cars are numbered from {rally.next_car_number}")
    if unfinished:
        print("Sign in again each car that came after the backup, typing the number on its ticket.")

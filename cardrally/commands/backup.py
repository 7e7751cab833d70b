"""Write the whole installation to one file. The server can go on running."""

import argparse
import sqlite3
from pathlib import Path

from cardrally.commands.options import add_data_option
from cardrally.installation import first_line, open_installation
from scoring.errors import BadInput


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a new file, or an earlier backup to replace")
    add_data_option(parser)


def run(options: argparse.Namespace) -> None:
    open_installation(options.data)
    from django.conf import settings
    from django.db import Error

    from cardrally.backup.restoring import holds_data
    from cardrally.backup.seal import is_sealed
    from cardrally.backup.writing import write_backup

    file: Path = options.file
    if not holds_data():
        raise BadInput(f"There is nothing to back up in {settings.DATA_DIR}. Check --data and DATABASE_URL.")
    try:
        if file.exists() and not (file.is_file() and (not file.stat().st_size or is_sealed(file))):
            raise BadInput(f"{file} is there already and is not a backup. Give the name of a new file.")
        write_backup(file)
    except OSError as error:
        raise BadInput(f"Can't write {file}: {error.strerror}.") from error
    except (Error, sqlite3.Error) as error:
        raise BadInput(f"Can't write {file}: {first_line(error)}.") from error
    print(f"Backed up to {file}. It holds every pass and phone number, so keep it private.")

"""Starts Django on a data folder and brings its database up to date."""

import os
from pathlib import Path

from scoring.errors import BadInput


def open_installation(data: Path | None) -> None:
    import django
    from django.core.management import call_command
    from django.db import OperationalError

    if data:
        os.environ["CARDRALLY_DATA"] = str(data.expanduser().resolve())
    os.environ["DJANGO_SETTINGS_MODULE"] = "cardrally.settings"
    try:
        django.setup()
        call_command("migrate", verbosity=0)
    except OSError as error:
        raise BadInput(
            f"Can't write to {error.filename}: {error.strerror}. Choose another --data."
        ) from error
    except OperationalError as error:
        raise BadInput(f"Can't open the database: {str(error).splitlines()[0]}") from error

"""The `cardrally` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from cardrally.commands import backup, demo, export, odds, reset_password, restore, roster, score, serve
from cardrally.commands import open as open_
from cardrally.installation import first_line
from scoring.errors import BadInput

COMMANDS = (open_, serve, demo, score, export, roster, backup, restore, reset_password, odds)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="cardrally", description="Runs a car club's card rally.")
    parser.add_argument("--version", action="version", version=f"Card Rally {version('cardrally')}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for command in COMMANDS:
        name = command.__name__.rpartition(".")[2].replace("_", "-")
        subparser = commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        command.add_options(subparser)
        subparser.set_defaults(run=command.run)
    options = parser.parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)  # names survive `> file` on Windows
    try:
        options.run(options)
    except BadInput as error:
        parser.exit(2, f"{error}\n")
    except BrokenPipeError:  # as under `| head`. Python would complain again while flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        parser.exit(1)
    except KeyboardInterrupt:
        parser.exit(130, "Stopped.\n")
    except Exception as error:
        from django.db import OperationalError  # not at the top, since most of `serve` does without Django

        if not isinstance(error, OperationalError):
            raise
        parser.exit(2, f"Can't use the database: {first_line(error)}\n")

"""Serve Card Rally, unless it is running already, and open it in the browser."""

import argparse
import atexit
import sys
from contextlib import suppress

from cardrally.commands import serve


def add_options(parser: argparse.ArgumentParser) -> None:
    serve.add_options(parser)
    parser.add_argument(
        "--reset-password", action="store_true", help="open a link that resets the owner's password"
    )


def run(options: argparse.Namespace) -> None:
    try:
        serve.apply_options(options)
        from cardrally.opening import open_card_rally

        open_card_rally(reset_password=options.reset_password)
    except (Exception, SystemExit):
        # A shortcut's window closes with its program, and would take the reason with it.
        if sys.platform == "win32" and sys.stdin and sys.stdin.isatty():
            atexit.register(_wait_for_enter)
        raise


def _wait_for_enter() -> None:
    with suppress(EOFError, KeyboardInterrupt):
        input("\nPress Enter to close this window.")

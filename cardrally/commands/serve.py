"""Bring the database up to date and serve Card Rally."""

import argparse
import os

from cardrally.commands.options import add_data_option, between


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", metavar="N", type=between(1, 65535), help="default: 8000, or the one that was kept"
    )
    parser.add_argument("--lan", action="store_true", help="let phones on this network in")
    parser.add_argument("--public-url", metavar="URL", help="the address of a tunnel or proxy in front")
    parser.add_argument(
        "--proxy", metavar="IP", help="where that proxy connects from (default: this computer)"
    )
    add_data_option(parser)


def run(options: argparse.Namespace) -> None:
    apply_options(options)
    from cardrally.computer.running import new_run
    from cardrally.server import serve

    with new_run(only=False) as this_run:
        assert this_run
        serve(this_run)


def apply_options(options: argparse.Namespace) -> None:
    """Django starts in other processes, whose settings read the environment."""
    for name in ("port", "lan", "public_url", "proxy"):
        if value := getattr(options, name):
            os.environ[f"CARDRALLY_{name.upper()}"] = str(value)
    if options.data:
        os.environ["CARDRALLY_DATA"] = str(options.data.expanduser().resolve())

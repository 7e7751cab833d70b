"""Bring the database up to date and serve Card Rally."""

import argparse
import os

from cardrally.commands.options import add_data_option, between


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="N", type=between(1, 65535), help="default: 8000")
    parser.add_argument("--lan", action="store_true", help="let phones on this network in")
    parser.add_argument("--public-url", metavar="URL", help="the address of a tunnel or proxy in front")
    parser.add_argument(
        "--proxy", metavar="IP", help="where that proxy connects from (default: this computer)"
    )
    add_data_option(parser)


def run(options: argparse.Namespace) -> None:
    # Django starts in other processes, whose settings read these.
    for name in ("port", "lan", "public_url", "proxy"):
        if value := getattr(options, name):
            os.environ[f"CARDRALLY_{name.upper()}"] = str(value)
    if options.data:
        os.environ["CARDRALLY_DATA"] = str(options.data.expanduser().resolve())
    from cardrally.server import serve

    serve()

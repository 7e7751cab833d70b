"""Bring the database up to date and serve Card Rally."""

import argparse
import os

from cardrally.commands.options import add_data_option, between
from cardrally.installation import open_installation


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", metavar="N", type=between(1, 65535), default=8000, help="default: 8000")
    parser.add_argument("--lan", action="store_true", help="let phones on this network in")
    parser.add_argument("--public-url", metavar="URL", help="the address of a tunnel or proxy in front")
    add_data_option(parser)


def run(options: argparse.Namespace) -> None:
    os.environ["CARDRALLY_PORT"] = str(options.port)
    if options.lan:
        os.environ["CARDRALLY_LAN"] = "true"
    if options.public_url:
        os.environ["CARDRALLY_PUBLIC_URL"] = options.public_url
    open_installation(options.data)
    from cardrally.server import serve

    serve()

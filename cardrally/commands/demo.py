"""Add a demo rally that is on the road, with everyone signed in and paid."""

import argparse
import json

from cardrally.commands.options import add_data_option, between
from cardrally.installation import open_installation
from scoring.games import GAMES
from scoring.rules import MAX_PLAYERS


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--players", metavar="N", type=between(1, MAX_PLAYERS), default=24, help="default: 24"
    )
    parser.add_argument(
        "--drawn", metavar="PERCENT", type=between(0, 100), default=0, help="cards already drawn (default: 0)"
    )
    parser.add_argument("--game", choices=GAMES, default="baccarat")
    parser.add_argument("--json", action="store_true", help="print JSON for a program")
    add_data_option(parser)


def run(options: argparse.Namespace) -> None:
    open_installation(options.data)
    from cardrally.demo import add_demo, add_demo_organizer
    from rally.web.addresses import remembered_address
    from rally.web.ticket_links import ticket_path

    user, password = add_demo_organizer()
    rally = add_demo(user, players=options.players, drawn=options.drawn, game=options.game)
    address = remembered_address()
    passes = [
        {"checkpoint": one.checkpoint, "token": one.token, "url": address + one.get_absolute_url()}
        for one in rally.passes.filter(role="monitor")
    ]
    if not options.json:
        print(f'Added the rally "{rally.slug}" with {options.players} players.')
        print(f"Run `cardrally serve`, then sign in at {address}/ as {user.username}, password {password}")
        print(*(f"Checkpoint {one['checkpoint']}: {one['url']}" for one in passes), sep="\n")
        return
    players = [
        {
            "code": one.code,
            "name": one.name,
            "hands": one.hands,
            "url": address + ticket_path(rally, one.code),
        }
        for one in rally.players.all()
    ]
    organizer = {"username": user.username, "password": password}
    print(json.dumps({"rally": rally.slug, "organizer": organizer, "passes": passes, "players": players}))

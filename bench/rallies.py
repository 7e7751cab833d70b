"""The rallies that are measured, and their cards."""

import random
from collections import defaultdict
from itertools import count
from typing import NamedTuple
from uuid import uuid4

from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from cardrally.demo import add_demo
from rally.models import Rally
from scoring.cards import RANKS

PLAYERS = 500
_seeds = count()


class Visit(NamedTuple):
    """One car at one checkpoint."""

    token: str
    checkpoint: int
    draws: list[dict[str, object]]

    @property
    def body(self) -> dict[str, object]:
        return {"device": "bench", "draws": self.draws}


def organizer() -> User:
    return User.objects.get_or_create(username="bench")[0]


def signed_in() -> Client:
    client = Client(headers={"Host": "127.0.0.1"})
    client.force_login(organizer(), "django.contrib.auth.backends.ModelBackend")
    return client


def cookie() -> dict[str, str]:
    return {"Cookie": f"sessionid={signed_in().cookies['sessionid'].value}"}


def new_rally(players: int = PLAYERS, drawn: int = 0, game: str = "baccarat") -> Rally:
    return add_demo(organizer(), players=players, drawn=drawn, game=game, seed=next(_seeds))


def visits(rally: Rally) -> list[Visit]:
    """Every card still to draw, a car at a time."""
    chance, now = random.Random(0), timezone.now().isoformat()
    tokens = dict(rally.passes.values_list("checkpoint", "token"))
    drawn = set(rally.slots.values_list("player_id", "stop"))
    cars: defaultdict[tuple[int, int], list[dict[str, object]]] = defaultdict(list)
    for player in rally.players.all():
        for stop in range(1, len(rally.cards_per_stop) + 1):
            for hand in range(1, player.hands + 1) if (player.pk, stop) not in drawn else ():
                draw = {"player": player.code, "hand": hand, "card": RANKS[chance.randint(1, 13)], "at": now}
                cars[player.car_id, stop].append({"id": str(uuid4()), **draw})
    return [Visit(tokens[stop], stop, draws) for (_, stop), draws in cars.items()]

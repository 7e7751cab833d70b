"""What the phones draw, and how badly they send it."""

import json
import random
import time
from http.client import HTTPException
from urllib.error import HTTPError
from uuid import UUID

from tests.installs import send_draws

CARDS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


class Plan:
    """`draws` by checkpoint, a tenth of them corrections, and the `cards` that must count in the end."""

    def __init__(self, players, count, chance):
        hands = [(player["code"], hand + 1) for player in players for hand in range(player["hands"])]
        slots = chance.sample([(*hand, stop) for hand in hands for stop in (1, 2)], count - count // 10)
        self.draws, self.cards, latest = {1: [], 2: []}, {}, {}
        for slot in slots + chance.choices(slots, k=count // 10):
            player, hand, stop = slot
            self.cards[slot] = chance.choice(CARDS)
            draw = {"id": str(UUID(int=chance.getrandbits(128), version=4)), "player": player, "hand": hand}
            draw |= {"card": self.cards[slot], **({"replaces": latest[slot]} if slot in latest else {})}
            latest[slot] = draw["id"]
            self.draws[stop].append(draw)
        self.ids = {draw["id"] for draws in self.draws.values() for draw in draws}

    def phones(self, passes, count, chance, acknowledged):
        """Shuffled, so a correction may overtake its original. One draw in twenty is on two phones."""
        phones = [
            Phone(f"phone-{n}", passes[n % 2]["token"], chance.random(), acknowledged) for n in range(count)
        ]
        for stop, draws in self.draws.items():
            for draw in chance.sample(draws, len(draws)):
                here = phones[stop - 1 :: 2]
                for phone in chance.sample(here, min(len(here), 2 if chance.random() < 0.05 else 1)):
                    phone.outbox.append(draw)
        return phones


class Phone:
    def __init__(self, name, token, seed, acknowledged):
        self.name, self.token, self.chance = name, token, random.Random(seed)
        self.outbox, self.sent = [], []
        self.answers = []  # every one that the server gave, in order
        self.acknowledged = acknowledged  # the ids, shared by all phones
        self.cut_off = 0

    def empty_outbox(self, url, stop):
        chance = self.chance
        while self.outbox and not stop.is_set():
            batch = self.outbox[: chance.randint(1, 12)]
            again = chance.sample(self.sent, min(len(self.sent), chance.choice([0, 0, 0, 3])))
            answer_is_lost = chance.random() < 0.1
            self._deliver(url, chance.sample(batch + again, len(batch + again)), stop)
            del self.outbox[: len(batch)]
            (self.outbox if answer_is_lost else self.sent).extend(batch)

    def _deliver(self, url, draws, stop):
        while not stop.is_set():
            try:
                results = send_draws(url, self.token, draws, self.name)["results"]
            except HTTPError as error:
                if json.load(error)["error"] != "database_away":
                    raise  # a server that is up must not fail
                self.cut_off += 1
                time.sleep(0.1)
            except (OSError, HTTPException) as error:
                self.cut_off += not isinstance(getattr(error, "reason", None), ConnectionRefusedError)
                time.sleep(0.1)
            else:
                assert [result["id"] for result in results] == [draw["id"] for draw in draws]
                self.answers += [(result["id"], result["status"], result["reason"]) for result in results]
                self.acknowledged.update(draw["id"] for draw in draws)
                return

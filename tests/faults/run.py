"""Sends the draws and the desks' forms, kills the server now and then, and counts what went wrong."""

import csv
import math
import os
import random
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.cluster import children_of, kill_with_children
from tests.faults.desks import FEE, Desk
from tests.faults.phones import Plan

_IN_ONE_RALLY = 40_000  # draws, which take most of the players that it may have
_LATECOMERS = "FROM rally_player p JOIN rally_car c ON c.id = p.car_id WHERE p.name LIKE '% Latecomer%'"


class FaultRun:
    """With a `cluster`, every fourth kill is of PostgreSQL, and the server must carry on by itself."""

    def __init__(self, install, *, draws, clients, seed, cluster=None):
        self.install, self.cluster, self.chance = install, cluster, random.Random(seed)
        self.plans, self.phones, self.acknowledged = {}, [], set()
        rallies = math.ceil(draws / _IN_ONE_RALLY)
        for share in (len(range(number, draws, rallies)) for number in range(rallies)):
            demo = install.demo(players=share // 5 + 20)
            players = [{"code": player["code"], "hands": 3} for player in demo["players"]]
            plan = self.plans[demo["rally"]] = Plan(players, share, self.chance)
            self.phones.append(plan.phones(demo["passes"], clients, self.chance, self.acknowledged))
        # The demo sells hands at random. With three each, the seed alone decides the draws.
        install.sql("UPDATE rally_player SET hands = 3")
        self.desks = [Desk(name, demo, min(draws // 100, 900), self.chance.random()) for name in ("Al", "Bo")]
        self.ids = {draw for plan in self.plans.values() for draw in plan.ids}
        self.lost, self.kills = set(), Counter()

    def play(self, kills):
        moments = sorted(self.chance.sample(range(1, len(self.ids) * 9 // 10), kills))
        # A client is one phone of each rally in turn.
        clients = [self.chance.sample(phones, len(phones)) for phones in zip(*self.phones, strict=True)]
        stop = threading.Event()
        with self.install.server() as server, ThreadPoolExecutor(len(clients) + len(self.desks)) as pool:

            def send(phones):
                for phone in phones:
                    phone.empty_outbox(server.url, stop)

            try:
                for desk in self.desks:
                    desk.open(server.url)
                sending = [pool.submit(send, phones) for phones in clients]
                working = [pool.submit(desk.work, self._progress, stop) for desk in self.desks]
                for number, moment in enumerate(moments, start=1):
                    moment = max(moment, len(self.acknowledged) + 1)
                    while len(self.acknowledged) < moment and not all(one.done() for one in sending):
                        time.sleep(0.02)
                    (self._kill_database if self.cluster and number % 4 == 0 else self._kill_server)(server)
                for one in sending + working:
                    one.result()
            finally:
                stop.set()

    def _progress(self):
        return len(self.acknowledged) / len(self.ids)

    def _kill_server(self, server):
        kill_with_children(server.process.pid)
        self.kills["server"] += server.process.wait() == -signal.SIGKILL
        self._note_losses()
        server.start()

    def _kill_database(self, server):
        self.cluster.kill()
        self.kills["database"] += 1
        time.sleep(0.5)  # for the requests in hand to fail
        workers = children_of(server.process.pid)
        for worker in workers:
            os.kill(worker, signal.SIGSTOP)
        try:
            self.cluster.start()
            self._note_losses()
        finally:
            for worker in workers:
                os.kill(worker, signal.SIGCONT)

    def _note_losses(self):
        """Now, before a resend could put something back."""
        self.lost |= self._promised() - self._stored().keys()

    def _promised(self):
        promised = {("draw", draw.replace("-", "")) for draw in self.acknowledged.copy()}
        for desk in self.desks:
            promised |= {("sign-in", car) for car in desk.signed_in.copy()}
            promised |= {("payment", name) for name in desk.paid.copy()}
        return promised

    def _stored(self):
        sql = self.install.sql
        draws = sql("SELECT replace(CAST(uuid AS text), '-', '') FROM checkpoints_draw")
        paid = sql(f"SELECT name FROM rally_payment JOIN (SELECT p.* {_LATECOMERS}) AS late USING (car_id)")
        return Counter(
            [("draw", draw) for (draw,) in draws]
            + [("sign-in", car) for car in sql(f"SELECT p.name, c.number {_LATECOMERS}")]
            + [("payment", name) for (name,) in paid]
        )

    def _answers(self):
        return [answer for phones in self.phones for phone in phones for answer in phone.answers]

    def effort(self):
        answers = self._answers()
        return {
            "draws acknowledged": len(self.acknowledged),
            "answers to resends": len(answers) - len(self.acknowledged),
            "corrections that overtook": len({one for one in answers if one[2] == "original_missing"}),
            "sign-ins acknowledged": sum(len(desk.signed_in) for desk in self.desks),
            "payments acknowledged": sum(len(desk.paid) for desk in self.desks),
            **{f"kills of the {what}": count for what, count in self.kills.items()},
            "requests cut off": sum(phone.cut_off for phones in self.phones for phone in phones),
        }

    def faults(self):
        self._note_losses()
        stored = Counter(kind for kind, _ in self._stored().elements())
        lost = Counter(kind for kind, _ in self.lost)
        cars = sum(len(desk.names) for desk in self.desks)
        planned = {"draw": len(self.ids), "sign-in": cars, "payment": cars}
        on_arrival = "('card recorded', 'card corrected', 'card held')"
        ((logged,),) = self.install.sql(f"SELECT count(*) FROM rally_logentry WHERE action IN {on_arrival}")
        books = self.install.sql(
            f"""SELECT (SELECT sum(price) FROM rally_charge WHERE car_id = c.id),
            (SELECT sum(amount) FROM rally_payment WHERE car_id = c.id) {_LATECOMERS}"""
        )
        return {
            **{f"{kind}s lost": max(lost[kind], count - stored[kind]) for kind, count in planned.items()},
            **{f"{kind}s doubled": max(stored[kind] - count, 0) for kind, count in planned.items()},
            "answers that changed": len(set(self._answers())) - len(self.acknowledged),
            "wrong cards in the export": sum(self._wrong_cards(*rally) for rally in self.plans.items()),
            "wrong accounts": sum(account != (FEE, FEE) for account in books),
            "log entries astray": abs(logged - stored["draw"]),
        }

    def _wrong_cards(self, rally, plan):
        counting = {
            (row["Code"], int(row["Hand"]), stop): row[f"Checkpoint {stop}"]
            for row in csv.DictReader(self.install.run("export", rally).lstrip("\ufeff").splitlines())
            for stop in (1, 2)
            if row[f"Checkpoint {stop}"]
        }
        return len({slot for slot, _ in counting.items() ^ plan.cards.items()})

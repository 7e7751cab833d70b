"""Sends the draws, kills the server now and then, and counts what went wrong."""

import csv
import os
import random
import signal
import subprocess
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

from tests.faults.phones import Plan


class FaultRun:
    def __init__(self, install, *, draws, clients, seed):
        self.install, self.chance = install, random.Random(seed)
        demo = install.demo(players=draws // 5 + 20)
        # The demo sells hands at random. With three each, the seed alone decides the draws.
        install.sql("UPDATE rally_player SET hands = 3")
        players = [{"code": player["code"], "hands": 3} for player in demo["players"]]
        self.plan = Plan(players, draws, self.chance)
        self.phones = self.plan.phones(demo["passes"], clients, self.chance)
        self.lost, self.kills = set(), 0

    def play(self, kills):
        moments = sorted(self.chance.sample(range(1, len(self.plan.ids) * 9 // 10), kills))
        stop = threading.Event()
        with self.install.server() as server, ThreadPoolExecutor(len(self.phones)) as pool:
            try:
                sending = [pool.submit(phone.empty_outbox, server.url, stop) for phone in self.phones]
                for moment in moments:
                    moment = max(moment, len(self.acknowledged()) + 1)
                    while len(self.acknowledged()) < moment and not all(one.done() for one in sending):
                        time.sleep(0.02)
                    self._kill(server)
                    # Now, before a resend could put a lost draw back.
                    self.lost |= self.acknowledged() - set(self.stored())
                    server.start()
                for one in sending:
                    one.result()
            finally:
                stop.set()

    def _kill(self, server):
        """The worker too, in the middle of whatever it is writing."""
        children = subprocess.check_output(["pgrep", "-P", str(server.process.pid)]).split()
        os.kill(server.process.pid, signal.SIGSTOP)  # or it would start another worker
        for pid in [*map(int, children), server.process.pid]:
            os.kill(pid, signal.SIGKILL)
        self.kills += server.process.wait() == -signal.SIGKILL

    def answers(self):
        return [answer for phone in self.phones for answer in phone.answers]

    def acknowledged(self):
        return {draw for draw, _, _ in self.answers()}

    def stored(self):
        return Counter(
            str(UUID(str(one))) for (one,) in self.install.sql("SELECT uuid FROM checkpoints_draw")
        )

    def effort(self):
        return {
            "draws acknowledged": len(self.acknowledged()),
            "answers to resends": len(self.answers()) - len(self.acknowledged()),
            "corrections that overtook": len({a for a in self.answers() if a[2] == "original_missing"}),
            "kills": self.kills,
            "requests cut off": sum(phone.cut_off for phone in self.phones),
        }

    def faults(self):
        stored = self.stored()
        on_arrival = "('card recorded', 'card corrected', 'card held')"
        ((logged,),) = self.install.sql(f"SELECT count(*) FROM rally_logentry WHERE action IN {on_arrival}")
        counting = {
            (row["Code"], int(row["Hand"]), stop): row[f"Checkpoint {stop}"]
            for row in csv.DictReader(self.install.run("export", "demo").lstrip("\ufeff").splitlines())
            for stop in (1, 2)
            if row[f"Checkpoint {stop}"]
        }
        return {
            "draws lost": len(self.lost | (self.plan.ids - set(stored))),
            "draws doubled": stored.total() - len(self.plan.ids & set(stored)),
            "answers that changed": len(set(self.answers())) - len(self.acknowledged()),
            "wrong cards in the export": len(
                {slot for slot, _ in counting.items() ^ self.plan.cards.items()}
            ),
            "log entries astray": abs(logged - stored.total()),
        }

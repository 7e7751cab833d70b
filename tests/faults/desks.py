"""A sign-in desk, which sends each form again until it has an answer, and some again after that."""

import random
import re
import time
from http.client import HTTPException
from urllib.parse import urlencode
from uuid import uuid4

from tests.cardrally.visitor import Visitor

FEE = 400  # for two hands


class Desk:
    def __init__(self, name, demo, cars, seed):
        self.demo, self.chance = demo, random.Random(seed)
        self.names = [f"{name} Latecomer{number}" for number in range(cars)]
        self.signed_in, self.paid = set(), set()  # as acknowledged: names with their cars' numbers, and names

    def open(self, url):
        self.visitor = Visitor(url).log_in(self.demo)

    def work(self, progress, stop):
        """Keeps pace with the draws, so that kills meet it all through the run."""
        for done, name in enumerate(self.names):
            while progress() < 0.9 * done / len(self.names) and not stop.wait(0.02):
                pass
            form = {"name_0": name, "plays_0": 2, "on_paper": "on", "method": "later"}
            for answer in self._send(f"/desk/{self.demo['rally']}/", form, stop):
                car = answer.headers["Location"].partition("?")[0]
                self.signed_in.add((name, int(re.findall(r"\d+", car)[-1])))
            for _ in self._send(f"{car}pay/", {"amount": FEE / 100, "method": "cash"}, stop):
                self.paid.add(name)

    def _send(self, path, form, stop):
        form |= {"once": uuid4(), "csrfmiddlewaretoken": self.visitor.cookies["csrftoken"].value}
        times = 1 + (self.chance.random() < 0.2)
        while times and not stop.is_set():
            try:
                answer = self.visitor.get(path, body=urlencode(form).encode())
            except (OSError, HTTPException):
                answer = None
            self.visitor.cookies.pop("messages", None)  # no page is opened to show them
            if answer is None or answer.status == 503:
                time.sleep(0.1)
            else:
                assert answer.status == 302, answer.text
                times -= 1
                yield answer

"""Phones and browsers, as threads that each keep a connection open."""

import gzip
import json
import statistics
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import NamedTuple, TypeVar

T = TypeVar("T")
CLIENTS = 8


class WrongAnswer(Exception):
    pass


def check(holds: object, otherwise: str) -> None:
    if not holds:
        raise WrongAnswer(otherwise)


class Reply(NamedTuple):
    status: int
    body: bytes
    size: int  # as it was sent


class Visitor:
    def __init__(self, port: int, headers: Mapping[str, str] | None = None) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.headers = {"Accept-Encoding": "gzip", **(headers or {})}

    def ask(self, path: str, body: object = None, token: str = "") -> Reply:
        headers = self.headers | ({"Authorization": f"Bearer {token}"} if token else {})
        if body is None:
            self.connection.request("GET", path, headers=headers)
        else:
            self.connection.request("POST", path, json.dumps(body).encode(), headers)
        response = self.connection.getresponse()
        sent = response.read()
        zipped = response.headers["Content-Encoding"] == "gzip"
        return Reply(response.status, gzip.decompress(sent) if zipped else sent, len(sent))


@dataclass
class Load:
    rate: float  # a second
    seconds: list[float]  # of each job


def run_load(visitors: Sequence[Visitor], jobs: Iterable[T], do: Callable[[Visitor, T], None]) -> Load:
    """Each visitor takes the next job as soon as it has finished one."""
    waiting = iter(list(jobs))

    def work(visitor: Visitor) -> list[float]:
        seconds = []
        for job in waiting:
            began = time.perf_counter()
            do(visitor, job)
            seconds.append(time.perf_counter() - began)
        return seconds

    began = time.perf_counter()
    with ThreadPoolExecutor(len(visitors)) as pool:
        seconds = [one for done in pool.map(work, visitors) for one in done]
    return Load(len(seconds) / (time.perf_counter() - began), seconds)


def percentile(values: Sequence[float], percent: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[percent - 1]

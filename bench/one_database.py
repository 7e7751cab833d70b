"""Measures on the database that the environment names, and prints a line of JSON for each figure."""

import json
import os
import sys
from collections.abc import Iterator

from bench.figures import Figure
from cardrally.installation import open_installation
from cardrally.serving.worker import collect_garbage_rarely
from tests.servers import Server


def measure(parts: list[str]) -> Iterator[Figure]:
    open_installation(None)
    from bench import crowd, growth, rates, weight

    if "rates" in parts:
        with _server() as server:
            yield from rates.draws(server.port)
            yield from rates.queries()
            yield from rates.polls(server.port)
            yield from rates.many_rallies(server.port)
    with _server() as server:  # a new one, whose memory is the afternoon's own
        if "crowd" in parts:
            yield from crowd.crowd(server.port)
        if "weight" in parts:
            yield from weight.memory(server.process.pid)
            yield from weight.first_load(server.port)
    collect_garbage_rarely()  # the rest runs in this process, and should run as it would in the server's
    if "growth" in parts:
        yield from growth.growth()
    if "workbook" in parts:
        yield from growth.workbook()


def _server() -> Server:
    return Server(command=(sys.executable, "-m", "bench.server"), DATABASE_URL=os.environ["DATABASE_URL"])


if __name__ == "__main__":
    for figure in measure(sys.argv[1:]):
        print(f"{figure.work}: {figure.measured}", file=sys.stderr)
        print(json.dumps(figure))

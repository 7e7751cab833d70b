"""Measures on the database that the environment names, and prints a line of JSON for each figure."""

import json
import os
import sys
from collections.abc import Iterator

from bench.figures import Figure
from cardrally.installation import open_installation
from tests.servers import Server


def measure(parts: list[str]) -> Iterator[Figure]:
    open_installation(None)
    from bench import crowd, growth, rates, weight

    command = (sys.executable, "-m", "bench.server")
    with Server(command=command, DATABASE_URL=os.environ["DATABASE_URL"]) as server:
        if "rates" in parts:
            yield from rates.draws(server.port)
            yield from rates.queries()
            yield from rates.polls(server.port)
            yield from rates.many_rallies(server.port)
        if "crowd" in parts:
            yield from crowd.crowd(server.port)
        if "weight" in parts:
            yield from weight.memory(server.process.pid)
            yield from weight.first_load(server.port)
    if "growth" in parts:
        yield from growth.growth()
    if "workbook" in parts:
        yield from growth.workbook()


if __name__ == "__main__":
    for figure in measure(sys.argv[1:]):
        print(f"{figure.work}: {figure.measured}", file=sys.stderr)
        print(json.dumps(figure))

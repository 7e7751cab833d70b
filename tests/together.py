from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def together(work, count):
    """Runs `work(0)`, `work(1)` and so on at the same moment, each on a connection of its own."""
    start = Barrier(count)

    def run(number):
        start.wait()
        try:
            return work(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))

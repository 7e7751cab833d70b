"""Runs the real server on loopback, checks its answers, and prints the table in docs/performance.md."""

import argparse
import json
import os
import platform
import re
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.figures import Figure
from bench.postgres import scratch_database

PARTS = ["rates", "crowd", "weight", "growth", "workbook"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="bin/bench", description=__doc__)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], help="default: both")
    parser.add_argument("--only", choices=PARTS, action="append", help="a part to run (default: all)")
    options = parser.parse_args()
    columns = {}
    if options.database != "postgresql":
        columns[f"SQLite {sqlite3.sqlite_version}"] = _measure("", options.only or PARTS)
    if options.database != "sqlite":
        with scratch_database() as (url, version):
            columns[f"PostgreSQL {version}"] = _measure(url, options.only or PARTS)
    print(f"Measured on {_hardware()}.\n\n{_table(columns)}")


def _measure(url: str, parts: list[str]) -> list[Figure]:
    print(f"== {'PostgreSQL' if url else 'SQLite'}", file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix="cardrally-bench-") as folder:
        env = {name: value for name, value in os.environ.items() if not name.startswith("CARDRALLY_")}
        env |= {"DATABASE_URL": url, "CARDRALLY_DATA": folder}
        command = [sys.executable, "-m", "bench.one_database", *parts]
        run = subprocess.run(command, env=env, stdout=subprocess.PIPE, text=True)
    if run.returncode:
        raise SystemExit("The run failed, so there is no table.")
    return [Figure(*json.loads(line)) for line in run.stdout.splitlines()]


def _table(columns: dict[str, list[Figure]]) -> str:
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for database, figures in columns.items():
        for figure in figures:
            cell = figure.measured if figure.holds else f"**Missed:** {figure.measured}"
            rows.setdefault((figure.work, figure.target), {})[database] = cell
    lines = [["Work", "Target", *columns], ["---"] * (2 + len(columns))]
    lines += [[*row, *(cells.get(database, "") for database in columns)] for row, cells in rows.items()]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _hardware() -> str:
    described = Path("/proc/cpuinfo").read_text() if platform.system() == "Linux" else ""
    processor = next(iter(re.findall(r"model name\s*: (.*)", described)), platform.machine())
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{cores} cores ({processor}) with {memory:.0f} GB, {platform.system()} and Python "
        f"{platform.python_version()}, shared by the server, the database and the clients"
    )


if __name__ == "__main__":
    main()

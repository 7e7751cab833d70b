"""Runs on SQLite, and also in a scratch database on the PostgreSQL server of DATABASE_URL if that is set."""

import argparse
import sys

from cardrally.commands.options import between
from tests.faults.run import FaultRun
from tests.installs import POSTGRES_URL, new_install

parser = argparse.ArgumentParser(prog="bin/faults", description=__doc__)
parser.add_argument("--draws", metavar="N", type=between(200, 49_000), default=10_000)
parser.add_argument("--clients", metavar="N", type=between(2, 64), default=8)
parser.add_argument("--kills", metavar="N", type=between(0, 100), default=20)
parser.add_argument("--seed", metavar="N", type=int, default=1)
parser.add_argument("--only", choices=["sqlite", "postgresql"])
options = parser.parse_args()
if options.only == "postgresql" and not POSTGRES_URL:
    parser.error("Set DATABASE_URL to a PostgreSQL server where the run may make a database.")
both = ["sqlite", "postgresql"] if POSTGRES_URL else ["sqlite"]

failed = False
for name in [options.only] if options.only else both:
    print(f"{name}, {options.clients} clients, seed {options.seed}", flush=True)
    with new_install(postgres=name == "postgresql") as install:
        run = FaultRun(install, draws=options.draws, clients=options.clients, seed=options.seed)
        run.play(options.kills)
        faults = run.faults()
    for label, count in (run.effort() | faults).items():
        print(f"  {label:<28}{count:>7,}", flush=True)
    failed |= any(faults.values())
if not POSTGRES_URL:
    print("PostgreSQL was not tried. Set DATABASE_URL to try it too.")
sys.exit("FAILED" if failed else 0)

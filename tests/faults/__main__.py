"""Runs on SQLite, then on a PostgreSQL server of its own, or in a scratch database on DATABASE_URL's."""

import argparse
import sys
from contextlib import ExitStack

from cardrally.commands.options import between
from tests.cluster import INITDB, Cluster
from tests.faults.run import FaultRun
from tests.installs import POSTGRES_URL, new_install

parser = argparse.ArgumentParser(prog="bin/faults", description=__doc__)
parser.add_argument("--draws", metavar="N", type=between(200, 1_000_000), default=10_000)
parser.add_argument("--clients", metavar="N", type=between(2, 64), default=8)
parser.add_argument("--kills", metavar="N", type=between(0, 1_000), default=20)
parser.add_argument("--seed", metavar="N", type=int, default=1)
parser.add_argument("--only", choices=["sqlite", "postgresql"])
options = parser.parse_args()
if options.kills > options.draws // 2:
    parser.error("Give at least two draws for each kill.")
both = ["sqlite", "postgresql"] if POSTGRES_URL or INITDB else ["sqlite"]
if options.only and options.only not in both:
    parser.error("Install PostgreSQL, or set DATABASE_URL to a server where the run may make a database.")

failed = False
for name in [options.only] if options.only else both:
    print(f"{name}, {options.clients} clients, seed {options.seed}", flush=True)
    with ExitStack() as stack:
        postgres = name == "postgresql"
        cluster = stack.enter_context(Cluster()) if postgres and not POSTGRES_URL else None
        install = stack.enter_context(new_install(postgres=postgres and not cluster))
        if cluster:
            install = install.on(cluster.url)
        run = FaultRun(
            install, draws=options.draws, clients=options.clients, seed=options.seed, cluster=cluster
        )
        run.play(options.kills)
        faults = run.faults()
    for label, count in (run.effort() | faults).items():
        print(f"  {label:<28}{count:>7,}", flush=True)
    failed |= any(faults.values())
if "postgresql" not in both:
    print("PostgreSQL was not tried, since it isn't installed and DATABASE_URL isn't set.")
sys.exit("FAILED" if failed else 0)

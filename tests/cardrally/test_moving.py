"""Backups that cross between SQLite and PostgreSQL."""

import csv
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, time
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection, models, transaction

from cardrally.backup.reading import opened_backup
from cardrally.backup.restoring import restore
from cardrally.backup.writing import write_backup
from tests.installs import send_draws
from tests.servers import ROOT, environment

RECORDS = ["rally.payment", "rally.signature", "rally.logentry", "checkpoints.draw", "checkpoints.slot"]


def records(install):
    command = [sys.executable, "manage.py", "dumpdata", *RECORDS]
    dump = json.loads(subprocess.check_output(command, cwd=ROOT, env=environment(**install.env)))
    return [[row for row in dump if row["model"] == model] for model in RECORDS]


@pytest.mark.parametrize("direction", [1, -1], ids=["to PostgreSQL", "to SQLite"])
def test_a_backup_made_under_load_is_one_moment_of_the_day(on_sqlite, on_postgres, backup, direction):
    old, new = [on_sqlite, on_postgres][::direction]
    demo = old.demo(players=1000)
    token, sent, done = demo["passes"][0]["token"], [], threading.Event()
    hands = [(player["code"], hand + 1) for player in demo["players"] for hand in range(player["hands"])]

    def keep_drawing(share):
        for player, hand in share:
            draw = {"id": str(uuid4()), "player": player, "hand": hand, "card": str(hand + 1)}
            send_draws(server.url, token, [draw])
            sent.append(draw)
            if done.wait(0.02):
                return
        raise AssertionError("The load ended before the backup did.")

    with old.server() as server, ThreadPoolExecutor() as pool:
        phones = [pool.submit(keep_drawing, hands[n::2]) for n in range(2)]
        try:
            old.run("backup", backup)
        finally:
            done.set()
        for phone in phones:
            phone.result()
    new.run("restore", backup)

    payments, signatures, log, draws, slots = restored = records(new)
    in_the_end = records(old)
    assert [payments, signatures] == in_the_end[:2] and payments and signatures
    assert restored == [rows[: len(then)] for rows, then in zip(in_the_end, restored, strict=True)]
    cards = [row["Checkpoint 1"] for row in csv.DictReader(new.run("export", "demo").splitlines())]
    logged = [entry for entry in log if entry["fields"]["action"] == "card recorded"]
    assert 0 < len(draws) == len(slots) == len(logged) == len(list(filter(None, cards))) < len(sent)

    with new.server() as server:
        for start in range(0, len(sent), 500):
            send_draws(server.url, token, sent[start : start + 500])
    assert new.run("export", "demo") == old.run("export", "demo")
    assert new.sql("SELECT count(*) FROM checkpoints_draw") == [(len(sent),)]


SAMPLES = {
    models.BinaryField: bytes(range(256)),
    models.JSONField: {"Zoë ♥": [1, -0.125, None, "%s \\ '", 2**53]},
    models.BooleanField: True,
    models.DateTimeField: datetime(2026, 9, 20, 14, 3, 11, 123456, UTC),
    models.DateField: date(2026, 9, 20),
    models.TimeField: time(14, 3, 11, 123456),
    models.UUIDField: uuid4(),
    models.ForeignKey: 7,
    models.IntegerField: 7,
    models.CharField: "é",
    models.TextField: "Zoë's\r\n%s \\ 🂡",
}
OURS = [
    model
    for model in apps.get_models()
    if model._meta.app_label in ("rally", "checkpoints", "finish", "casino")
]
KEPT = [apps.get_model("auth.User"), *(model for model in OURS if model.__name__ != "Attempt")]


def everything():
    changed_by_a_restore = {"epoch", "next_car_number", "changed_at"}
    return {
        model: list(model.objects.values(*{f.attname for f in model._meta.fields} - changed_by_a_restore))
        for model in KEPT
    }


def test_every_field_of_every_model_survives_both_crossings(transactional_db, on_sqlite, on_postgres, backup):
    def sample(field):
        return next(value for kind, value in SAMPLES.items() if isinstance(field, kind))

    with transaction.atomic():
        for model in KEPT:
            model.objects.bulk_create(
                [model(**{field.attname: sample(field) for field in model._meta.fields})]
            )
    before = everything()
    write_backup(backup)
    other = on_postgres if connection.vendor == "sqlite" else on_sqlite
    other.run("restore", backup)
    other.run("backup", backup)
    with opened_backup(backup) as opened:
        restore(opened)
    assert everything() == before
    assert apps.get_model("auth.User").objects.create(username="next").pk > 7

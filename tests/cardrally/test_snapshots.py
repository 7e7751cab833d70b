import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from cardrally.backup import snapshots
from cardrally.backup.reading import opened_backup
from tests import day
from tests.servers import ROOT, environment


@pytest.fixture
def taken(settings, tmp_path, monkeypatch):
    """Snapshots are empty files here, so the policy can be tested on either database."""
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(snapshots, "write_backup", lambda path: path.touch())
    monkeypatch.setattr(snapshots, "connection", SimpleNamespace(settings_dict={"NAME": __file__}))
    return lambda: sorted(tmp_path.glob("snapshots/*"))


def test_a_snapshot_is_taken_only_when_a_rally_has_changed(rally, taken):
    saved = snapshots.snapshot_if_changed(None)
    saved = snapshots.snapshot_if_changed(saved)
    assert len(taken()) == 1
    day.car(rally, Ann=1)
    snapshots.snapshot_if_changed(saved)
    assert len(taken()) == 2


def test_the_newest_thirty_are_kept_and_never_push_out_the_one_before_an_upgrade(taken):
    upgrade = snapshots.take_snapshot("before-upgrade")
    rolling = [snapshots.take_snapshot("rolling") for _ in range(33)]
    assert taken() == [upgrade, *rolling[3:]]


def test_snapshots_leave_the_last_of_the_disk_to_the_cards(rally, taken, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=99_000_000))
    with pytest.raises(OSError, match="nearly full"):
        snapshots.snapshot_if_changed(None)
    assert taken() == []


def test_the_server_takes_snapshots_that_restore(db, on_sqlite):
    on_sqlite.demo(players=4)
    with on_sqlite.server(CARDRALLY_SNAPSHOT_SECONDS="0.1"):
        deadline = time.monotonic() + 60
        while not list(on_sqlite.data.glob("snapshots/*.sqlite3")) and time.monotonic() < deadline:
            time.sleep(0.1)
    (snapshot,) = on_sqlite.data.glob("snapshots/rolling-*.sqlite3")
    with opened_backup(snapshot) as opened, opened.cursor() as cursor:
        assert cursor.execute("SELECT count(*) FROM rally_player").fetchall() == [(4,)]


def test_an_upgrade_first_takes_a_snapshot_which_a_restore_brings_forward(db, on_sqlite):
    on_sqlite.demo(players=4)
    assert not list(on_sqlite.data.glob("snapshots/*"))
    go_back = [sys.executable, "manage.py", "migrate", "checkpoints", "zero", "-v0"]
    subprocess.run(go_back, cwd=ROOT, env=environment(**on_sqlite.env), check=True)
    on_sqlite.run("export", "demo")

    (snapshot,) = on_sqlite.data.glob("snapshots/before-upgrade-*")
    with closing(sqlite3.connect(snapshot)) as file, pytest.raises(sqlite3.OperationalError, match="no such"):
        file.execute("SELECT * FROM checkpoints_draw")
    with opened_backup(snapshot) as opened, opened.cursor() as cursor:
        assert cursor.execute("SELECT * FROM checkpoints_draw").fetchall() == []
        assert cursor.execute("SELECT count(*) FROM rally_player").fetchall() == [(4,)]

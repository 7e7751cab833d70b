"""Files that a restore refuses, and data that it won't overwrite."""

import gzip
import shutil
import sqlite3
from contextlib import closing

import pytest

from cardrally.backup.reading import opened_backup
from cardrally.backup.seal import seal
from scoring.errors import BadInput
from tests.cardrally.frozen import RELEASED
from tests.servers import cardrally, free_port

SOUND = gzip.decompress((RELEASED / "0.1.0.sqlite3.gz").read_bytes())
NEWER = "INSERT INTO django_migrations (app, name, applied) VALUES ('rally', '9999_later', '2040-01-01')"


def one_line(done):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    return done.stderr


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a Card Rally backup"),
        (b"Player,Checkpoint 1\nAnn,K\n", "not a Card Rally backup"),
        (SOUND[:16], "damaged"),
        (SOUND[: len(SOUND) // 2], "damaged"),
        (SOUND[:-100], "damaged"),
        (SOUND[:8192] + bytes(8192) + SOUND[16384:], "damaged"),
        (SOUND.replace(b"Marshal", b"Marshel"), "damaged"),
        (SOUND.replace(b"Marshal", b"Marsh\xff\xff"), "damaged"),
    ],
    ids=["empty", "a sheet", "header", "half", "end cut off", "blank pages", "one letter", "not text"],
)
def test_a_file_that_is_not_whole_is_refused(db, backup, content, message):
    backup.write_bytes(content)
    with pytest.raises(BadInput, match=message), opened_backup(backup):
        pass
    assert backup.read_bytes() == content


def test_another_programs_database_is_refused(db, backup):
    with closing(sqlite3.connect(backup)) as file:
        file.execute("CREATE TABLE recipes (name TEXT)")
    with pytest.raises(BadInput, match="not a Card Rally backup"), opened_backup(backup):
        pass


def test_a_newer_backup_is_refused_before_a_database_is_made(tmp_path, backup):
    backup.write_bytes(SOUND)
    with closing(sqlite3.connect(backup)) as file:
        file.execute(NEWER)
        seal(file)
    assert "from a newer Card Rally" in one_line(cardrally("restore", backup, "--data", tmp_path))
    assert not list(tmp_path.glob("cardrally.sqlite3*"))


def test_data_is_overwritten_only_when_told_and_is_kept_even_then(install, backup):
    backup.write_bytes(SOUND)
    install.demo(players=3)
    assert "add --replace" in one_line(install.attempt("restore", backup))
    assert install.sql("SELECT name FROM rally_rally") == [("Demo rally",)]

    said = install.run("restore", backup, "--replace")
    assert "new cars are numbered from 601" in said
    assert install.sql("SELECT name FROM rally_rally") == [("Frozen rally",)]
    (kept,) = install.data.glob("snapshots/before-restore-*")
    assert str(kept) in said
    install.run("restore", kept, "--replace")
    assert install.sql("SELECT name FROM rally_rally") == [("Demo rally",)]


def test_a_damaged_database_says_so_and_can_be_replaced(on_sqlite, backup):
    backup.write_bytes(SOUND)
    (on_sqlite.data / "cardrally.sqlite3").write_bytes(SOUND[:50_000])
    assert "The database is damaged" in one_line(on_sqlite.attempt("serve", "--port", free_port()))
    on_sqlite.run("restore", backup, "--replace")
    assert on_sqlite.sql("SELECT name FROM rally_rally") == [("Frozen rally",)]
    assert [file.stat().st_size for file in on_sqlite.data.glob("snapshots/set-aside-*.sqlite3")] == [50_000]


def test_the_files_of_a_laptop_that_died_restore_with_its_last_write(db, tmp_path):
    (tmp_path / "laptop").mkdir()
    (live := tmp_path / "laptop/cardrally.sqlite3").write_bytes(SOUND)
    with closing(sqlite3.connect(live, isolation_level=None)) as file:
        file.executescript("PRAGMA application_id = 0; PRAGMA journal_mode = WAL")
        file.execute("UPDATE rally_rally SET name = 'Last write'")
        shutil.copytree(live.parent, tmp_path / "stick")
    with opened_backup(tmp_path / "stick/cardrally.sqlite3") as opened, opened.cursor() as cursor:
        assert cursor.execute("SELECT name FROM rally_rally").fetchall() == [("Last write",)]


def test_a_backup_replaces_only_an_earlier_backup_and_never_with_nothing(on_sqlite, backup, tmp_path):
    backup.write_bytes(SOUND)
    assert "nothing to back up" in one_line(on_sqlite.attempt("backup", backup))
    on_sqlite.demo(players=1)
    assert "is not a backup" in one_line(on_sqlite.attempt("backup", on_sqlite.data / "cardrally.sqlite3"))
    assert "No such file or directory" in one_line(on_sqlite.attempt("backup", tmp_path / "no stick/backup"))
    assert backup.read_bytes() == SOUND
    on_sqlite.run("backup", backup)
    assert b"Demo rally" in backup.read_bytes()

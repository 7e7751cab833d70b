"""Restoring in the browser."""

import re
import sqlite3
from contextlib import closing
from http.client import HTTPConnection
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from cardrally.request_sizes import LARGEST_BACKUP, LARGEST_REQUEST
from cardrally.schema import read_only_uri
from tests.cardrally.test_opening import become_owner, log_in
from tests.cardrally.visitor import Visitor


@pytest.fixture
def served(install):
    """An installation with an owner and a demo rally, and a backup of it."""
    with install.server() as server:
        install.owner = become_owner(server.url, re.search(r"/setup/\S+", server.output)[0])
        install.demo(players=4, drawn=100)
        install.backup, install.running = install.owner.get("/backup/").body, server
        yield install


def look_inside(visitor, page, **files):
    return visitor.upload(page, **files).headers["Location"]


def form_on(visitor, address):
    return {"seen": re.search(r'name="seen" value="([^"]+)"', visitor.get(address).text)[1]}


def rallies(install):
    return sorted(slug for (slug,) in install.sql("SELECT slug FROM rally_rally"))


def test_a_restore_asks_first_keeps_what_was_here_and_can_be_undone(served):
    owner = served.owner
    served.demo(players=1)
    both = rallies(served)
    confirm = look_inside(owner, "/restore/", file=served.backup)
    form = form_on(owner, confirm)
    assert "Tick this" in owner.submit(confirm, **form).text and rallies(served) == both

    assert "numbered from 601" in owner.submit(confirm, **form, sure="on").text
    assert rallies(served) == ["demo"] and owner.get("/computer/").status == 302

    owner = log_in(served.running.url)
    owner.submit(confirm, **form, sure="on")  # from a page that was open in another tab
    page = owner.get("/restore/").text
    assert "since you opened the page" in page
    (kept,) = set(re.findall(r"\?snapshot=before-restore[^\"]+", page))
    assert (
        owner.get(f"/backup/{kept}").body == next(served.data.glob("snapshots/before-restore*")).read_bytes()
    )
    owner.submit(f"/restore/{kept}", **form_on(owner, f"/restore/{kept}"), sure="on", cars_since="no")
    assert rallies(served) == both
    assert max(served.sql("SELECT next_car_number FROM rally_rally")) < (10,)


def test_the_wrong_file_is_named_and_leaves_nothing(served):
    wrong = {
        b"Name,Hands\n": "is not a Card Rally backup",
        served.backup[:50_000]: "is damaged",
        served.backup.replace(b"Olive", b"Olave"): "is damaged",
        b"": "file is empty",
    }
    for content, refusal in wrong.items():
        page = served.owner.upload("/restore/", file=content).text
        assert refusal in page and str(served.data) not in page
    assert not list(served.data.glob("snapshots/uploaded*"))
    for page in ("/restore/", "/backup/"):
        assert served.owner.get(f"{page}?snapshot=../secret-key").headers["Location"] == "/restore/"


def test_a_dead_laptops_database_brings_the_last_changes_from_its_log(served, tmp_path):
    file = tmp_path / "cardrally.sqlite3"
    file.write_bytes(served.backup)
    with closing(sqlite3.connect(file)) as laptop:
        laptop.executescript("PRAGMA application_id = 0; PRAGMA journal_mode = WAL")
        laptop.executescript("UPDATE rally_rally SET name = 'Only in the log'")
        files = {"file": file.read_bytes(), "log": (tmp_path / "cardrally.sqlite3-wal").read_bytes()}
    alone = served.owner.get(look_inside(served.owner, "/restore/", file=files["file"])).text
    assert "choose both files" in alone and "Only in the log" not in alone
    both = served.owner.get(look_inside(served.owner, "/restore/", **files)).text
    assert "choose both files" not in both and "Only in the log" in both


def status_for_a_promise_of(size, server, path, cookies):
    """The body is never sent, so only a refusal can come."""
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request("POST", path, headers={"Content-Length": str(size), "Cookie": cookies})
        return connection.getresponse().status


def test_only_the_first_run_link_restores_a_fresh_installation_and_it_may_bring_a_large_file(
    served, on_sqlite
):
    large = on_sqlite.folder / "large"
    large.write_bytes(served.backup)
    with closing(sqlite3.connect(large)) as file:  # free pages, which the seal doesn't cover
        file.executescript(f"CREATE TABLE x AS SELECT zeroblob({LARGEST_REQUEST}); DROP TABLE x")
    assert large.stat().st_size > LARGEST_REQUEST

    with on_sqlite.server() as server:
        page = re.search(r"/setup/\S+", server.output)[0] + "restore/"
        stranger, secretary = Visitor(server.url), Visitor(server.url)
        assert [stranger.get(path).status for path in ("/setup/guess/restore/", "/restore/")] == [404, 302]
        assert "backup_permit" not in stranger.cookies
        secretary.get(page)
        permit = f"backup_permit={secretary.cookies['backup_permit'].value}"
        for size, path, cookies in [
            (LARGEST_REQUEST + 1, page, ""),
            (LARGEST_REQUEST + 1, page, permit[:-4]),
            (LARGEST_REQUEST + 1, "/restore/", permit),
            (LARGEST_REQUEST + 1, "/login/", permit),
            (LARGEST_BACKUP + 1, page, permit),
        ]:
            assert status_for_a_promise_of(size, server, path, cookies) == 413

        confirm = look_inside(secretary, page, file=large.read_bytes())
        assert "Restored" in secretary.submit(confirm, **form_on(secretary, confirm)).text
        assert secretary.get(page).headers["Location"] == "/"
        log_in(server.url)
    assert rallies(on_sqlite) == ["demo"]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\club #1.sqlite3"), "file:////server/share/club%20%231.sqlite3"),
        (PureWindowsPath(r"C:\Zoë\club"), "file:///C:/Zo%C3%AB/club"),
        (PurePosixPath("/home/club?"), "file:///home/club%3F"),
    ],
)
def test_sqlite_is_given_a_uri_with_no_authority(path, uri):
    assert read_only_uri(path) == f"{uri}?mode=ro"

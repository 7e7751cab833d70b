"""`cardrally open`, and the server following what its owner chooses."""

import re
import signal
import socket
from http.client import HTTPException

import pytest

from tests.cardrally.visitor import Visitor
from tests.factories import PASSWORD
from tests.installs import new_install
from tests.opened import ANOTHER_ADDRESS, Opened, keep_port, listens, wait_for

ACCOUNT = {"first_name": "Olive", "username": "olive", "password1": PASSWORD, "password2": PASSWORD}


def become_owner(url, path):
    owner = Visitor(url)
    assert owner.submit(path, **ACCOUNT).status == 302
    return owner


def log_in(url, password=PASSWORD):
    return Visitor(url).log_in({"organizer": {"username": "olive", "password": password}})


def change(owner, path, **fields):
    """Presses the button, and waits for the server to come back."""
    assert "One moment" in owner.submit(path, on="/password/", go="1", **fields).text

    def is_back():
        try:
            return "HX-Redirect" in owner.get("/computer/restarted/").headers
        except (OSError, HTTPException):
            return False

    wait_for(is_back)


def test_two_double_clicks_at_once_make_one_server_and_both_show_the_first_run_link(empty_install):
    port = keep_port(empty_install)
    with Opened(empty_install) as one, Opened(empty_install) as other:
        assert one.link == other.link and one.link.startswith(f"http://127.0.0.1:{port}/setup/")
        wait_for(lambda: {one.process.poll(), other.process.poll()} == {0, None})
        assert (one.output + other.output).count("running already") == 1
        become_owner(one.url, one.path)
        with Opened(empty_install) as later:
            assert (later.path, later.status()) == ("/", 0)


def test_it_finds_serve_on_its_own_port_and_the_second_shortcut_resets_the_owners_password(install):
    with install.server() as server:
        become_owner(server.url, re.search(r"/setup/\S+", server.output)[0])
        with Opened(install, "--reset-password") as opened:
            assert (opened.url, opened.status()) == (server.url, 0)
        owner = Visitor(server.url)
        form = owner.get(opened.path).headers["Location"]
        assert "<b>olive</b>" in owner.get(form).text
        owner.submit(form, new_password1="another long drive", new_password2="another long drive")
        log_in(server.url, "another long drive")
        assert "has been used" in Visitor(server.url).get(opened.path).text


def test_a_port_that_another_card_rally_has_is_left_for_good(install, template):
    usual = keep_port(install)
    another_folder = new_install(postgres=False, like=template(False))
    with another_folder as other, other.server(port=usual), Opened(install) as opened:
        assert opened.port != usual
        become_owner(opened.url, opened.path)
    with Opened(install) as again:
        assert (again.port, again.path) == (opened.port, "/")


def test_a_port_that_was_asked_for_is_never_swapped(install):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with Opened(install, "--port", port) as opened:
            assert opened.status() == 2
    assert f"Port {port} is in use" in opened.output and not opened.shown


def test_phones_stay_out_until_let_in_which_lasts_until_they_are_shut_out(install):
    port = keep_port(install)
    with Opened(install) as opened:
        owner = become_owner(opened.url, opened.path)
        assert not listens(ANOTHER_ADDRESS, port)
        change(owner, "/computer/phones/in/")
        assert Visitor(f"http://{ANOTHER_ADDRESS}:{port}").get("/login/").status == 200
        assert len(opened.shown) == 1
    assert opened.status() == 0
    with install.server(CARDRALLY_LAN="false") as server:
        assert not listens(ANOTHER_ADDRESS, server.port)
    with Opened(install) as again:
        assert listens(ANOTHER_ADDRESS, again.port)
        change(owner, "/computer/phones/out/")
        assert not listens(ANOTHER_ADDRESS, port)


def test_when_the_port_that_phones_know_is_taken_the_owner_is_told_and_can_go_back(install):
    kept = keep_port(install)
    with Opened(install) as opened:
        change(become_owner(opened.url, opened.path), "/computer/phones/in/")
    with socket.create_server(("127.0.0.1", kept)) as other, Opened(install) as moved:
        owner = log_in(moved.url)
        assert f"had taken port {kept}" in owner.get(moved.path).text
        owner.submit("/computer/port/", on="/computer/", port=kept)
        assert f"still has port {kept}" in owner.get("/computer/").text
        other.close()
        owner.submit("/computer/port/", on="/computer/", port=kept)
        assert wait_for(lambda: moved.shown[1:]) == [f"{opened.url}/computer/"]
        assert "had taken" not in log_in(opened.url).get("/computer/").text


def test_a_public_address_takes_effect_and_a_wrong_one_can_be_mended_at_the_computer(install):
    keep_port(install)
    with Opened(install) as opened:
        change(become_owner(opened.url, opened.path), "/computer/public/", address="Rally.test")
        through_the_tunnel = Visitor(opened.url, {"Host": "rally.test"})
        assert through_the_tunnel.get("/login/").status == 200
        assert through_the_tunnel.cookies["csrftoken"]["secure"]
        owner = log_in(opened.url)
        assert not any(cookie["secure"] for cookie in owner.cookies.values())
        assert 'data-url="https://rally.test/hello/"' in owner.get("/computer/").text
        change(owner, "/computer/public/drop/")
        assert through_the_tunnel.get("/login/").status == 400


def test_the_page_stops_the_server_and_the_next_start_is_not_stopped_by_that(install):
    port = keep_port(install)
    with Opened(install) as opened:
        owner = become_owner(opened.url, opened.path)
        assert "is stopping" in owner.submit("/computer/stop/", go="1").text
        with Opened(install) as straight_after:
            assert opened.status() == 0
            assert straight_after.port == port and owner.get("/computer/").status == 200
            straight_after.process.send_signal(signal.SIGINT)
            assert straight_after.status() == 0
    assert not listens("127.0.0.1", port)


def test_a_server_that_was_killed_is_not_taken_to_be_running(install):
    port = keep_port(install)
    with Opened(install) as opened:
        assert opened.port == port
        opened.process.kill()
    wait_for(lambda: not listens("127.0.0.1", port))
    with Opened(install) as again:
        assert again.link == opened.link and again.process.poll() is None


@pytest.mark.parametrize("damaged_from", [0, 200_000])
def test_a_damaged_database_is_set_aside_and_the_browser_offers_the_snapshots(on_sqlite, damaged_from):
    install, file = on_sqlite, on_sqlite.data / "cardrally.sqlite3"
    keep_port(install)
    demo = install.demo(players=3)
    (install.data / "snapshots").mkdir(exist_ok=True)
    install.run("backup", install.data / "snapshots/rolling-2020-01-01T120000.000000Z.sqlite3")
    file.write_bytes(damaged := file.read_bytes()[:damaged_from].ljust(file.stat().st_size, b"?"))
    with Opened(install) as opened:
        secretary = Visitor(opened.url)
        page = secretary.get(opened.path).text
        assert "was damaged" in page
        (snapshot,) = re.findall(r'href="(\?snapshot=[^"]+)"', page)
        seen = re.search(r'name="seen" value="([^"]+)"', secretary.get(opened.path + snapshot).text)[1]
        assert "Restored" in secretary.submit(opened.path + snapshot, seen=seen).text
        assert secretary.log_in(demo).get("/run/demo/").status == 200
    assert [one.read_bytes() for one in install.data.glob("snapshots/set-aside*.sqlite3")] == [damaged]


def test_damage_under_a_running_server_gets_a_page_that_says_what_to_do(on_sqlite):
    demo = on_sqlite.demo(players=1)
    ((page,),) = on_sqlite.sql("SELECT rootpage FROM sqlite_master WHERE name = 'rally_rally'")
    ((size,),) = on_sqlite.sql("PRAGMA page_size")
    with (on_sqlite.data / "cardrally.sqlite3").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"?" * size)
    with on_sqlite.server() as server:
        answer = Visitor(server.url).get(f"/r/{demo['rally']}/")
    assert answer.status == 503 and "open Card Rally again" in answer.text


def test_a_newer_database_is_left_where_it_is(install):
    keep_port(install)
    install.sql("INSERT INTO django_migrations (app, name, applied) VALUES ('rally', '9999_x', '2040-01-01')")
    with Opened(install) as opened:
        assert opened.status() == 2
    assert "from a newer Card Rally" in opened.output and not list(install.data.glob("snapshots/*"))

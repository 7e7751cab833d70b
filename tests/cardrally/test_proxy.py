"""Behind a tunnel or a proxy."""

import re
import subprocess
import sys

import pytest
from django.test import RequestFactory

from rally.web.throttle import client_address
from tests.cardrally.visitor import Visitor
from tests.hosting import behind_caddy
from tests.installs import send_draws
from tests.servers import ROOT, environment

PUBLIC = "https://rally.test"
TUNNEL = {"Host": "rally.test", "Origin": PUBLIC}


def guess(visitor, forwarded_for):
    return visitor.submit("/login/", {"X-Forwarded-For": forwarded_for}, username="demo", password="wrong")


def guessed_from(install):
    return sorted(str(ip) for (ip,) in install.sql("SELECT ip_address FROM axes_accessattempt"))


def test_djangos_deployment_check_is_clean_behind_https(tmp_path):
    env = environment(CARDRALLY_DATA=str(tmp_path), CARDRALLY_PUBLIC_URL=PUBLIC)
    said = subprocess.check_output([sys.executable, "manage.py", "check", "--deploy"], cwd=ROOT, env=env)
    assert said == b"System check identified no issues (0 silenced).\n"


def test_two_processes_that_start_together_behind_caddy_serve_one_rally(empty_install):
    install = empty_install
    with behind_caddy(install.url) as site:
        links = {re.search(r"/setup/\S+", server.output)[0] for server in site.servers}
        assert len(links) == 1
        install.data = site.data
        install.env["CARDRALLY_DATA"] = str(site.data)
        demo = install.demo(players=2)
        ticket, token = demo["players"][0]["url"], demo["passes"][0]["token"]
        assert ticket.startswith(f"{site}/")

        organizer = Visitor(site, {}, site.trusting()).log_in(demo)
        assert all(cookie["secure"] for cookie in organizer.cookies.values())
        pages = [organizer.get("/desk/demo/cars/1/") for _ in range(4)]  # two from each process
        assert all(f'data-url="{ticket}"' in page.text for page in pages)
        assert "max-age=" in pages[0].headers["Strict-Transport-Security"]
        assert pages[0].headers["Referrer-Policy"] == "strict-origin"
        assert "unsafe" not in pages[0].headers["Content-Security-Policy"]

        guess(Visitor(site, {}, site.trusting()), "203.0.113.9")
        assert guessed_from(install) == ["127.0.0.1"]

        draw = {"id": "7b1e3c52-9d0a-4f6b-8a55-0c1d2e3f4a5b", "player": "1A", "hand": 1, "card": "K"}
        for _ in range(2):
            assert send_draws(site, token, [draw], opener=site.opener)["results"][0]["status"] == "counted"

        site.servers[0].stop()
        assert [organizer.get("/run/demo/").status for _ in range(2)] == [200, 200]
        site.servers[1].stop()
        assert organizer.get(f"/pass/{token}/", {"Referer": ticket}).status == 502
        log = site.caddy_log.read_text()
        assert '"status": 502' in log and token not in log and ticket not in log


def test_a_tunnel_on_this_computer_is_believed_and_the_laptop_works_without_it(install):
    demo = install.demo(players=2)
    with install.server("--public-url", PUBLIC) as server:
        guess(Visitor(server.url, TUNNEL), "198.51.100.1, 203.0.113.9")  # the visitor made up the first
        assert guessed_from(install) == ["203.0.113.9"]

        plain = Visitor(server.url, TUNNEL).get(
            "/login/", {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "http"}
        )
        assert (plain.status, plain.headers["Location"]) == (301, f"{PUBLIC}/login/")
        stranger = Visitor(server.url).get("/login/", {"Host": "other.test"})
        assert (stranger.status, stranger.headers["Location"]) == (301, f"{PUBLIC}/login/")
        assert f'data-url="{PUBLIC}/' in Visitor(server.url).log_in(demo).get("/desk/demo/cars/1/").text


@pytest.mark.parametrize(
    "options", [[], ["--public-url", PUBLIC, "--proxy", "10.0.0.2"]], ids=["none", "another"]
)
def test_forwarded_headers_from_anyone_but_the_proxy_are_ignored(install, options):
    with install.server(*options) as server:
        guess(Visitor(server.url), "203.0.113.9")
    assert guessed_from(install) == ["127.0.0.1"]


def test_a_name_that_the_server_was_not_given_is_told_so(client):
    page = client.get("/login/", headers={"Host": "other.test"})
    assert page.status_code == 400 and "goes by another address" in page.text


def test_ten_wrong_passwords_lock_one_name_at_one_address_and_not_the_car_park(
    olive, other_organizer, client
):
    def log_in(username, password, address="203.0.113.9"):
        return client.post(
            "/login/", {"username": username, "password": password}, REMOTE_ADDR=address
        ).status_code

    assert [log_in(name, "wrong") for name in ["olive", "Olive"] * 5] == [200] * 9 + [429]
    assert log_in("OLIVE", "a long drive") == 429
    assert log_in("otto", "a long drive") == 302
    assert log_in("olive", "a long drive", "198.51.100.1") == 302


@pytest.mark.parametrize(
    ("remote", "counted_as"),
    [
        ("203.0.113.9", "203.0.113.9"),
        ("::ffff:203.0.113.9", "203.0.113.9"),
        ("2001:db8:1:2:aaaa::7", "2001:db8:1:2::"),
        ("unknown", "0.0.0.0"),
    ],
)
def test_throttles_count_a_subscriber_as_one_address(remote, counted_as):
    request = RequestFactory().get("/", REMOTE_ADDR=remote, headers={"X-Forwarded-For": "198.51.100.1"})
    assert client_address(request) == counted_as

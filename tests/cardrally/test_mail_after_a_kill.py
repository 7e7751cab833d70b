"""The real server, killed while the mail server is away."""

import time
import urllib.request
from http.cookiejar import CookieJar
from urllib.parse import urlencode


def visitor(server):
    """Gives a function that opens a form and sends it."""
    cookies = CookieJar()
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(cookies)
    )

    def send(path, page=None, **typed):
        browser.open(server.url + (page or path)).close()
        token = next(one.value for one in cookies if one.name == "csrftoken")
        with browser.open(
            server.url + path, urlencode({"csrfmiddlewaretoken": token, **typed}).encode()
        ) as answer:
            return answer.read().decode()

    return send


def test_every_kind_of_letter_goes_once_when_both_are_back(install, post_office):
    account = install.demo(4)["organizer"]
    with install.server(**post_office.environment) as server:
        organizer, stranger = visitor(server), visitor(server)
        organizer("/login/", **account)
        organizer("/my-address/", email="olive@home.test", password=account["password"])
        organizer("/run/demo/registration/open/", "/run/demo/registration/", open="yes")
        for name in ("Xan", "Yul"):
            entry = {"name_0": name, "plays_0": 1, "typed_name": name, "email": f"{name}@home.test"}
            assert "You are car" in stranger("/r/demo/register/", **entry)
        stranger("/r/demo/lost-ticket/", email="xan@home.test")
        stranger("/forgotten/", email="olive@home.test")
        organizer("/run/demo/announcements/", text="Rain date", email="on")
        deadline = time.monotonic() + 30
        while len(install.sql("SELECT id FROM rally_letter WHERE tries > 0")) < 4:
            assert time.monotonic() < deadline
            time.sleep(0.2)
        server.process.kill()

    with install.server(**post_office.environment):
        post_office.open().wait_for(6, seconds=150)
        time.sleep(3)  # in which a double would show
    assert sorted((one["To"][:3], one["Subject"].split(": ")[-1][:11]) for one in post_office.taken) == [
        ("Xan", "Rain date"),
        ("Xan", "you are car"),
        ("Xan", "your ticket"),
        ("Yul", "Rain date"),
        ("Yul", "you are car"),
        ("oli", "A new passw"),
    ]

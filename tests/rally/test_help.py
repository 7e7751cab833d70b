"""The manual inside the app."""

import re
from urllib.parse import urldefrag, urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from rally.help import manual
from rally.help.topics import TOPICS
from tests import day
from tests.browser.pages import every_page
from tests.every_url import WHO_MAY, BusyRally
from tests.servers import ROOT

PAGES = sorted(file.name for file in (ROOT / "docs").glob("*.md"))
# The TVs have nobody at them, a seat has "How to play", and the check sheet carries its own.
WITHOUT_A_LINK = {"big_screen", "casino_screen", "casino_seat", "check_sheet"}
LEFT_AT_THE_CONTENTS = {"help", "help_page"}


def read(address, client=None):
    return BeautifulSoup((client or Client()).get(address, follow=True).content, "html.parser")


def leads_somewhere(link):
    path, anchor = urldefrag(link)
    return Client().get(path).status_code == 200 and (not anchor or bool(read(path).find(id=anchor)))


def links_in(name):
    found = read(f"/help/{name}").main.select("[href], [src]")
    return {urljoin(f"/help/{name}", one.get("href") or one["src"]) for one in found}


def test_every_page_links_to_its_part_of_the_manual(rally, olive):
    clients, links, unlisted = {False: Client(), True: day.signed_in(olive)}, {}, set()
    for label, address, staff in every_page(BusyRally(rally, olive)):
        if label in WHO_MAY:
            link = read(address, clients[staff]).select_one(".masthead .help")
            links[label] = link and link["href"]
            unlisted |= {label} - TOPICS.keys()
    assert unlisted == WITHOUT_A_LINK | LEFT_AT_THE_CONTENTS
    assert {name for name, link in links.items() if not link} == WITHOUT_A_LINK
    assert links["sign_in"] == "/help/organizer.md#sign-in"
    assert links["ticket"] == "/help/player.md#your-ticket"


def test_every_topic_is_a_page_and_leads_somewhere(db):
    assert TOPICS.keys() - WHO_MAY.keys() == set()
    assert [topic for topic in set(TOPICS.values()) if not leads_somewhere(f"/help/{topic}")] == []
    assert not leads_somewhere("/help/organizer.md#nothing")


def test_an_error_page_links_to_the_contents(db):
    assert read("/nothing/").select_one(".masthead .help")["href"] == "/help/"


@pytest.mark.parametrize("name", PAGES)
def test_a_pages_links_and_pictures_work_with_no_internet(name, db):
    ours = [link for link in links_in(name) if not urlsplit(link).netloc]
    assert [link for link in ours if not leads_somewhere(link)] == []
    page = read(f"/help/{name}")
    assert page.h1.text == (ROOT / "docs" / name).read_text("utf-8").splitlines()[0].removeprefix("# ")
    assert not page.select("main [style], img[src^=http]")  # the content security policy would refuse them


def test_the_contents_list_every_page(db):
    assert {f"/help/{name}" for name in PAGES} - links_in("index.md") == {"/help/index.md"}


def test_the_readmes_links_into_the_manual_work(db):
    links = re.findall(r'[("]docs/([^)"]+)', (ROOT / "README.md").read_text("utf-8"))
    assert len(links) > 20
    assert [link for link in links if not leads_somewhere(f"/help/{link}")] == []


@pytest.mark.parametrize("name", ["nothing.md", "images", "../README.md", "%2e%2e/pyproject.toml", "a%00.md"])
def test_nothing_but_the_manual_is_served(name, client, db):
    assert client.get(f"/help/{name}").status_code == 404


def test_a_picture_is_served_as_one(client, db):
    answer = client.get("/help/images/sign-in.png")
    assert answer["Content-Type"] == "image/png"
    assert answer.getvalue() == (ROOT / "docs/images/sign-in.png").read_bytes()


def test_the_page_in_the_check_sheet_needs_nothing_from_the_server():
    assert not BeautifulSoup(manual.page("monitor.md").body, "html.parser").select("[href], [src]")

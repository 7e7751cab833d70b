"""The installer's whole life under Wine. `bin/try-installer` runs this; the test suite doesn't."""

import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP
from tests.browser.organizer import Organizer
from tests.browser.phone.handset import until
from tests.browser.test_whole_day import play_the_day
from tests.browser.wine import PATIENCE, windows
from tests.servers import free_port
from windows.__main__ import INSTALLER

MENU = r"%APPDATA%\Microsoft\Windows\Start Menu\Programs\Card Rally"
INSTALL = r"start /wait C:\setup.exe /S"
IS_LISTED = r"reg query HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\CardRally"
FOLDER = r"%LOCALAPPDATA%\Programs\Card Rally"


@pytest.fixture
def server():
    port = free_port()
    return SimpleNamespace(port=port, url=f"http://127.0.0.1:{port}")


@pytest.fixture
def laptop(server, tmp_path):
    """Its user's name has an accent and a space, and its settings belong to some other Python."""
    assert INSTALLER.exists(), "Run bin/package first."
    other_python = {"PYTHONHOME": r"C:\other", "PYTHONPATH": r"C:\other"}
    with windows(tmp_path, CARDRALLY_PORT=str(server.port), **other_python) as laptop:
        (laptop.drive / "other").mkdir()
        (laptop.drive / "other/django.py").write_text("raise SystemExit('The wrong Django')")
        shutil.copy(INSTALLER, laptop.drive / "setup.exe")
        yield laptop


def stop(olive, laptop):
    olive.page.goto("/")
    olive.follow("This computer")
    olive.follow("Stop Card Rally")
    olive.press("Stop Card Rally")
    olive.sees("Card Rally is stopping")
    until(lambda: laptop.type('tasklist | find "python.exe"') == 1, PATIENCE)


def test_a_rally_outlasts_an_upgrade_and_the_removal(laptop, server, visit):
    program = laptop.home / "AppData/Local/Programs/Card Rally/program"
    database = laptop.home / "AppData/Local/cardrally/cardrally.sqlite3"
    assert laptop.type(INSTALL) == 0
    assert laptop.type(IS_LISTED) == 0

    first_page = laptop.double_click(rf"{MENU}\Card Rally.lnk")
    assert first_page.startswith(f"{server.url}/setup/")
    olive, ann = play_the_day(visit, LAPTOP, first_page)
    money, results = olive.page.url, ann.url
    standings = ann.locator(".standing").all_inner_texts()
    with olive.page.expect_popup() as opening:
        olive.page.get_by_role("link", name="Help").click()
    expect(opening.value.get_by_role("heading", level=1)).to_have_text("Prices, items and payments")
    assert laptop.double_click(r"%USERPROFILE%\Desktop\Card Rally.lnk") == f"{server.url}/"

    olive.page.goto("/")
    olive.follow("This computer")
    olive.press("Let phones in")
    expect(olive.page.get_by_text("Let in", exact=True)).to_be_visible(timeout=PATIENCE * 1000)

    left_over = program / "Lib/site-packages/rally/migrations/9999_of_another_version.py"
    left_over.write_text("raise SystemExit('A file of another version')")
    files = set(program.rglob("*"))
    assert laptop.type(INSTALL) == 2, "It must refuse while Card Rally is running."
    assert files <= set(program.rglob("*"))
    stop(olive, laptop)
    assert laptop.type(INSTALL) == 0
    assert not left_over.exists()

    olive = Organizer(visit(laptop.double_click(rf"{MENU}\Card Rally - forgotten password.lnk")))
    for label in ("New password", "New password confirmation"):
        olive.fill(label, "a rainy Sunday")
    olive.press("Save the password")
    olive.page.goto(money)
    expect(olive.page.get_by_role("row", name="Cash")).to_have_text("Cash$29$0$30")
    assert visit(results).locator(".standing").all_inner_texts() == standings
    stop(olive, laptop)

    kept = database.read_bytes()
    assert laptop.type(rf'start /wait "" "{FOLDER}\uninstall.exe" /S') == 0
    until(lambda: not program.parent.exists(), PATIENCE)  # it works from a copy of itself
    assert laptop.type(IS_LISTED) == 1
    assert not list(laptop.home.rglob("Card Rally*"))
    assert database.read_bytes() == kept
    assert b"Sunday rally" in kept

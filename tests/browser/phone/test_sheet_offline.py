"""The page itself, with no signal: reopening it, the airplane mode check, and a server upgrade."""

import shutil

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests import day
from tests.browser.phone.handset import counting, nudge, until
from tests.servers import ROOT, Server, url_of_test_database

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
CACHED_PAGE = """fetch(location.pathname, { cache: "only-if-cached", mode: "same-origin" })
  .then((got) => got.text(), () => "")"""
on_both_origins = pytest.mark.parametrize("origin", ["secure", "plain"])


def open_and_keep(handset, url, origin):
    sheet = handset.open(url)
    sheet.wait_all_sent()
    assert sheet.page.evaluate("isSecureContext") == (origin == "secure")
    if origin == "secure":
        until(lambda: sheet.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    return sheet


@on_both_origins
def test_forty_cars_with_no_signal_survive_a_browser_restart(handset, relay, rally, monitor, origin):
    for number in range(1, 36):
        day.car(rally, **{f"Driver {number}": 1 + (number % 10 == 0)})
    url = getattr(relay, origin) + monitor.held.get_absolute_url()
    sheet = open_and_keep(handset, url, origin)

    relay.signal = "none"
    for number in range(36, 39):  # these sign in after the monitor has left, and 39 and 40 never do
        day.car(rally, **{f"Driver {number}": 1})
    drawn = {car: [RANKS[car % 13], *["9"] * (car in (10, 20, 30))] for car in range(1, 41)}
    for car, cards in drawn.items():
        sheet.record(car, *cards)
    expect(sheet.status).to_have_text("43 cards saved on this phone, waiting for signal")
    expect(sheet.page.get_by_text("Don’t reload this page")).to_have_count(int(origin == "plain"))

    handset.close()
    sheet = handset.open(url)
    if origin == "secure":
        sheet.page.reload()
    expect(sheet.status).to_have_text("43 cards saved on this phone, waiting for signal")
    assert not rally.draws.exists()

    relay.signal = "good"
    expect(sheet.status).to_have_text("All sent, 2 held")
    assert rally.draws.count() == 43
    assert counting(rally) == {f"{car}A": " ".join(drawn[car]) for car in range(1, 39)}
    assert list(rally.draws.filter(state="held").values_list("code", "card")) == [("39A", "A"), ("40A", "2")]


@on_both_origins
def test_the_airplane_mode_check_passes_only_with_no_signal(handset, relay, rally, monitor, origin):
    url = getattr(relay, origin) + monitor.held.get_absolute_url()
    sheet = open_and_keep(handset, url, origin)
    sheet.follow("try it in airplane mode")
    sheet.press("Save a test")
    expect(sheet.page.get_by_role("alert")).to_contain_text("still reaches the server")

    for signal, verdict in [("good", "proves nothing"), ("none", "This phone is ready")]:
        relay.signal = "none"
        sheet.press("Save a test")
        expect(sheet.page.get_by_text("The test is saved")).to_be_visible()
        sheet.page.close()
        relay.signal = signal
        sheet = handset.open(url)
        expect(sheet.page.get_by_text(verdict)).to_be_visible()
    assert not rally.draws.exists()


@pytest.fixture(scope="module")
def upgraded(django_db_setup, tmp_path_factory):
    """A later edition on the same database, whose status line says "Every card sent"."""
    copy = tmp_path_factory.mktemp("upgraded")
    packages = ("cardrally", "scoring", "rally", "checkpoints", "finish", "casino")
    for folder in (*packages, "static", "templates", "docs"):
        shutil.copytree(ROOT / folder, copy / folder)
    script = copy / "static/checkpoints/phone/status.js"
    script.write_text(script.read_text().replace("All sent", "Every card sent"))
    env = {"DATABASE_URL": url_of_test_database(), "CARDRALLY_SECRET_KEY": settings.SECRET_KEY}
    with Server("--data", copy / "data", cwd=copy, **env) as server:
        yield server


@on_both_origins
def test_the_old_page_sends_to_an_upgraded_server_and_then_gives_way(
    upgraded, handset, relay, rally, monitor, player, origin
):
    url = getattr(relay, origin) + monitor.held.get_absolute_url()
    sheet = open_and_keep(handset, url, origin)
    relay.signal = "none"
    sheet.record(1, "K", "9")
    handset.close()

    relay.upstream, relay.signal = upgraded, "good"
    sheet = handset.open(url)
    expect(sheet.status).to_have_text("All sent")
    assert counting(rally) == {"1A": "K 9"}

    old = sheet.page.evaluate("document.documentElement.dataset.edition")
    until(lambda: (page := sheet.page.evaluate(CACHED_PAGE)) and old not in page)
    if origin == "secure":
        until(lambda: old not in str(sheet.page.evaluate("caches.keys()")))
    relay.signal = "none"
    handset.close()
    expect(handset.open(url).status).to_have_text("Every card sent")


def test_an_old_page_that_has_lost_a_file_offers_a_way_out(upgraded, handset, relay, rally, monitor, player):
    url = relay.plain + monitor.held.get_absolute_url()
    sheet = open_and_keep(handset, url, "plain")
    relay.signal = "none"
    sheet.record(1, "K", "9")
    expect(sheet.status).to_contain_text("waiting for signal")
    script = sheet.page.locator("script").get_attribute("src")
    # A request for a fresh copy that fails takes the cached one with it.
    sheet.page.evaluate("script => fetch(script, { cache: 'reload' }).catch(() => {})", script)
    handset.close()

    relay.upstream, relay.signal = upgraded, "good"
    sheet = handset.open(url, starts=False)
    sheet.follow("open the check sheet afresh")
    expect(sheet.status).to_have_text("Every card sent")
    assert counting(rally) == {"1A": "K 9"}


def test_the_first_load_is_under_100_kb_and_all_from_the_server(handset, relay, monitor, player):
    sheet = handset.open(relay.plain + monitor.held.get_absolute_url())
    sheet.wait_all_sent()
    asked = sheet.page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert len(asked) > 20
    assert all(address.startswith(relay.plain) for address in asked)
    assert 10_000 < sum(size for _, size in relay.fetched) < 100_000


def test_a_pass_that_never_had_signal_says_so_and_then_opens(handset, relay, monitor, dealer):
    open_and_keep(handset, relay.secure + monitor.held.get_absolute_url(), "secure")
    relay.signal = "none"
    sheet = handset.open(relay.secure + dealer.held.get_absolute_url())
    expect(sheet.page.get_by_text("This pass needs signal once")).to_be_visible()
    relay.signal = "good"
    nudge(sheet)
    expect(sheet.heading).to_have_text("The finish")


def test_on_https_the_screen_is_kept_awake(open_pass, relay, monitor):
    spy = "if (navigator.wakeLock) navigator.wakeLock.request = async (kind) => { window.awake = kind; }"
    page = open_pass(monitor, spy).page
    page.goto(relay.secure + monitor.held.get_absolute_url())
    assert until(lambda: page.evaluate("window.awake")) == "screen"

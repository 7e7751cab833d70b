"""The phone's own storage."""

import json
from pathlib import Path
from uuid import uuid4

from playwright.sync_api import expect

from cardrally.demo import add_demo
from checkpoints.models import Device
from tests.browser.chromium import PHONE
from tests.browser.phone.handset import counting, nudge, until
from tests.browser.sheet import Sheet

# Phones hold this in the field. A change of format adds another file, and never edits this one.
VERSION_1 = json.loads(Path(__file__).with_name("storage-v1.json").read_text())
STORE_AS_VERSION_1 = """contents => new Promise((resolve) => {
  const opening = indexedDB.open("cardrally", 1);
  opening.onupgradeneeded = () => {
    for (const [name, keyPath] of [["draws", "draw.id"], ["notes", ["token", "name"]]]) {
      const store = opening.result.createObjectStore(name, { keyPath });
      for (const row of contents[name]) store.put(row);
    }
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""
WATCH = """
  window.transactions = [];
  const begin = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = function (...options) {
    window.database = this;
    window.transactions.push(begin.apply(this, options));
    return window.transactions.at(-1);
  };
"""
FULL_AT_THE_NINE = """
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (row) {
    if (row.draw?.card === "9" && !window.freed) throw new DOMException("Full", "QuotaExceededError");
    return put.call(this, row);
  };
"""
UNREADABLE = """
  const open = IDBFactory.prototype.open;
  IDBFactory.prototype.open = function (...options) {
    if (!window.mended) throw new DOMException("Lost", "UnknownError");
    return open.apply(this, options);
  };
"""


def phone_holding(visit, relay, contents):
    page = visit(f"{relay.plain}/healthz", PHONE)
    page.evaluate(STORE_AS_VERSION_1, contents)
    return Sheet(page)


def test_a_version_1_outbox_opens_and_sends(visit, relay, rally, monitor, player):
    sheet = phone_holding(visit, relay, VERSION_1)
    rally.passes.update(token="frozen-token")
    sheet.page.route("**/api/**", lambda route: route.abort())
    sheet.page.goto(f"{relay.plain}/pass/frozen-token/")
    # What waits is a card and its correction.
    expect(sheet.status).to_have_text("1 card saved on this phone, waiting for signal")
    sheet.open(1)
    expect(sheet.page.get_by_role("link", name="1A hand 2: eight, recorded")).to_be_visible()

    sheet.page.unroute("**/api/**")
    nudge(sheet)
    until(Device.objects.filter(name="d0c1a9de-0b5e-4c11-8a70-00000000000d", closed=True).exists)
    assert (rally.draws.count(), counting(rally)) == (3, {"1A": "K 8"})


def test_500_players_and_more_draws_than_one_request_takes(visit, relay, olive):
    rally = add_demo(olive, players=500, drawn=0)
    held = rally.passes.filter(checkpoint=1).first()
    last = rally.cars.last()
    players = list(rally.players.order_by("pk"))[:250]
    slots = [(player.code, hand) for player in players for hand in range(1, player.hands + 1)]
    assert len(slots) > 500
    draws = [{"id": str(uuid4()), "player": code, "hand": hand, "card": "7"} for code, hand in slots]
    records = [
        {"token": held.token, "order": n, "draw": draw, "answer": None} for n, draw in enumerate(draws)
    ]
    sheet = phone_holding(visit, relay, {"draws": records, "notes": []})
    sheet.page.goto(relay.plain + held.get_absolute_url())
    expect(sheet.status).to_have_text("All sent", timeout=60_000)
    assert rally.slots.count() == rally.draws.count() == len(slots)
    assert max(map(len, relay.batches)) <= 500

    rows = sheet.page.locator(".rows a")
    expect(rows).to_have_count(60)
    sheet.page.get_by_role("button", name="Show all").click()
    expect(rows.last).to_contain_text(str(last.number))
    sheet.page.get_by_label("Car number").fill(str(last.number))
    expect(rows).to_have_count(1)


def test_a_dropped_connection_is_opened_again_and_writes_are_strict(open_pass, relay, rally, monitor, player):
    sheet = open_pass(monitor, WATCH)
    relay.signal = "none"
    sheet.open(1)
    sheet.tap("K", "9")
    sheet.page.evaluate("database.close(); transactions.length = 0")
    sheet.confirm()
    assert sheet.page.evaluate("transactions.map(one => [one.mode, one.durability])[0]") == [
        "readwrite",
        "strict",
    ]
    relay.signal = "good"
    sheet.page.reload()
    sheet.wait_all_sent()
    assert counting(rally) == {"1A": "K 9"}


def test_a_card_that_cannot_be_stored_says_to_use_paper(open_pass, rally, monitor, player):
    sheet = open_pass(monitor, FULL_AT_THE_NINE)
    sheet.open(1)
    sheet.tap("K", "9")
    for _ in range(2):  # after a reload the king is still only tapped: nothing is stored by halves
        sheet.press("Confirm")
        expect(sheet.page.get_by_role("alert")).to_contain_text("Not saved. Write this on paper")
        expect(sheet.page.get_by_role("listitem")).to_have_text(["1A hand 1: king", "1A hand 2: nine"])
        expect(sheet.status).to_have_text("This phone can’t save cards. Use paper.")
        sheet.page.reload()
    assert not rally.draws.exists()

    sheet.page.evaluate("window.freed = true")
    sheet.confirm()
    sheet.wait_all_sent()
    assert counting(rally) == {"1A": "K 9"}


def test_storage_that_will_not_open_is_never_taken_for_an_empty_outbox(
    open_pass, relay, rally, monitor, player
):
    sheet = open_pass(monitor)
    relay.signal = "none"
    sheet.record(1, "K", "9")
    sheet.page.goto("about:blank")
    relay.signal = "good"
    sheet.page.add_init_script(UNREADABLE)
    sheet.page.goto(relay.plain + monitor.held.get_absolute_url())
    expect(sheet.page.get_by_role("link", name="1 Ann")).to_be_visible()
    expect(sheet.status).to_have_text("This phone can’t save cards. Use paper.")

    sheet.page.evaluate("window.mended = true")
    nudge(sheet)
    sheet.wait_all_sent()
    assert counting(rally) == {"1A": "K 9"}

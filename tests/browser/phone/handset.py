"""A phone whose browser can be closed and opened again, and what the tests ask of it and of the server."""

import time

from tests.browser import chromium
from tests.browser.sheet import Sheet


class Handset:
    def __init__(self, browser_type, profile):
        self._browser_type, self._profile = browser_type, profile
        self.context = None
        self.errors = []

    def open(self, url, *, starts=True):
        if not self.context:
            self.context = self._browser_type.launch_persistent_context(
                self._profile, **chromium.LAUNCH, **chromium.PHONE
            )
            self.context.on("weberror", lambda error: self.errors.append(error.error))
        page = self.context.new_page()
        page.goto(url)
        if starts:
            page.wait_for_selector("h1[tabindex]")
        return Sheet(page)

    def close(self):
        if self.context:
            self.context.close()
        self.context = None


def counting(rally):
    """The cards that count, such as `{"7A": "K 9"}`."""
    cards = {}
    slots = rally.slots.order_by("round", "hand", "stop", "position")
    for code, card in slots.values_list("player__code", "draw__card"):
        cards[code] = f"{cards.get(code, '')} {card}".strip()
    return cards


def nudge(sheet):
    """What the browser does when a network comes or goes. It saves waiting for the next try."""
    sheet.page.evaluate("dispatchEvent(new Event('online'))")


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found

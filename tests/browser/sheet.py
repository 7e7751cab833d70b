"""The check sheet as a monitor or a dealer works it."""

import re

from playwright.sync_api import expect


class Sheet:
    """`Sheet(visit(a_pass.get_absolute_url(), PHONE))`. Cards are written "K", "10" or, with suits, "KH"."""

    def __init__(self, page):
        self.page = page
        self.status = page.locator("#status")
        self.number = page.get_by_label(re.compile(r"^\w+ number$"))
        self.heading = page.get_by_role("heading", level=1)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def follow(self, name):
        self.page.get_by_role("link", name=name).click()

    def to_list(self):
        self.page.wait_for_selector("h1[tabindex]")
        self.page.evaluate("location.hash = '#/'")
        expect(self.number).to_be_visible()

    def open(self, car):
        if not self.number.is_visible():
            self.to_list()
        self.number.fill(str(car))
        self.page.keyboard.press("Enter")
        self.page.wait_for_selector(".foot")

    def tap(self, *cards):
        for card in cards:
            for key in filter(None, re.fullmatch("(.+?)([SHDC]?)", card).groups()):
                self.page.locator(f'.keypad [data-key="{key}"]').click()

    def confirm(self):
        self.page.locator(".foot .main", has_text="Confirm").click()
        self.page.wait_for_selector(".receipt")

    def record(self, car, *cards):
        """A car's cards in the order of its slots. The last player gets more hands if slots run out."""
        self.open(car)
        for card in cards:
            if not self.page.locator(".slot[aria-current]").count():
                self.page.get_by_role("button", name="Another hand").last.click()
            self.tap(card)
        self.confirm()

    def stamp(self, car, but=None):
        self.open(car)
        if but:
            self.page.get_by_role("button", name=but).click()
        self.page.locator(".foot .main", has_text="Stamp").click()
        self.page.wait_for_selector(".receipt")

    def deal(self, code, *cards):
        """Waits until the player is in the dealer's list, then draws their cards."""
        self.to_list()
        self.page.locator(f'.rows a[href="#/car/{code}"]').click()
        self.tap(*cards)
        self.confirm()

    def open_card(self, code, hand, nth=0):
        self.open(code[:-1])
        self.page.get_by_role("link", name=re.compile(f"^{code} hand {hand}[:,]")).nth(nth).click()
        expect(self.heading).to_have_text("Correct a card")

    def correct(self, code, hand, card, nth=0):
        """`correct("7A", 2, "9")`. `nth` picks among several cards of that hand."""
        self.open_card(code, hand, nth)
        self.tap(card)
        self.press("Change it")
        self.page.wait_for_selector(".player")
        self.to_list()

    def strike(self, code, hand, nth=0):
        self.open_card(code, hand, nth)
        self.press("Strike it")
        self.page.wait_for_selector(".player")

    def move(self, wrong, right):
        self.open(wrong)
        self.follow("Wrong")
        self.page.get_by_label("The right").fill(str(right))
        self.page.get_by_role("button", name=re.compile("^(Move to|Swap with)")).click()
        self.page.wait_for_selector(".receipt")

    def more(self, choice):
        self.to_list()
        self.page.get_by_role("link", name="More", exact=True).click()
        expect(self.heading).to_have_text("More")
        self.follow(choice)

    def wait_all_sent(self):
        expect(self.status).to_contain_text("All sent")

    def close_checkpoint(self, *, wait=True):
        """Without `wait` it doesn't wait for the server to hear of it."""
        self.more("Close checkpoint")
        self.press("Close checkpoint")
        expect(self.page.get_by_text("The organizer has every" if wait else "Closed")).to_be_visible()

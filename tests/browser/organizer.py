"""The organizer's pages as someone works them: by the words on the screen."""

from urllib.parse import urlsplit

from playwright.sync_api import expect


class Organizer:
    def __init__(self, page):
        self.page = page

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def follow(self, name):
        self.page.get_by_role("main").get_by_role("link", name=name).first.click()

    def tab(self, name):
        tabs = self.page.get_by_role("navigation", name="This rally")
        link = tabs.get_by_text(name, exact=True)
        link.wait_for(state="attached")
        if not link.is_visible():
            tabs.get_by_text("More").click()
        with self.page.expect_navigation():
            link.click()

    def sees(self, words):
        expect(self.page.get_by_role("main")).to_contain_text(words)

    def fill(self, label, text):
        self.page.get_by_label(label).first.fill(text)

    def choose(self, group, choice):
        self.page.get_by_role("group", name=group).get_by_label(choice, exact=True).check()

    def unfold(self, title):
        summary = self.page.get_by_role("main").locator("summary", has_text=title).first
        if summary.locator("..").get_attribute("open") is None:
            summary.click()

    def set_prize(self, row, *, won_for=None, **boxes):
        """On the Prizes page, before saving. `row` is a prize's title, or None for the empty row."""
        group = self.page.get_by_role("group", name=row or "Another prize", exact=True).last
        name = group.locator("select").get_attribute("name").removesuffix("for")
        if won_for:
            group.locator("select").select_option(label=won_for)
        for column, typed in boxes.items():
            box = self.page.locator(f"[name={name}{column}]")
            if not box.is_visible():
                box.locator("xpath=ancestor::details/summary").click()
            box.fill(typed)

    def make_rally(self, name, date, kind="Baccarat rally"):
        self.follow("New rally")
        self.fill("Name of the rally", name)
        self.fill("Date", date)
        self.choose("Kind of event", kind)
        self.press("Make the rally")
        self.sees("Sign-in is open")

    def sign_with_a_finger(self):
        pad = self.page.locator("[data-signature-pad] svg")
        pad.drag_to(pad, source_position={"x": 20, "y": 60}, target_position={"x": 200, "y": 20})

    def sign_in(self, driver, hands, passenger=None, their_hands=None, *, fee, buys=None):
        """Gives the path of each ticket. The fee must show before the form is sent."""
        self.tab("Sign-in")
        for item, quantity in (buys or {}).items():
            self.fill(f"{item}: How many", str(quantity))
        self.fill("Driver’s name", driver)
        self.choose("Driver’s hands", str(hands))
        if passenger:
            self.fill("Passenger’s name", passenger)
            self.choose("Passenger’s hands", str(their_hands))
        self.sign_with_a_finger()
        self.sees(f"To pay: {fee}")
        self.press("Sign the car in")
        self.sees("Photograph this")
        return self._qr_paths()

    def make_pass(self, name, job):
        self.tab("Team and passes")
        self.follow("New pass")
        self.fill("Whose pass is it?", name)
        self.page.get_by_label("Job").select_option(label=job)
        self.press("Make the pass")
        self.sees("Point the phone’s camera")
        return self._qr_paths()[0]

    def standing(self, name):
        return self.page.locator(".standing", has_text=name)

    def _qr_paths(self):
        return [urlsplit(qr.get_attribute("data-url")).path for qr in self.page.locator(".qr").all()]

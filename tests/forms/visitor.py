"""Finds the buttons of `every_form` on the real pages. Any page that has a button it doesn't know fails."""

from fnmatch import fnmatchcase

from django.test import Client

from tests import day
from tests.casino.test_taps import TAPS
from tests.forms.every_form import ANSWER, CONFIRM, PRESSES
from tests.forms.sending import buttons_on

TAP_ROUTES = {f"casino_{name}" for name in TAPS}  # that test sends each twice, and from an old page


def is_called(name, known):
    return fnmatchcase(name, known.partition(" (")[0])


def known_buttons_on(page):
    buttons = [one for one in buttons_on(page) if one.route not in TAP_ROUTES]
    names = {one.name for one in buttons}
    unknown = {name for name in names if not any(is_called(name, known) for known in (*PRESSES, CONFIRM))}
    assert not unknown, f"Add to tests/forms/every_form.py: {sorted(unknown)}"
    return buttons


class Visitor:
    def __init__(self, busy, addresses):
        self.busy, self.addresses = busy, addresses
        busy.rally.refresh_from_db()
        self.clients = {"owner": day.signed_in(busy.owner), "stranger": Client(), "player": Client()}
        self.owner = self.clients["owner"]

    def open(self, on, by="owner"):
        if by == "player":
            self.clients[by].get(day.ticket(self.busy.rally, "3A"))
        return self.clients[by].get(self._address(on), follow=True)

    def come_to(self, name):
        """The button, whose browser it is in, and what to type before pressing it."""
        press, page = PRESSES[name], None
        for step in press.after:
            if callable(step):
                step(self.busy)
            else:
                button, client, typed = self.come_to(step)
                page = button.press(client, **typed)
        if press.on is not ANSWER:
            page = self.open(press.on or name.partition(":")[0], press.by)
        typed = press.typed(self.busy) if callable(press.typed) else press.typed
        button, client = self.find(name, page), self.clients[press.by]
        if press.asks:
            return self.find(CONFIRM, button.press(client, **typed)), client, {}
        return button, client, typed

    def find(self, name, page):
        found = [button for button in known_buttons_on(page) if is_called(button.name, name)]
        assert found, f"{page.wsgi_request.path} has no button {name}"
        return found[0]

    def _address(self, on):
        if callable(on):
            return on(self.busy)
        if on.startswith("/"):
            return on.format(self.busy.rally.slug)
        name, mark, query = on.partition("?")
        return dict(self.addresses)[name] + mark + query

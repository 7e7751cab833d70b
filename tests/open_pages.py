"""A live page that stays open, and polls as htmx does."""

from difflib import unified_diff

from bs4 import BeautifulSoup
from django.test import Client


def live_part(response):
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser").find(id="live")


class OpenPage:
    def __init__(self, path, client=None):
        self.path, self.client = path, client or Client()
        self.part = live_part(self.client.get(path))

    def poll(self):
        """What came: `nothing`, `some` of the page or `all` of it."""
        answer = self.client.get(self.part["hx-get"], headers={"HX-Request": "true"})
        if answer.status_code == 204:
            return "nothing"
        old, self.part = self.part, live_part(answer)
        for kept in (preserved := self.part.select("[hx-preserve]")):
            kept.replace_with(old.find(id=kept["id"]))
        return "some" if preserved else "all"

    @property
    def every(self):
        return float(self.part["data-every"])

    @property
    def text(self):
        return " ".join(self.part.text.split())

    def check_is_current(self):
        self.poll()
        shown, fresh = (page.part.decode_contents().split() for page in (self, OpenPage(self.path)))
        assert shown == fresh, " ".join(unified_diff(shown, fresh))

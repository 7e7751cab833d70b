"""Reads a page as a browser would: its forms, and what it says."""

import re
from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.by_action, self._fields = {}, {}

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self._fields = self.by_action[attrs.get("action", "")] = {}
        elif "name" in attrs and (tag == "button" or attrs.get("type") == "hidden"):
            self._fields.setdefault(attrs["name"], attrs.get("value", ""))


def form_on(page, action=""):
    """The hidden fields of the form that posts there, and its first button of each name."""
    forms = _Forms()
    forms.feed(page.text)
    return forms.by_action[action]


def said(page):
    """The page without its random form tokens, any of which may spell a short name."""
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", page.text)

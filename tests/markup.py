"""Reads a page as a browser would: its forms, and what it says."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from html.parser import HTMLParser


@dataclass
class Control:
    """An input, a select, a text area or a button."""

    kind: str
    attrs: dict
    text: str = ""
    options: list = field(default_factory=list)

    @property
    def name(self):
        return self.attrs.get("name")

    @property
    def label(self):
        return " ".join(self.text.split())

    @property
    def value(self):
        """None if it sends nothing."""
        if "disabled" in self.attrs or self.kind in ("file", "button"):
            return None
        if self.kind in ("checkbox", "radio"):
            return self.attrs.get("value", "on") if "checked" in self.attrs else None
        if self.kind == "select":
            return next((one for one in self.options if "selected" in one), self.options[0])["value"]
        if self.kind == "textarea":
            return re.sub(r"\r?\n", "\r\n", self.text.removeprefix("\n"))
        return self.attrs.get("value") or ""


@dataclass
class Form:
    attrs: dict
    controls: list

    @property
    def buttons(self):
        return [control for control in self.controls if control.kind == "submit"]

    def sent_by(self, button):
        """Each name's values, if that is pressed with nothing typed."""
        sent = defaultdict(list)
        for control in self.controls:
            if control.name and control.value is not None and (control.kind != "submit" or control is button):
                sent[control.name].append(control.value)
        return dict(sent)


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self._by_id = [], defaultdict(list)
        self._in_form = self._in_control = None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self._in_form = self._by_id[attrs["id"]] if "id" in attrs else []
            self.forms.append(Form(attrs, self._in_form))
        elif tag in ("input", "select", "textarea", "button"):
            control = Control(attrs.get("type") or {"input": "text", "button": "submit"}.get(tag, tag), attrs)
            self._in_control = None if tag == "input" else control
            owner = self._by_id[attrs["form"]] if "form" in attrs else self._in_form
            if owner is not None:
                owner.append(control)
        elif tag == "option" and self._in_control:
            self._in_control.options.append(attrs)
        elif attrs.get("class") == "visually-hidden":
            self._in_control = None

    def handle_data(self, data):
        if self._in_control:
            self._in_control.text += data

    def handle_endtag(self, tag):
        if tag == "form":
            self._in_form = None
        elif tag in ("select", "textarea", "button"):
            self._in_control = None


def forms_on(page):
    parser = _Forms()
    parser.feed(page.text)
    return parser.forms


def form_on(page, action=""):
    """The hidden fields of the last form that posts there, and its first button of each name."""
    form = {form.attrs.get("action", ""): form for form in forms_on(page)}[action]
    return {
        one.name: one.value for one in form.controls[::-1] if one.name and one.kind in ("hidden", "submit")
    }


def said(page):
    """The page without its random form tokens, any of which may spell a short name."""
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", page.text)

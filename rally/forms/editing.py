"""Forms that show stored values for editing, and may be sent after someone else has changed those."""

from collections.abc import Sequence
from copy import copy
from typing import Any
from urllib.parse import parse_qs, urlencode

from django import forms

from rally.forms.fields import MoneyField
from rally.words import words

RECORD = "as_shown"
_CURRENCY = "amounts_in"  # in the record, beside the fields


class _RecordField(forms.Field):
    widget = forms.HiddenInput

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False


class EditForm(forms.BaseForm):
    """Its page carries a record of what it showed, so that sending it changes only what was edited there.

    The initial values are what is stored now, so the view must read them and write under one lock: see
    `edit_page`. A subclass's `clean` calls this one first.
    """

    newer: Sequence[str] = ()  # the fields that a program may leave out of its post, to keep what is stored

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields[RECORD] = _RecordField(required=False, initial=self._record)
        self.overtaken: list[str] = []  # the fields that were edited here and changed elsewhere too

    def suggest(self, name: str, value: object) -> None:
        """Fills a box with what isn't stored, so that sending it untouched is an edit."""
        if not self.is_bound:
            self.initial = {**self.initial, RECORD: self._record(), name: value}

    def full_clean(self) -> None:
        if self.is_bound and RECORD in self.fields:
            self._keep_what_is_left_out()
            self._catch_up()
        super().full_clean()

    def clean(self) -> None:
        self.cleaned_data.pop(RECORD, None)
        self.overtaken = [name for name in self.overtaken if not self._agrees(self[name])]
        for name in self.overtaken:
            self.add_error(name, _news_of(self[name]))
        if self.overtaken:
            again = "choose the file and save again" if self.files else "save again"
            self.add_error(None, f"Nothing is saved yet. Look at what is marked below, then {again}.")

    def _keep_what_is_left_out(self) -> None:
        """An empty tick box sends nothing, so it is left out only if all the newer fields are."""
        boxes = [self[name] for name in self.newer if name in self.fields]
        if not boxes or self.data.get(RECORD):
            return
        knows_them = any(box.name in self.data for box in boxes)
        data: Any = copy(self.data)
        for box in boxes:
            if box.name not in data and not (knows_them and box.widget_type == "checkbox"):
                data.setlist(box.name, _texts(box, box.initial))
        self.data = data

    def _catch_up(self) -> None:
        """Puts what is stored now into the fields that weren't edited, and into the record."""
        shown = as_shown(self.data)
        data: Any = copy(self.data)
        for box in self.visible_fields() if shown else ():
            stored = _texts(box, box.initial)
            was, sent, now = _plain(shown.get(box.name, [])), _plain(_texts(box, box.data)), _plain(stored)
            left_out = box.field.widget.value_omitted_from_data(self.data, self.files, box.name)
            if box.name not in shown or left_out or sent == was:
                data.setlist(box.name, stored)
            elif isinstance(box.field, forms.MultipleChoiceField):  # each tick stands by itself
                unticked = _without(was, sent)
                data.setlist(box.name, _without(now, unticked) + _without(sent, was + now))
            elif now != was or box.field.disabled or _in_another_currency(box, shown):
                self.overtaken.append(box.name)
        data[RECORD] = self._record()
        self.data = data

    def _record(self) -> str:
        boxes = [box for box in self.visible_fields() if not box.field.disabled]
        values = {
            box.name: _texts(box, self.get_initial_for_field(box.field, box.name)) or [""] for box in boxes
        }
        values[_CURRENCY] = list({box.field.currency for box in boxes if isinstance(box.field, MoneyField)})
        return urlencode(values, doseq=True)

    def _agrees(self, box: forms.BoundField) -> bool:
        """Whether the edit is what is stored now, as when the form is sent twice."""
        edit = box.data if box.field.disabled else self.cleaned_data.get(box.name, box.data)
        return _plain(_texts(box, edit)) == _plain(_texts(box, box.initial))


def as_shown(data: Any) -> dict[str, list[str]]:
    """What each box held on the page that a post came from."""
    return parse_qs(data.get(RECORD, ""), keep_blank_values=True)


def differs(texts: list[str], others: list[str]) -> bool:
    return _plain(texts) != _plain(others)


def _texts(box: forms.BoundField, value: object) -> list[str]:
    """What a browser sends for a field that shows this value."""
    if isinstance(box.field.widget, forms.CheckboxInput):
        return ["on"] if value else []
    written = box.field.widget.format_value(box.field.prepare_value(value))
    return [text for text in (written if isinstance(written, list) else [written]) if text]


def _plain(texts: list[str]) -> list[str]:
    """For comparing, since a browser has its own line endings."""
    return ["\n".join(text.strip().splitlines()) for text in texts if text.strip()]


def _without(texts: list[str], others: list[str]) -> list[str]:
    return [text for text in texts if text not in others]


def _in_another_currency(box: forms.BoundField, shown: dict[str, list[str]]) -> bool:
    return isinstance(box.field, MoneyField) and shown.get(_CURRENCY) != [box.field.currency]


def _news_of(box: forms.BoundField) -> str:
    if box.field.disabled:
        return f"This can no longer change. It is now {_in_words(box)}."
    return f"This was changed meanwhile. It is now {_in_words(box)}. Save again to use yours instead."


def _in_words(box: forms.BoundField) -> str:
    if isinstance(box.field, MoneyField):
        currency = box.field.currency
        return f"empty, and in {currency}" if box.initial is None else words.money(box.initial, currency)
    labels = {str(value): label for value, label in getattr(box.field, "choices", ())}
    return ", ".join(f"“{labels.get(text, text)}”" for text in _texts(box, box.initial)) or "empty"

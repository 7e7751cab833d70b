"""All the prizes in one form: a row for each, and spare rows for more.

A stored prize's fields are named `p<id>-amount` and so on, and a spare row's `new<number>-amount`.
"""

import re
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

from rally.forms.editing import RECORD, EditForm, as_shown, differs
from rally.forms.folding import Fold, fold
from rally.forms.prizes import NUMBERS, OTHER_KINDS, fault_in, prize_fields
from rally.models import Prize, Rally
from rally.prizes import describe_prize
from scoring import rules
from scoring.rules import NUMBERED, PrizeKind, ordinal

SPARE_ROWS = 6
_USUAL = ("for", "name", "amount", "share", "goods")
_RARE = ("sponsor", "min_players", "min_hands")
_COLUMNS = (*_USUAL, *_RARE)


class Row(NamedTuple):
    prize: Prize | None
    boxes: list[forms.BoundField]
    fold: Fold
    remove: forms.BoundField | None


class PrizeListForm(EditForm, forms.Form):
    """Once it is valid, `prizes` and `removed` are for `set_prizes`."""

    def __init__(self, rally: Rally, data: Any) -> None:
        super().__init__(data)
        self.rally = rally
        self.sent: QueryDict = data or QueryDict()
        self.stored = {f"p{prize.pk}": prize for prize in rally.prizes.all()}
        self.prizes: list[Prize] = []
        self.removed: list[Prize] = []
        self.spare = [*self._orphans(), *(f"new{number}" for number in range(1, SPARE_ROWS + 1))]
        places = {prize.place for prize in self.stored.values() if prize.kind == PrizeKind.PLACE}
        places |= {*range(1, max(10, len(places) + SPARE_ROWS) + 1)}
        choices = [
            *((str(place), f"{ordinal(place)} place") for place in sorted(places)),
            *OTHER_KINDS.items(),
        ]
        for row in (*self.stored, *self.spare):
            self._add_row(row, choices)
        self.newer = [name for row in self.stored for name in _boxes_of(row)]

    def rows(self) -> list[Row]:
        return [
            Row(
                self.stored.get(row),
                [self[f"{row}-{column}"] for column in _USUAL],
                fold(self, "A sponsor, or a condition", [f"{row}-{column}" for column in _RARE]),
                self[f"{row}-remove"] if row in self.stored else None,
            )
            for row in (*self.stored, *self.spare)
        ]

    def clean(self) -> None:
        super().clean()
        for row, prize in self.stored.items():
            if self.cleaned_data.get(f"{row}-remove"):
                self._remove(row, prize)
            elif any(name in self.changed_data for name in _boxes_of(row)) and (
                changed := self._read(row, prize)
            ):
                self.prizes.append(changed)
        added_meanwhile = [prize for row, prize in self.stored.items() if f"{row}-for" not in self.sent]
        typed = {row: new for row in self.spare if (new := self._read(row, Prize(rally=self.rally)))}
        for row, new in list(typed.items()):
            if same := next((one for one in added_meanwhile if _unnumbered(one) == _unnumbered(new)), None):
                added_meanwhile.remove(same)  # the form was sent twice, or two people had one idea
                self._empty(row)
                del typed[row]
        for row, new in typed.items():
            self._add(row, new, added_meanwhile)
        if self.errors and not self.non_field_errors():
            self.add_error(None, "Nothing is saved yet. Look at what is marked below, then save again.")

    def _add_row(self, row: str, choices: list[Any]) -> None:
        prize = self.stored.get(row)
        what_for = forms.ChoiceField(
            label="For", choices=choices if prize else [("", "Choose"), *choices], required=bool(prize)
        )
        fields = {"for": what_for, **prize_fields(self.rally.currency)}
        fields["name"].widget.attrs["data-only-for"] = f"{row}-for={PrizeKind.JUDGED}"
        fields["share"].label, fields["goods"].label = "Or % of the pot", "Goods"
        if prize:
            fields["remove"] = forms.BooleanField(label="Remove", required=False)
            values = {column: getattr(prize, column) or None for column in _COLUMNS[1:]}
            values["for"] = str(prize.place) if prize.kind == PrizeKind.PLACE else prize.kind
            self.initial = {**self.initial, **{f"{row}-{column}": value for column, value in values.items()}}
        self.fields.update({f"{row}-{column}": field for column, field in fields.items()})

    def _orphans(self) -> list[str]:
        """The rows that were edited here and removed elsewhere. They become spare rows, filled in."""
        shown = as_shown(self.sent)
        sent = [name.removesuffix("-for") for name in self.sent if re.fullmatch(r"p\d+-for", name)]
        gone = [row for row in sent if row not in self.stored and f"{row}-remove" not in self.sent]
        orphans = [
            row
            for row in gone
            if any(differs(self.sent.getlist(name), shown.get(name, [])) for name in _boxes_of(row))
        ]
        if orphans and shown:
            self.data = data = copy(self.data)
            emptied = {name: [""] for row in orphans for name in _boxes_of(row)}
            data[RECORD] = urlencode(shown | emptied, doseq=True)  # type: ignore[index]
        return orphans

    def _read(self, row: str, before: Prize) -> Prize | None:
        """Nothing for a row that is empty or has an error."""
        if any(name in self.errors for name in _boxes_of(row)):
            return None
        values = {column: self.cleaned_data[f"{row}-{column}"] for column in _COLUMNS}
        if not (what_for := values.pop("for")):
            if any(value for column, value in values.items() if column != "name"):
                self.add_error(f"{row}-for", "Say what this prize is for.")
            return None
        kind = PrizeKind.PLACE if what_for.isdigit() else what_for
        if fault := fault_in(kind, values):
            self.add_error(f"{row}-{fault[0]}", fault[1])
            return None
        if kind in NUMBERED:
            place = before.place if kind == before.kind else 0
        else:
            place = int(what_for) if kind == PrizeKind.PLACE else 1
        values |= {name: values[name] or 0 for name in NUMBERS}
        values["name"] = values["name"] if kind == PrizeKind.JUDGED else ""
        return Prize(pk=before.pk, rally=self.rally, kind=kind, place=place, **values)

    def _remove(self, row: str, prize: Prize) -> None:
        then, now = as_shown(self.sent), as_shown(self.data)
        if then and any(differs(then.get(name, []), now[name]) for name in _boxes_of(row)):
            news = f"This was changed meanwhile. It is now {self._worth(prize)}. Save again to remove it."
            self.add_error(f"{row}-remove", news)
        self.removed.append(prize)

    def _add(self, row: str, new: Prize, added_meanwhile: list[Prize]) -> None:
        rivals = [one for one in added_meanwhile if new.kind not in NUMBERED and one.rule.key == new.rule.key]
        if any(as_shown(self.sent).get(f"{row}-for", [])):
            self.add_error(f"{row}-for", "This prize was removed meanwhile. Save again to put it back.")
        elif rivals and self.sent.get(RECORD):
            news = f"{new.rule.key} was given {self._worth(rivals[0])} meanwhile."
            self.add_error(f"{row}-for", f"{news} Save again to add yours as well, or empty this row.")
        self.prizes.append(new)

    def _empty(self, row: str) -> None:
        """If the page comes back, it has this prize among the stored ones."""
        data: Any = copy(self.data)
        for name in _boxes_of(row):
            data[name] = ""
        self.data = data

    def _worth(self, prize: Prize) -> str:
        return describe_prize(prize.rule, self.rally.currency)


def _boxes_of(row: str) -> list[str]:
    return [f"{row}-{column}" for column in _COLUMNS]


def _unnumbered(prize: Prize) -> rules.Prize:
    return replace(prize.rule, place=0) if prize.kind in NUMBERED else prize.rule

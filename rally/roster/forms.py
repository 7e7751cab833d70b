"""The preview's choices of what each column holds."""

from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.html import escape

from rally.roster.guessing import guess_layout
from rally.roster.layout import Layout
from rally.roster.listing import ListedCar
from rally.roster.meanings import BUYER, EVERY_MEANING
from rally.roster.reading import read_roster
from rally.web.fingerprint import fingerprint
from rally.words import words
from scoring.errors import BadInput
from scoring.rules import MAX_HANDS
from scoring.spreadsheet import Table

_BY_KEY = {meaning.key: meaning for meaning in EVERY_MEANING}
_GROUPS = {0: "The row", BUYER: "The buyer, who may not be coming"}


def _choices() -> list[tuple[str, Any]]:
    seats = groupby(EVERY_MEANING, lambda meaning: meaning.seat)
    return [
        ("", "Leave out"),
        *(
            (
                _GROUPS.get(seat, f"{words.Passenger} {seat} on the same row"),
                [(one.key, str(one)) for one in group],
            )
            for seat, group in seats
        ),
    ]


class Answer(NamedTuple):
    value: str
    label: str
    is_chosen: bool
    cars: list[ListedCar]  # the first few, read that way


class LayoutForm(forms.Form):
    headings = forms.CharField(widget=forms.HiddenInput)
    guessed = forms.CharField(widget=forms.HiddenInput, required=False)
    last_name_first = forms.BooleanField(
        label="Names are written “Lee, Ann”: turn them round", required=False
    )
    no_headings = forms.BooleanField(label="The top row is a person, not headings", required=False)

    def __init__(self, table: Table, sent: QueryDict) -> None:
        """Guesses, but keeps what was chosen by hand for a file with these headings, as after mending it."""
        self.table, self.guess = table, guess_layout(table)
        self.names = [f"column_{n}" for n in range(len(table.header))]
        values = {
            name: one.key if one else "" for name, one in zip(self.names, self.guess.meanings, strict=True)
        }
        values |= {"last_name_first": "on" * self.guess.last_name_first, "no_headings": ""}
        hidden = {"headings": fingerprint(table.header), "guessed": ",".join(values.values())}
        if sent.get("headings") == hidden["headings"]:
            shown = dict(zip(values, sent.get("guessed", "").split(","), strict=False))
            values |= {name: sent.get(name, "") for name in values if sent.get(name, "") != shown.get(name)}
            for n, question in enumerate(self.guess.questions):
                for m, reading in enumerate(question.readings):
                    if sent.get("reading") == f"{n}-{m}":
                        values |= {
                            self.names[at]: one.key if one else "" for at, one in reading.meanings.items()
                        }
        super().__init__(values | hidden)
        for n, (name, heading) in enumerate(zip(self.names, table.header, strict=True)):
            examples = list(dict.fromkeys(row[n][:30] for _, row in table.rows[:50] if row[n]))[:2]
            # Crispy prints labels and help as HTML, and these are the file's own words.
            self.fields[name] = forms.ChoiceField(
                choices=_choices(),
                required=False,
                label=escape(heading[:100] or f"Column {n + 1}"),
                help_text=escape(" · ".join(examples)),
            )

    def columns(self) -> list[forms.BoundField]:
        return [self[name] for name in self.names]

    def layout(self) -> Layout:
        self.is_valid()
        data = self.cleaned_data
        meanings = [_BY_KEY.get(data.get(name, "")) for name in self.names]
        return Layout(meanings, data["last_name_first"], data["no_headings"])

    def questions(self) -> list[tuple[str, list[Answer]]]:
        layout = self.layout()
        return [
            (
                question.text,
                [
                    Answer(
                        f"{n}-{m}", one.label, layout.read_as(one) == layout, self._first(layout.read_as(one))
                    )
                    for m, one in enumerate(question.readings)
                ],
            )
            for n, question in enumerate(self.guess.questions)
        ]

    def _first(self, layout: Layout) -> list[ListedCar]:
        try:
            return read_roster(
                replace(self.table, rows=self.table.rows[:20]), layout, max_hands=MAX_HANDS
            ).cars[:3]
        except BadInput:
            return []

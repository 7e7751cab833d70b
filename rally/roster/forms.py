"""The preview's choices. They come back with the file each time, so the server keeps nothing in between."""

from itertools import groupby

from django import forms
from django.http import QueryDict
from django.utils.html import escape

from rally.roster.layout import Layout, guess_layout
from rally.roster.meanings import EVERY_MEANING
from rally.web.fingerprint import fingerprint
from scoring.spreadsheet import Table

_BY_KEY = {meaning.key: meaning for meaning in EVERY_MEANING}
_CHOICES = [
    ("", "Leave out"),
    *(
        (f"Passenger {seat} on the same row" if seat else "The row", [(one.key, str(one)) for one in group])
        for seat, group in groupby(EVERY_MEANING, lambda meaning: meaning.seat)
    ),
]


class LayoutForm(forms.Form):
    headings = forms.CharField(widget=forms.HiddenInput)
    last_name_first = forms.BooleanField(
        label="Names are written “Lee, Ann”: turn them round", required=False
    )
    no_headings = forms.BooleanField(label="The top row is a person, not headings", required=False)

    def __init__(self, table: Table, sent: QueryDict) -> None:
        """Keeps what was chosen for a file with these headings, as after mending it. Else guesses."""
        headings = fingerprint(table.header)
        if sent.get("headings") == headings:
            super().__init__(sent)
        else:
            guess = guess_layout(table)
            chosen = {f"column_{n}": one.key for n, one in enumerate(guess.meanings) if one}
            super().__init__({"headings": headings, "last_name_first": guess.last_name_first, **chosen})
        self.names = [f"column_{n}" for n in range(len(table.header))]
        for n, (name, heading) in enumerate(zip(self.names, table.header, strict=True)):
            examples = list(dict.fromkeys(row[n][:30] for _, row in table.rows[:50] if row[n]))[:2]
            # Crispy prints labels and help as HTML, and these are the file's own words.
            self.fields[name] = forms.ChoiceField(
                choices=_CHOICES,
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

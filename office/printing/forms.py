from collections.abc import Collection
from typing import Any

from django import forms

from office.printing.job import Job, Which
from office.printing.spare_numbers import MAX_SPARE_NUMBERS
from rally.entries import MAX_PEOPLE
from rally.forms.editing import EditForm
from rally.models import Rally
from rally.words import worded, words
from scoring.codes import MAX_CAR_NUMBER

MAX_SPARE_ROWS = 200


def _number(label: str, least: int, most: int, usual: object = "") -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": usual})
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=False, widget=widget)


class JobForm(forms.Form):
    """What is left empty takes the usual value."""

    checkpoint = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    which = forms.ChoiceField(label=worded("{words.Cars}"), choices=Which.choices, required=False)
    first = _number(worded("From {words.car}"), 1, MAX_CAR_NUMBER)
    last = _number(worded("To {words.car}"), 1, MAX_CAR_NUMBER)
    blank_players = _number(
        worded("Players {words.aboard} a blank {words.car}"), 1, MAX_PEOPLE, Job.blank_players
    )
    spare_rows = _number("Spare rows", 0, MAX_SPARE_ROWS, Job.spare_rows)
    with_cards = forms.BooleanField(required=False)
    full_names = forms.BooleanField(label="Full names, for the club’s own records", required=False)
    place = forms.CharField(widget=forms.HiddenInput, required=False)
    holder = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, rally: Rally, options: Collection[str], *args: Any) -> None:
        super().__init__(*args)
        self.rally = rally
        stops = [(str(number), f"Checkpoint {number}") for number in range(1, len(rally.cards_per_stop) + 1)]
        self.fields["checkpoint"].choices = [("", "All"), *stops]  # type: ignore[attr-defined]
        recorded = "stamps given" if rally.stamped else f"{words.cards} {words.drawn}"
        self.fields["with_cards"].label = f"Fill in the {recorded} there so far"
        if not rally.short_names:
            del self.fields["full_names"]
        self.fields = {
            name: field for name, field in self.fields.items() if name in (*options, "holder", "place")
        }

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and last < first:
            self.add_error("last", f"Write {first} or more, or leave it empty.")
        if self.cleaned_data.get("place", "").partition(".")[0] != str(self.cleaned_data.get("checkpoint")):
            self.cleaned_data.pop("place", None)  # they have chosen another checkpoint since

    def job(self) -> Job:
        return Job(self.rally, **{name: v for name, v in self.cleaned_data.items() if v not in (None, "")})


class SpareNumbersForm(EditForm, forms.Form):
    wanted = forms.IntegerField(
        label="How many spare numbers?",
        min_value=0,
        max_value=MAX_SPARE_NUMBERS,
        widget=forms.NumberInput({"class": "narrow"}),
    )

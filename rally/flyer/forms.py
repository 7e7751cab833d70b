"""The whole flyer in one form: its words, colour and photograph, a row for each sponsor, and spare rows."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms

from rally.flyer.colours import USUAL, WRITTEN
from rally.flyer.sponsors import known_as, sponsors_of
from rally.forms.editing import EditForm, as_shown
from rally.forms.fields import LinesField, NameField
from rally.models import Flyer, Picture, Rally, Sponsor
from rally.registration.forms import WebAddressField
from rally.route.forms import picture_field
from rally.web.fingerprint import fingerprint

TEXTS = ("description", "timetable", "own_rules")
_SPARE_ROWS = 6


class ColourField(forms.CharField):
    widget = forms.ColorInput

    def to_python(self, value: Any) -> str:
        colour = str(value or USUAL).strip().lower()
        if not WRITTEN.match(colour):
            raise forms.ValidationError("This is not a colour. Choose one, or write it like #14346b.")
        return colour


class Row(NamedTuple):
    sponsor: Sponsor | None
    boxes: dict[str, forms.BoundField]


def _lines(label: str, advice: str, example: str, most: int) -> LinesField:
    widget = forms.Textarea({"rows": 5, "placeholder": example, "dir": "auto"})
    return LinesField(label=label, help_text=advice, max_length=most, required=False, widget=widget)


class FlyerForm(EditForm, forms.Form):
    description = _lines(
        "About the day",
        "Why people should come. A shared link shows the first few lines.",
        "Fine views, good company and a barbecue at the finish. Everyone is welcome.",
        4000,
    )
    cause = NameField(label="The cause, if it raises money for one", required=False)
    timetable = _lines(
        "Timetable",
        "One thing on each line, with its time first.",
        "9:00 Sign-in and coffee\n10:00 We set off\n3:30 Prizes",
        2000,
    )
    own_rules = _lines(
        "The club’s own rules",
        "One on each line. The rules of the game are written for you.",
        "Rain or shine\nNo alcohol before the finish",
        4000,
    )
    photo = picture_field("A photograph", "A wide one is best.", required=False)
    shows_photo = forms.BooleanField(label="Show the photograph that was uploaded", required=False)
    colour = ColourField(label="Or any colour", required=False)

    def __init__(self, rally: Rally, *args: Any) -> None:
        flyer = Flyer.of(rally)
        self.photo_stored = Picture.objects.filter(rally=rally, kind=Picture.Kind.PHOTO).defer("data").first()
        initial = {name: getattr(flyer, name) for name in TEXTS}
        super().__init__(*args, initial=initial | {"cause": rally.cause, "colour": flyer.colour or USUAL})
        if self.photo_stored:
            self.fields["shows_photo"].initial = not self.photo_stored.removed
        else:
            del self.fields["shows_photo"]
        stored = {f"sponsor-{fingerprint(known_as(one.name))}": one for one in sponsors_of(rally)}
        spare = [*self._edited_and_gone(stored), *(f"new{number}" for number in range(1, _SPARE_ROWS + 1))]
        self.rows = [self._row(key, stored.get(key)) for key in (*stored, *spare)]

    def clean(self) -> None:
        super().clean()
        for row in self.rows:
            values = self.values_of(row)
            if (
                values.get("name") == ""
                and not values.get("remove")
                and (row.sponsor or any(values.values()))
            ):
                way_out = ", or tick “Remove this sponsor”" if row.sponsor else ""
                self.add_error(row.boxes["name"].name, f"Write the sponsor’s name{way_out}.")
        if self.errors and not self.non_field_errors():
            again = "choose your pictures again and save" if self.files else "save again"
            self.add_error(None, f"Nothing is saved yet. Look at what is marked below, then {again}.")

    def values_of(self, row: Row) -> dict[str, Any]:
        return {column: self.cleaned_data.get(box.name) for column, box in row.boxes.items()}

    def _edited_and_gone(self, stored: dict[str, Sponsor]) -> Iterator[str]:
        """Rows that were edited here, and renamed or removed elsewhere. They count as newly typed."""
        shown = as_shown(self.data)
        for key in (name.removesuffix("-link") for name in shown if re.fullmatch(r"sponsor-\w+-link", name)):
            then = {name: shown.get(name, [""])[0] for name in (f"{key}-name", f"{key}-link")}
            typed = any(self.data.get(name, "") != text for name, text in then.items())
            if (typed or f"{key}-logo" in self.files) and not (key in stored or f"{key}-remove" in self.data):
                self.initial = {**self.initial, **then}
                yield key

    def _row(self, key: str, sponsor: Sponsor | None) -> Row:
        from_a_prize = bool(sponsor and sponsor.gives_a_prize)
        fields: dict[str, forms.Field] = {
            "name": NameField(
                label="Name", required=False, initial=sponsor and sponsor.name, disabled=from_a_prize
            ),
            "link": WebAddressField(
                label="Web address",
                max_length=500,
                required=False,
                initial=sponsor and sponsor.link,
                assume_scheme="https",
                error_messages={"invalid": "Write a web address such as example.org, or leave it empty."},
                widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
            ),
            "logo": picture_field("Logo", required=False),
        }
        if sponsor and sponsor.digest:
            fields["no_logo"] = forms.BooleanField(label="Remove the logo", required=False)
        if sponsor and not from_a_prize:
            fields["remove"] = forms.BooleanField(label="Remove this sponsor", required=False)
        self.fields.update({f"{key}-{column}": field for column, field in fields.items()})
        return Row(sponsor, {column: self[f"{key}-{column}"] for column in fields})

from typing import Any

from django import forms

from rally.forms.editing import EditForm
from rally.forms.fields import LinesField
from rally.models import Rally
from rally.route.decoding import FORMATS
from scoring.spreadsheet import MAX_BYTES

MAX_DIRECTIONS = 20_000


class BytesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> bytes:
        if not (file := super().clean(data, initial)):
            return b""
        if file.size > MAX_BYTES:
            raise forms.ValidationError("This file is larger than 10 MB, which is the limit.")
        content: bytes = file.read()
        return content


def picture_field(label: str, advice: str = "", *, required: bool) -> BytesField:
    widget = forms.FileInput({"accept": ",".join(f"image/{kind.lower()}" for kind in FORMATS)})
    help_text = advice and f"{advice} Up to 10 MB. Where and when it was taken is not kept."
    return BytesField(label=label, help_text=help_text, required=required, widget=widget)


class LogoForm(forms.Form):
    picture = picture_field("A picture of the logo", "A PNG or a JPEG is best.", required=True)


class RouteForm(EditForm, forms.Form):
    """One form, so that uploading a file never loses the directions that were being typed."""

    # With no `accept`, since an iPhone greys out every file when it doesn't know the ending.
    gpx = BytesField(
        label="Route file: GPX, KML or KMZ",
        required=False,
        help_text="From a sat nav, a planner or Google My Maps. Up to 10 MB.",
    )
    picture = picture_field("A picture of a map", "A photograph of a drawing will do.", required=False)
    directions = LinesField(
        label="Directions, one step on each line",
        max_length=MAX_DIRECTIONS,
        required=False,
        widget=forms.Textarea({"rows": 10}),
    )

    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        start = "car park" if rally.travel == "cars" else "gate"
        self.fields["directions"].widget.attrs["placeholder"] = (
            f"Left out of the {start}\nRight at the church"
        )

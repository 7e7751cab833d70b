from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.http import QueryDict

from rally.forms.editing import EditForm
from rally.forms.fields import LinesField
from rally.route.course import Course
from rally.route.decoding import FORMATS
from rally.route.places import Point, Waypoint
from rally.route.typed_places import parse_point
from scoring.errors import BadInput
from scoring.spreadsheet import MAX_BYTES

MAX_DIRECTIONS = 20_000
_BOX = "pin-"  # and then the stop's key


class BytesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> bytes:
        if not (file := super().clean(data, initial)):
            return b""
        if file.size > MAX_BYTES:
            raise forms.ValidationError("This file is larger than 10 MB, which is the limit.")
        content: bytes = file.read()
        return content


def _picture_field(label: str, advice: str, *, required: bool) -> BytesField:
    widget = forms.FileInput({"accept": ",".join(f"image/{kind.lower()}" for kind in FORMATS)})
    help_text = f"{advice} Up to 10 MB. Where and when it was taken is not kept."
    return BytesField(label=label, help_text=help_text, required=required, widget=widget)


class LogoForm(forms.Form):
    picture = _picture_field("A picture of the logo", "A PNG or a JPEG is best.", required=True)


class RouteForm(EditForm, forms.Form):
    """One form, so that uploading a file never loses the directions that were being typed."""

    # With no `accept`, since an iPhone greys out every file when it doesn't know the ending.
    gpx = BytesField(
        label="Route file: GPX, KML or KMZ",
        required=False,
        help_text="From a sat nav, a planner or Google My Maps. Up to 10 MB.",
    )
    picture = _picture_field("A picture of a map", "A photograph of a drawing will do.", required=False)
    directions = LinesField(
        label="Directions, one step on each line",
        max_length=MAX_DIRECTIONS,
        required=False,
        widget=forms.Textarea({"rows": 10, "placeholder": "Left out of the car park\nRight at the church"}),
    )


class PointField(forms.CharField):
    def __init__(self, *, choices: Sequence[tuple[str, str]] = (), **options: Any) -> None:
        super().__init__(**options)
        self.choices = choices  # any place will do, but a message calls these by their names

    def clean(self, value: Any) -> Point | None:
        try:
            return parse_point(text) if (text := super().clean(value)) else None
        except BadInput as error:
            raise forms.ValidationError(str(error)) from error


class StopsForm(EditForm, forms.Form):
    """One form, so that saving the places saves the ticks too."""

    def __init__(self, course: Course, *args: Any) -> None:
        super().__init__(*args)
        # By position, so that a form from before another upload can't tick the wrong ones.
        self.waypoints = {str(point): waypoint for point, waypoint in course.waypoint_at.items()}
        named = [(place, str(waypoint)) for place, waypoint in self.waypoints.items()]
        self.fields["ticked"] = forms.MultipleChoiceField(
            label="Which waypoints are checkpoints?",
            help_text=(
                "If you just tick, they fill the checkpoints that have no place, in the order that cars "
                "reach them. Players never see the others."
            ),
            choices=named,
            initial=[str(stop.point) for stop in course.checkpoints if stop.point in course.waypoint_at],
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"invalid_choice": "The route file has changed. Tick them again."},
        )
        for stop in course.stops:
            pinned = course.route.pins.get(stop.key)
            end = course.ends.get(stop.key)
            attrs = {
                "autocomplete": "off",
                "placeholder": "End of the line" if end else "Not on the map",
                "data-sign": stop.sign,
                "data-name": stop.name,
                "data-otherwise": str(end or ""),
            }
            self.fields[_BOX + stop.key] = PointField(
                label=stop.name,
                choices=named,
                max_length=100,
                required=False,
                initial=str(Point(*pinned)) if pinned else "",
                widget=forms.TextInput(attrs),
            )

    def clean(self) -> None:
        """A checkpoint that is to go elsewhere after all gives up the waypoint that it got meanwhile."""
        super().clean()
        if given_up := {self[name].initial for name in self.overtaken} - {box.data for box in self.boxes()}:
            kept = [place for place in self["ticked"].data if place not in given_up]
            cast(QueryDict, self.data).setlist("ticked", kept)

    def boxes(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith(_BOX)]

    def mistyped(self) -> bool:
        return any(box.errors for box in self.boxes())

    def moved(self) -> dict[str, Point | None]:
        """A checkpoint that was added since the page was shown has no box, and so stays."""
        edited = (box.name for box in self.boxes() if box.name in self.changed_data and box.name in self.data)
        return {name.removeprefix(_BOX): self.cleaned_data[name] for name in edited}

    def ticks(self) -> list[Waypoint]:
        return [self.waypoints[place] for place in dict.fromkeys(self.cleaned_data["ticked"])]

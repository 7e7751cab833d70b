from typing import Any

from django import forms

from rally.route.course import Course
from rally.route.places import Point, Waypoint, parse_point
from scoring.errors import BadInput
from scoring.spreadsheet import MAX_BYTES

MAX_DIRECTIONS = 20_000


class BytesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> bytes:
        file = super().clean(data, initial)
        if file.size > MAX_BYTES:
            raise forms.ValidationError("This file is larger than 10 MB, which is the limit.")
        content: bytes = file.read()
        return content


class GpxForm(forms.Form):
    # With no `accept`, since an iPhone greys out every file when it doesn't know the ending.
    gpx = BytesField(label="GPX file", help_text="From a sat nav or a route planner. Up to 10 MB.")


class PictureForm(forms.Form):
    picture = BytesField(
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif,image/bmp"}),
        help_text="Up to 10 MB. Where and when it was taken is not kept.",
    )


class DirectionsForm(forms.Form):
    directions = forms.CharField(
        label="One step on each line",
        max_length=MAX_DIRECTIONS,
        required=False,
        widget=forms.Textarea({"rows": 10, "placeholder": "Left out of the car park\nRight at the church"}),
    )


class TickForm(forms.Form):
    def __init__(self, course: Course, *args: Any) -> None:
        super().__init__(*args)
        # By position, so that a form from before another upload can't tick the wrong ones.
        self.waypoints = {str(waypoint.point): waypoint for waypoint in reversed(course.waypoints)}
        places = dict.fromkeys(str(waypoint.point) for waypoint in course.waypoints)
        self.fields["ticked"] = forms.MultipleChoiceField(
            label="Which waypoints are checkpoints?",
            choices=[(place, self.waypoints[place].name or place) for place in places],
            initial=[str(stop.point) for stop in course.stops if stop.checkpoint],
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"invalid_choice": "The GPX file has changed. Tick them again."},
        )

    def ticked(self) -> list[Waypoint]:
        return [self.waypoints[place] for place in dict.fromkeys(self.cleaned_data["ticked"])]


class PointField(forms.CharField):
    def clean(self, value: Any) -> Point | None:
        try:
            return parse_point(text) if (text := super().clean(value)) else None
        except BadInput as error:
            raise forms.ValidationError(str(error)) from error


class PinsForm(forms.Form):
    def __init__(self, course: Course, *args: Any) -> None:
        super().__init__(*args, prefix="pin")
        for stop in course.stops:
            pinned = course.route.pins.get(stop.key)
            hint = "End of the line" if course.lines and not stop.checkpoint else "Not on the map"
            attrs = {
                "autocomplete": "off",
                "placeholder": hint,
                "data-sign": stop.sign,
                "data-name": stop.name,
            }
            self.fields[stop.key] = PointField(
                label=stop.name,
                max_length=100,
                required=False,
                initial=str(Point(*pinned)) if pinned else "",
                widget=forms.TextInput(attrs),
            )

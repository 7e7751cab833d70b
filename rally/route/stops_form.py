"""The one form on which every checkpoint is named and placed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any, cast
from urllib.parse import parse_qsl

from django import forms
from django.http import QueryDict

from rally.forms.editing import RECORD, EditForm
from rally.forms.fields import TIME, NameField
from rally.models import Checkpoint
from rally.models.places import RemovedPlace
from rally.places import DESCRIBED_BY
from rally.route.course import Course
from rally.route.places import Point, Waypoint
from rally.route.typed_places import parse_point
from rally.sites import MAX_PLACES, Site
from rally.words import words
from scoring.errors import BadInput

HOURS = ("opens_at", "closes_at")
_SPARE_ROWS = 4  # for each checkpoint; saving gives more
_SPARE = "new"  # in such a row's key


class PointField(forms.CharField):
    def __init__(self, *, choices: Sequence[tuple[str, str]] = (), **options: Any) -> None:
        super().__init__(**options)
        self.choices = choices  # any place will do, but a message calls these by their names

    def clean(self, value: Any) -> Point | None:
        try:
            return parse_point(text) if (text := super().clean(value)) else None
        except BadInput as error:
            raise forms.ValidationError(str(error)) from error


@dataclass(frozen=True)
class Row:
    """The boxes of one place. Each is named for what it holds and then the key, as `address-3.2`."""

    form: "StopsForm"
    key: str
    sign: str
    checkpoint: Checkpoint
    site: Site | None  # None in a spare row, for a place to add

    def __getitem__(self, name: str) -> forms.BoundField:
        """Only the tick that removes it is named by its poster, since the next place takes over a key."""
        return self.form[
            f"{name}-{self.site.place.poster_token if self.site and name == 'remove' else self.key}"
        ]

    @property
    def shown(self) -> bool:
        return bool(self.site) or any(self[name].value() for name in ("place", "address", "pin"))

    def value(self, name: str) -> Any:
        return self.form.cleaned_data.get(f"{name}-{self.key}")

    def edits(self) -> dict[str, Any]:
        """A post without this row's name is about pins alone, so the tick that it lacks isn't an edit."""
        edited = [name for name in (*DESCRIBED_BY, *HOURS) if self.form.was_edited(f"{name}-{self.key}")]
        return {name: self.value(name) for name in edited} if self["place"].name in self.form.data else {}


@dataclass(frozen=True)
class Zone:
    rows: list[Row]  # the checkpoint's own place first
    to_restore: list[str]  # the names of the ticks that put a place back

    @property
    def removed(self) -> list[forms.BoundField]:
        return [self.rows[0].form[name] for name in self.to_restore]

    @property
    def several(self) -> bool:
        return any(row.shown for row in self.rows[1:])

    @property
    def has_hours(self) -> bool:
        return any(self.rows[0][name].value() or self.rows[0][name].errors for name in HOURS)


class StopsForm(EditForm, forms.Form):
    """One form, so that saving the names saves the pins and the ticks too."""

    def __init__(self, course: Course, *args: Any) -> None:
        super().__init__(*args)
        self.course, self.rally = course, course.rally
        self.as_sent = self.data  # before it has caught up with what is stored
        # By position, so that a form from before another upload can't tick the wrong ones.
        self.waypoints = {str(point): waypoint for point, waypoint in course.waypoint_at.items()}
        self.named = [(place, str(waypoint)) for place, waypoint in self.waypoints.items()]
        self.fields["ticked"] = forms.MultipleChoiceField(
            label="Which waypoints are checkpoints?",
            help_text=(
                "If you just tick, they fill the checkpoints that have no place, in the order that "
                f"{words.cars} reach them. Players never see the others."
            ),
            choices=self.named,
            initial=[str(stop.point) for stop in course.checkpoints if stop.point in course.waypoint_at],
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"invalid_choice": "The route file has changed. Tick them again."},
        )
        self.removed = list(RemovedPlace.objects.filter(checkpoint__rally=self.rally))
        start, *zones, finish = course.zones
        self._add_pin(start[0].key, start[0].sign, start[0].name)
        self.zones = [self._add_zone([stop.site for stop in stops if stop.site]) for stops in zones]
        self._add_pin(finish[0].key, finish[0].sign, finish[0].name)
        self.rows = [row for zone in self.zones for row in zone.rows]

    def _add_zone(self, sites: list[Site]) -> Zone:
        checkpoint = sites[0].checkpoint
        number = checkpoint.number
        rows = [Row(self, site.key, site.sign, checkpoint, site) for site in sites]
        for count, letter in enumerate(ascii_lowercase[len(sites) : MAX_PLACES][:_SPARE_ROWS], start=1):
            rows.append(Row(self, f"{number}.{_SPARE}{count}", f"{number}{letter}", checkpoint, None))
        for row in rows:
            self._add_row(row, sites[0])
        for name, label in zip(HOURS, ("Opens at", "Closes at"), strict=True):
            self.fields[f"{name}-{number}"] = forms.TimeField(
                label=label, required=False, initial=getattr(checkpoint, name), widget=TIME
            )
        removed = {
            f"restore-{one.poster_token}": one for one in self.removed if one.checkpoint_id == checkpoint.pk
        }
        for name, one in removed.items():
            label = f"Put back {one.place or 'the place with no name'}"
            self.fields[name] = forms.BooleanField(label=label, required=False)
        return Zone(rows, list(removed))

    def _add_row(self, row: Row, first: Site) -> None:
        place = row.site and row.site.place
        self.fields[f"place-{row.key}"] = NameField(
            label="Name", required=False, initial=place and place.place
        )
        self.fields[f"address-{row.key}"] = NameField(
            label="Address", max_length=200, required=False, initial=place and place.address
        )
        if first.staffed:
            self.fields[f"unmanned-{row.key}"] = forms.BooleanField(
                label="A poster, and no monitor", required=False, initial=(place or first.place).unmanned
            )
        if place and first.letter:
            self.fields[f"remove-{place.poster_token}"] = forms.BooleanField(
                label="Remove it", required=False
            )
        self._add_pin(row.key, row.sign, f"Checkpoint {row.sign}")

    def _add_pin(self, key: str, sign: str, name: str) -> None:
        pinned, end = self.course.route.pins.get(key), self.course.ends.get(key)
        attrs = {
            "autocomplete": "off",
            "placeholder": "End of the line" if end else "Not on the map",
            "data-sign": sign,
            "data-name": name,
            "data-otherwise": str(end or ""),
        }
        self.fields[f"pin-{key}"] = PointField(
            label=name,
            choices=self.named,
            max_length=100,
            required=False,
            initial=str(Point(*pinned)) if pinned else "",
            widget=forms.TextInput(attrs),
        )

    def clean(self) -> None:
        super().clean()
        # A checkpoint that is to go elsewhere after all gives up the waypoint that it got meanwhile.
        moved = {self[name].initial for name in self.overtaken if name.startswith("pin-")}
        if given_up := moved - {box.data for box, _ in self.boxes()}:
            kept = [place for place in self["ticked"].data if place not in given_up]
            cast(QueryDict, self.data).setlist("ticked", kept)
        for zone in self.zones:
            self._check_zone(zone)
        if lost := list(self._typed_for_nothing()):
            self.add_error(
                None,
                f"You typed {', '.join(lost)} for a place that has since been removed or moved up. "
                "Look over the places as they are now, and save again.",
            )
        elif self.errors and not self.non_field_errors():
            self.add_error(None, "Nothing is saved yet. Look at what is marked below, then save again.")

    def _check_zone(self, zone: Zone) -> None:
        first = zone.rows[0]
        opens, closes = (first.value(name) for name in HOURS)
        if opens and closes and self.rally.moment(closes) <= self.rally.moment(opens):
            self.add_error(first["closes_at"].name, "It must close after it opens.")
        for row in zone.rows if zone.several else ():
            box, going = row["place"], row.site and row.site.letter and row["remove"].data
            asked = box.name in self.data or not row.site  # a post about pins alone has no names
            if row.shown and asked and not (row.value("place") or box.errors or going):
                self.add_error(box.name, "Name this place, so that players can tell it from the others.")

    def _typed_for_nothing(self) -> Iterator[str]:
        """What was typed into the row of a place that has gone. A first row may now be another place's."""
        tokens = {row.key: row.site.place.poster_token for row in self.rows if row.site}
        for name, shown in parse_qsl(self.as_sent.get(RECORD, ""), keep_blank_values=True):
            box, _, key = name.partition("-")
            if box in ("place", "address", "pin") and key[:1].isdigit() and _SPARE not in key:
                gone = key not in tokens or self.as_sent.get(f"first-{key}", tokens[key]) != tokens[key]
                if gone and (typed := self.as_sent.get(name, "").strip()) not in ("", shown):
                    yield f"“{typed}”"

    def was_edited(self, name: str) -> bool:
        """A box that was added since the page was shown isn't in the post, and so stays."""
        return name in self.changed_data and (name in self.data or name.startswith("unmanned-"))

    def boxes(self) -> list[tuple[forms.BoundField, bool]]:
        """Each pin's box, and whether its place is on the page."""
        unused = {row["pin"].name for row in self.rows if not row.shown}
        return [(self[name], name not in unused) for name in self.fields if name.startswith("pin-")]

    def mistyped(self) -> bool:
        return any(box.errors for box, _ in self.boxes())

    def moved(self) -> dict[str, Point | None]:
        edited = (box.name for box, _ in self.boxes() if self.was_edited(box.name))
        return {name.removeprefix("pin-"): self.cleaned_data[name] for name in edited}

    def ticks(self) -> list[Waypoint]:
        return [self.waypoints[place] for place in dict.fromkeys(self.cleaned_data["ticked"])]

    def to_remove(self) -> list[Site]:
        return [row.site for row in self.rows if row.site and row.site.letter and row["remove"].data]

    def to_put_back(self) -> list[RemovedPlace]:
        return [one for one in self.removed if self.cleaned_data.get(f"restore-{one.poster_token}")]

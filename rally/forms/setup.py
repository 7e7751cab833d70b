"""A rally's details and checkpoints.

The forms only read, and `rally.setup` writes. So they are given initial values and never the row itself,
which they would change before the write had checked anything.
"""

from functools import cache
from typing import Any
from uuid import UUID
from zoneinfo import available_timezones

from django import forms

from rally.forms.editing import EditForm
from rally.forms.fields import DATE, PHONE, TIME, LinesField, NameField, once_field
from rally.models import Checkpoint, Rally
from scoring.games import GAMES


@cache
def time_zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones() - {"localtime"})]


class OnceForm(forms.Form):
    """For a button that makes something new."""

    once = once_field()

    def key(self) -> UUID | None:
        return self.cleaned_data["once"] if self.is_valid() else None


class NewRallyForm(forms.ModelForm):  # type: ignore[type-arg]
    game = forms.ChoiceField(
        choices=[(game.key, game.title) for game in GAMES.values()],
        initial="baccarat",
        required=False,
        widget=forms.RadioSelect,
    )
    trial = forms.BooleanField(label="Only a trial: keep it off the public first page", required=False)
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-browser-zone": ""}))
    once = once_field()

    class Meta:
        model = Rally
        fields = ["name", "date"]
        field_classes = {"name": NameField}
        labels = {"name": "Name of the rally"}
        widgets = {"date": DATE}

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in dict(time_zones()) else "UTC"


class DetailsForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(choices=time_zones)

    class Meta:
        model = Rally
        fields = [
            *("name", "club", "date", "start_time", "time_zone", "place", "finish_address"),
            *("organizer_phone", "waiver", "public_leaderboard", "short_names", "cause", "show_raised"),
        ]
        field_classes = {"name": NameField, "club": NameField, "cause": NameField, "waiver": LinesField}
        labels = {
            "name": "Name of the rally",
            "waiver": "What drivers sign",
            "public_leaderboard": "Let everyone watch the leaderboard during the rally",
            "short_names": "On public pages, show names as “Ann L.”",
            "cause": "The cause, if it raises money for one",
            "show_raised": "Show what has been raised on the public page and the big screen",
        }
        help_texts = {
            "finish_address": "It is on every ticket.",
            "waiver": "Drivers who have signed keep the wording that they saw.",
            "public_leaderboard": "Otherwise nobody sees another player’s cards until you publish.",
        }
        widgets = {
            "date": DATE,
            "start_time": TIME,
            "organizer_phone": PHONE,
            "waiver": forms.Textarea({"rows": 5}),
        }


class CheckpointForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Checkpoint
        fields = ["place", "opens_at", "closes_at", "unmanned"]
        field_classes = {"place": NameField}
        labels = {
            "place": "Where it is",
            "unmanned": "No monitor: players scan a poster, and the computer deals",
        }
        help_texts = {
            "unmanned": "It needs a signal at the stop. Whoever is sent a photo of the poster can draw too."
        }
        widgets = {"opens_at": TIME, "closes_at": TIME}

    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rally = rally

    def clean(self) -> None:
        super().clean()
        opens, closes = self.cleaned_data.get("opens_at"), self.cleaned_data.get("closes_at")
        if opens and closes and self.rally.moment(closes) <= self.rally.moment(opens):
            self.add_error("closes_at", "It must close after it opens.")

"""A rally's details and checkpoints.

The forms only read, and `rally.setup` writes. So they are given initial values and never the row itself,
which they would change before the write had checked anything.
"""

from functools import cache
from typing import Any
from uuid import UUID
from zoneinfo import available_timezones

from django import forms

from rally import countries
from rally.forms.editing import EditForm
from rally.forms.fields import DATE, PHONE, TIME, CurrencyField, LinesField, NameField, once_field
from rally.forms.folding import Fold, fold, unfolded
from rally.kinds import Kind, kinds, plain_kind
from rally.models import Checkpoint, Rally, Signers
from rally.setting_names import CHOICES, shown
from rally.words import worded
from scoring.games import GAMES


@cache
def time_zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones() - {"localtime"})]


def _countries() -> list[tuple[str, str]]:
    return [("", "Not set"), *countries.choices()]


@cache
def _zones_by_country() -> dict[str, list[str]]:
    zones: dict[str, list[str]] = {}
    for zone, _ in time_zones():
        zones.setdefault(countries.country_at(zone), []).append(zone)
    return zones


class _SuggestedCountry(forms.Select):
    """Each option tells `new-rally.js` the time zones that suggest it, and the currency that it suggests."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-zones"] = " ".join(_zones_by_country().get(value, []))
        option["attrs"]["data-currency"] = countries.currency_of(value)
        return option


_COUNTRY_HELP = "Dates, times and money are written as they are there."


class OnceForm(forms.Form):
    """For a button that makes something new."""

    once = once_field()

    def key(self) -> UUID | None:
        return self.cleaned_data["once"] if self.is_valid() else None


class NewRallyForm(forms.ModelForm):  # type: ignore[type-arg]
    kind = forms.ChoiceField(
        label="Kind of event",
        choices=lambda: [(key, kind.title) for key, kind in kinds().items()],
        initial="baccarat",
        required=False,
    )
    # No page shows it. A program may name a game in place of a kind.
    game = forms.ChoiceField(choices=lambda: [(key, key) for key in GAMES], required=False)
    country = forms.ChoiceField(
        choices=_countries, required=False, help_text=_COUNTRY_HELP, widget=_SuggestedCountry
    )
    currency = CurrencyField(required=False)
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

    def kinds(self) -> dict[str, Kind]:
        return kinds()

    def chosen_kind(self) -> Kind:
        data = self.cleaned_data
        return kinds()[data["kind"]] if data["kind"] else plain_kind(data["game"] or "baccarat")

    def details(self) -> dict[str, Any]:
        details = {
            name: self.cleaned_data[name] for name in ("name", "date", "trial", "time_zone", "country")
        }
        return details | {
            "currency": self.cleaned_data["currency"] or countries.currency_of(details["country"])
        }


def _choice(name: str, help_text: str) -> forms.ChoiceField:
    label, choices = CHOICES[name]
    return forms.ChoiceField(label=label, choices=choices, help_text=help_text, widget=forms.RadioSelect)


class DetailsForm(EditForm, forms.ModelForm):  # type: ignore[type-arg]
    newer = ("travel", "country", "signers", "asks_emergency_contact")

    time_zone = forms.ChoiceField(choices=time_zones)
    country = forms.ChoiceField(choices=_countries, required=False, help_text=_COUNTRY_HELP)
    travel = _choice("travel", "Every page uses its words. So does the waiver, unless you have edited that.")
    signers = _choice("signers", "Where everyone signs, a parent or guardian signs for a minor.")

    class Meta:
        model = Rally
        fields = [
            *("name", "club", "date", "start_time", "time_zone", "place", "finish_address"),
            *("organizer_phone", "waiver", "public_leaderboard", "short_names", "cause", "show_raised"),
            "asks_emergency_contact",
        ]
        field_classes = {"name": NameField, "club": NameField, "cause": NameField, "waiver": LinesField}
        labels = {
            "name": "Name of the rally",
            "waiver": worded("What {words.drivers} sign"),
            "asks_emergency_contact": "Ask for an emergency contact",
            "public_leaderboard": "Let everyone watch the leaderboard during the rally",
            "short_names": "On public pages, show names as “Ann L.”",
            "cause": "The cause, if it raises money for one",
            "show_raised": "Show what has been raised on the public page and the big screen",
        }
        help_texts = {
            "finish_address": "It is on every ticket.",
            "waiver": worded("{words.Drivers} who have signed keep the wording that they saw."),
            "public_leaderboard": worded(
                "Otherwise nobody sees another player’s {words.cards} until you publish."
            ),
        }
        widgets = {
            "date": DATE,
            "start_time": TIME,
            "organizer_phone": PHONE,
            "waiver": forms.Textarea(
                {"rows": 5, "data-only-for": f"signers={Signers.DRIVER}|{Signers.EVERYONE}"}
            ),
        }

    def __init__(self, rally: Rally, data: Any) -> None:
        super().__init__(data, initial=forms.model_to_dict(rally))
        self.rally = rally
        if rally.signers == Signers.EVERYONE:
            self.fields["waiver"].label = "What everyone signs"
            self.fields["waiver"].help_text = "Those who have signed keep the wording that they saw."

    def folds(self) -> list[Fold]:
        rally = self.rally
        signing = (
            rally.signers != Signers.DRIVER or rally.asks_emergency_contact or not rally.has_usual_waiver
        )
        return [
            fold(
                self, "Who signs, and what", ("signers", "waiver", "asks_emergency_contact"), in_use=signing
            ),
            fold(self, "A good cause", ("cause", "show_raised")),
            fold(self, "What the public sees", ("public_leaderboard", "short_names")),
            # Every rally has these from the start, so the fold's title says what they are.
            fold(self, self._whereabouts(), ("travel", "country", "time_zone"), in_use=False),
        ]

    def usual(self) -> list[forms.BoundField]:
        return unfolded(self, self.folds())

    def _whereabouts(self) -> str:
        country = shown(self.rally, "country") if self.rally.country else "no country"
        zone = self.rally.time_zone.replace("_", " ")
        return f"Travel and country: {shown(self.rally, 'travel').lower()}, {country}, {zone} time"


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
            "unmanned": worded(
                "It needs a signal at the stop. Whoever is sent a photo of the poster can {words.draw} too."
            )
        }
        widgets = {"opens_at": TIME, "closes_at": TIME}

    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rally = rally
        if self.initial["number"] not in rally.staffed_stops:
            del self.fields["unmanned"]
        elif rally.stamped:
            self.fields["unmanned"].label = "No monitor: players scan a poster for their stamp"
            self.fields[
                "unmanned"
            ].help_text = "It needs a signal at the stop. A photo of the poster works too."

    def clean(self) -> None:
        super().clean()
        opens, closes = self.cleaned_data.get("opens_at"), self.cleaned_data.get("closes_at")
        if opens and closes and self.rally.moment(closes) <= self.rally.moment(opens):
            self.add_error("closes_at", "It must close after it opens.")

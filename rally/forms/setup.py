"""A rally's details, prices and checkpoints. The forms only read; `rally.setup` writes."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from babel.numbers import is_currency
from django import forms

from rally.forms.fields import DATE, TIME, MoneyField, NameField, phone_field
from rally.models import Rally
from scoring.games import GAMES
from scoring.rules import Extra


@cache
def time_zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones() - {"localtime"})]


class NewRallyForm(forms.Form):
    name = NameField(label="Name of the rally")
    date = forms.DateField(widget=DATE)
    game = forms.ChoiceField(
        choices=[(game.key, game.title) for game in GAMES.values()],
        initial="baccarat",
        required=False,
        widget=forms.RadioSelect,
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-browser-zone": ""}))

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in dict(time_zones()) else "UTC"


class DetailsForm(forms.Form):
    name = NameField(label="Name of the rally")
    club = NameField(required=False)
    date = forms.DateField(widget=DATE)
    start_time = forms.TimeField(widget=TIME, required=False)
    time_zone = forms.ChoiceField(choices=time_zones)
    place = forms.CharField(label="Where it starts", max_length=200, required=False)
    finish_address = forms.CharField(
        label="Where it finishes", max_length=200, required=False, help_text="It is on every ticket."
    )
    organizer_phone = phone_field("Number to call when lost")
    waiver = forms.CharField(
        label="What drivers sign",
        max_length=10_000,
        widget=forms.Textarea({"rows": 5}),
        help_text="Drivers who have signed keep the wording that they saw.",
    )
    public_leaderboard = forms.BooleanField(
        label="Let everyone watch the leaderboard during the rally",
        required=False,
        help_text="Otherwise nobody sees another player’s cards until you publish.",
    )
    short_names = forms.BooleanField(label="On public pages, show names as “Ann L.”", required=False)


class PricesForm(forms.Form):
    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        same = {"required": False, "help_text": "Leave it empty for the usual price."}
        prices: dict[str, dict[str, Any]] = {
            "first_hand": {"label": "First hand"},
            "further_hand": {"label": "Each further hand"},
            "passenger_first_hand": {"label": "A passenger’s first hand", **same},
            "member_first_hand": {"label": "A member’s first hand", **same},
            "car_fee": {"label": "Fee for each car"},
        }
        if rally.extra != Extra.NONE:
            prices["extra_card_fee"] = {"label": "An extra card"}
        self.fields.update({name: MoneyField(rally.currency, **options) for name, options in prices.items()})
        self.fields["currency"] = forms.CharField(
            max_length=3,
            help_text="Its three-letter code, such as USD, GBP or EUR.",
            widget=forms.TextInput({"class": "narrow"}),
        )

    def clean_currency(self) -> str:
        code: str = self.cleaned_data["currency"].upper()
        if not is_currency(code):
            raise forms.ValidationError(f"{code} is not a currency code. Write one such as USD, GBP or EUR.")
        return code


class CheckpointForm(forms.Form):
    place = NameField(label="Where it is", required=False)
    opens_at = forms.TimeField(widget=TIME, required=False)
    closes_at = forms.TimeField(widget=TIME, required=False)
    unmanned = forms.BooleanField(
        label="No monitor: players scan a poster, and the computer deals",
        required=False,
        help_text="It needs a signal at the stop. Whoever is sent a photo of the poster can draw too.",
    )

    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rally = rally

    def clean(self) -> None:
        opens, closes = self.cleaned_data.get("opens_at"), self.cleaned_data.get("closes_at")
        if opens and closes and self.rally.moment(closes) <= self.rally.moment(opens):
            self.add_error("closes_at", "It must close after it opens.")

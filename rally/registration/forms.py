from typing import Any

from django import forms
from django.core.validators import URLValidator

from rally.entries import MAX_PEOPLE
from rally.forms.cars import JOINT, CarForm
from rally.forms.editing import EditForm
from rally.models import Rally, Signers
from rally.words import worded, words
from scoring.rules import MAX_PLAYERS


class RegisterForm(CarForm):
    most = 20
    at_the_desk = False

    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(rally, *args, **kwargs)
        self.fields["name_0"].widget.attrs["autocomplete"] = "name"
        self.fields["phone"].widget.attrs["autocomplete"] = "tel"
        self.fields["phone"].help_text = "Only the rally’s team sees it, to call you if you are overdue."
        self.asks_of_passengers = rally.passenger_first_hand is not None  # so "None" is no safe default
        for seat in range(1, MAX_PEOPLE) if self.asks_of_passengers else ():
            self.fields[f"plays_{seat}"].initial = None

    def clean(self) -> None:
        super().clean()
        for seat, boxes in enumerate(self.seats()):
            chosen = self.cleaned_data.get(f"plays_{seat}")
            if seat and self.asks_of_passengers and boxes["name"].data and chosen == "":
                self.add_error(f"plays_{seat}", "Choose their hands, or “None” if they don’t play.")
            plays = chosen not in (None, "", "0", JOINT)
            for box in [*(boxes["sizes"] if plays else []), *(self.car_sizes() if seat == 0 else [])]:
                if box.data == "":
                    self.add_error(box.name, "Choose a size.")
        if self.rally.signers == Signers.DRIVER and not self.signed() and "strokes" not in self.errors:
            self.add_error(
                "typed_name", f"The {words.driver} must sign: in the box above, or by typing their name."
            )


class WebAddressField(forms.URLField):
    default_validators = [URLValidator(["http", "https"])]


class SettingsForm(EditForm, forms.Form):
    cap = forms.IntegerField(
        label=worded("Most {words.cars}"),
        min_value=1,
        max_value=MAX_PLAYERS,
        required=False,
        help_text="Leave it empty for no limit. The desk can always sign in more.",
        widget=forms.TextInput({"inputmode": "numeric", "class": "narrow"}),
    )
    payment_link = WebAddressField(
        label="The club’s payment link",
        max_length=500,
        required=False,
        assume_scheme="https",
        error_messages={"invalid": "Write a web address that begins with https:// or http://."},
        help_text=worded(
            "{words.Drivers} see it once they have registered. Write {{amount}} and {{reference}} in it to "
            "have the {words.car}’s own filled in. You still mark {words.cars} as paid yourself."
        ),
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
    )

"""The prices, and whether a change applies to those who have already entered."""

from typing import Any

from babel.numbers import is_currency
from django import forms

from rally.forms.editing import RECORD, EditForm
from rally.forms.fields import DATE, MoneyField, count_field
from rally.models import Rally
from rally.prices import ALL_TERMS
from scoring.rules import MAX_HANDS, Extra

_FOLDED = ("hands_in_car_fee", "early_until", "late_hand_fee", "late_car_fee")


class RepricingForm(EditForm, forms.Form):
    def ask_whom_it_applies_to(self, label: str, everyone: str) -> None:
        self.fields["applies"] = forms.ChoiceField(
            label=label,
            choices=[("new", "Only from now on"), ("all", everyone)],
            required=False,
            widget=forms.RadioSelect,
        )

    def need_the_answer(self) -> None:
        """A page that had the question, or would have it now, must answer it."""
        if "applies" in self.fields and RECORD in self.sent and not self.cleaned_data.get("applies"):
            self.add_error("applies", "Choose one. Nothing has been saved yet.")

    def __init__(self, data: Any, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.sent = data or {}


class PricesForm(RepricingForm):
    def __init__(self, rally: Rally, data: Any) -> None:
        noughts_left_empty = {name: getattr(rally, name) or None for name in _FOLDED}
        super().__init__(data, initial=forms.model_to_dict(rally) | noughts_left_empty)
        self.rally = rally
        same = {"required": False, "help_text": "Leave it empty for the usual price."}
        prices: dict[str, dict[str, Any]] = {
            "first_hand": {"label": "First hand"},
            "further_hand": {"label": "Each further hand"},
            "passenger_first_hand": {"label": "A passenger’s first hand", **same},
            "member_first_hand": {"label": "A member’s first hand", **same},
            "car_fee": {"label": "Fee for each car"},
            "late_hand_fee": {"label": "After that, a first hand costs this much more", "required": False},
            "late_car_fee": {"label": "And the car’s fee this much more", "required": False},
        }
        if rally.extra != Extra.NONE:
            prices["extra_card_fee"] = {"label": "An extra card"}
        self.fields.update({name: MoneyField(rally.currency, **options) for name, options in prices.items()})
        self.fields["hands_in_car_fee"] = count_field(
            "Hands that the car’s fee includes", 0, MAX_HANDS, required=False
        )
        self.fields["early_until"] = forms.DateField(
            label="The last day for these prices", required=False, widget=DATE
        )
        self.fields["currency"] = forms.CharField(
            max_length=3,
            help_text="Its three-letter code, such as USD, GBP or EUR.",
            widget=forms.TextInput({"class": "narrow"}),
        )
        if cars := rally.cars.count():
            entered = "The car that has" if cars == 1 else f"The {cars:,} cars that have"
            self.ask_whom_it_applies_to("A changed price applies to", f"{entered} entered, too")

    def usual(self) -> list[forms.BoundField]:
        return [box for box in self.visible_fields() if box.name not in (*_FOLDED, "applies")]

    def folded(self) -> list[forms.BoundField]:
        return [self[name] for name in _FOLDED]

    def unfolded(self) -> bool:
        return any(box.value() or box.errors for box in self.folded())

    def clean_currency(self) -> str:
        code: str = self.cleaned_data["currency"].upper()
        if not is_currency(code):
            raise forms.ValidationError(f"{code} is not a currency code. Write one such as USD, GBP or EUR.")
        return code

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        values = vars(self.rally) | self.settings()
        rises = values["late_hand_fee"] or values["late_car_fee"]
        if values["early_until"] and not rises:
            self.add_error("late_hand_fee", "Say how much more it costs after that day, or clear the date.")
        elif rises and not values["early_until"]:
            self.add_error("early_until", "Say on which day the lower price ends.")
        if any(values[name] != getattr(self.rally, name) for name in ALL_TERMS):
            self.need_the_answer()

    def settings(self) -> dict[str, Any]:
        values = {
            name: value for name, value in self.cleaned_data.items() if name not in (*_FOLDED, "applies")
        }
        for name in _FOLDED:
            if name in self.sent:
                values[name] = self.cleaned_data[name] or (None if name == "early_until" else 0)
        return values

"""The prices, and whether a change applies to those who have already entered."""

from typing import Any

from django import forms

from rally.forms.editing import RECORD, EditForm
from rally.forms.fields import DATE, CurrencyField, MoneyField, count_field
from rally.forms.folding import Fold, fold, unfolded
from rally.models import Rally
from rally.prices import ALL_TERMS
from rally.words import words
from scoring.rules import MAX_HANDS, Extra

_OTHER_PRICES = ("passenger_first_hand", "member_first_hand")
_MAY_BE_EMPTY = ("hands_in_car_fee", "early_until", "late_hand_fee", "late_car_fee")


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
        noughts_left_empty = {name: getattr(rally, name) or None for name in _MAY_BE_EMPTY}
        super().__init__(data, initial=forms.model_to_dict(rally) | noughts_left_empty)
        self.rally = rally
        same = {"required": False, "help_text": "Leave it empty for the usual price."}
        prices: dict[str, dict[str, Any]] = {
            "first_hand": {"label": "First hand", "help_text": "Write 0 if it is free."},
            "further_hand": {"label": "Each further hand"},
            "passenger_first_hand": {"label": f"A {words.passenger}’s first hand", **same},
            "member_first_hand": {"label": "A member’s first hand", **same},
            "car_fee": {"label": f"Fee for each {words.car}"},
            "late_hand_fee": {"label": "After that, a first hand costs this much more", "required": False},
            "late_car_fee": {"label": f"And the {words.car}’s fee this much more", "required": False},
        }
        if rally.extra != Extra.NONE:
            prices["extra_card_fee"] = {"label": f"An extra {words.card}"}
        self.fields.update({name: MoneyField(rally.currency, **options) for name, options in prices.items()})
        self.fields["hands_in_car_fee"] = count_field(
            f"Hands that the {words.car}’s fee includes", 0, MAX_HANDS, required=False
        )
        self.fields["early_until"] = forms.DateField(
            label="The last day for these prices", required=False, widget=DATE
        )
        self.fields["currency"] = CurrencyField()
        if cars := rally.cars.count():
            entered = f"The {words.car} that has" if cars == 1 else f"The {cars:,} {words.cars} that have"
            self.ask_whom_it_applies_to("A changed price applies to", f"{entered} entered, too")

    def folds(self) -> list[Fold]:
        rare = (*_OTHER_PRICES, "car_fee", *_MAY_BE_EMPTY)
        in_use = any(
            self.initial[name] or name in _OTHER_PRICES for name in rare if self.initial[name] is not None
        )
        title = f"{words.Passengers}, members, a fee for each {words.car}, or an early price"
        return [fold(self, title, rare, in_use=in_use)]

    def usual(self) -> list[forms.BoundField]:
        return [box for box in unfolded(self, self.folds()) if box.name != "applies"]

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
            name: value
            for name, value in self.cleaned_data.items()
            if name not in (*_MAY_BE_EMPTY, "applies")
        }
        for name in _MAY_BE_EMPTY:
            if name in self.sent:
                values[name] = self.cleaned_data[name] or (None if name == "early_until" else 0)
        return values

"""The part of a desk form that takes the money."""

from typing import Any

from django import forms

from rally.forms.fields import MoneyField
from rally.models import Method, Rally
from rally.words import words


def handed_field(rally: Rally) -> MoneyField:
    field = MoneyField(rally.currency, label="Cash handed over", required=False)
    field.widget.attrs["data-enter-sends"] = True  # whoever types it has the cash
    return field


class PayingForm(forms.Form):
    """A subclass has a `rally` and says what is `to_pay`."""

    rally: Rally
    _handed: int | None = None
    when_short = "Take the rest, or choose Later."
    fee_shown = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)
    method = forms.ChoiceField(
        label="Pays by",
        choices=[*Method.choices, ("later", "Later")],
        initial=Method.CASH,
        required=False,
        widget=forms.RadioSelect,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["handed"] = handed_field(self.rally)

    def to_pay(self) -> int:
        raise NotImplementedError

    def clean(self) -> None:
        super().clean()
        self._handed = self.cleaned_data.get("handed")  # an error takes it out of the cleaned data
        if (change := self.change()) is not None and change < 0:
            self.add_error(
                "handed", f"That is {words.money(-change, self.rally.currency)} short. {self.when_short}"
            )

    def pays(self) -> str:
        method: str = self.cleaned_data.get("method", "")
        return method if method in Method.values else ""

    def change(self) -> int | None:
        return None if self._handed is None or self.pays() != Method.CASH else self._handed - self.to_pay()

"""The forms that take a car's money, give it back or waive it."""

from typing import Any

from django import forms

from rally.fees import Account
from rally.forms.editing import EditForm
from rally.forms.fields import MoneyField, once_field, reason_field
from rally.forms.paying import PayingForm
from rally.models import Method, Rally
from rally.payments import as_seen
from rally.statement import Line
from rally.words import words


class _AccountForm(forms.Form):
    once = once_field()
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, rally: Rally, account: Account, *args: Any, **kwargs: Any) -> None:
        self.rally, self.account = rally, account
        super().__init__(*args, **kwargs)
        self.initial["seen"] = as_seen(account)
        self.fields["amount"] = MoneyField(rally.currency, label="Amount")
        self.order_fields(["amount", "method", "handed"])

    def take_seen(self) -> str | None:
        """If the page comes back, it has told of the account as it is now."""
        self.data = {**dict(self.data.items()), "seen": as_seen(self.account)}
        return self.cleaned_data["seen"] or None


class PaymentForm(_AccountForm, PayingForm):
    when_short = "Take the rest, or lower the amount."
    method = forms.ChoiceField(choices=Method.choices, initial=Method.CASH, widget=forms.RadioSelect)
    more = forms.BooleanField(
        label="The club already has this money, even if it is more than is due",
        required=False,
        help_text="What is over is then owed back, unless you keep it as a donation.",
    )

    def to_pay(self) -> int:
        return self.cleaned_data.get("amount") or 0


class RefundForm(_AccountForm):
    method = forms.ChoiceField(choices=Method.choices, widget=forms.RadioSelect)
    reason = reason_field()


class WaiversForm(EditForm, forms.Form):
    def __init__(self, rally: Rally, lines: list[Line], *args: Any) -> None:
        super().__init__(*args)
        self.lines = [line for line in lines if line.price]

        def label(line: Line) -> str:
            price, waived = (words.money(amount, rally.currency) for amount in (line.price, line.waived))
            return f"{line.name}: {price}" + (
                f", of which {waived} is waived" * (0 < line.waived < line.price)
            )

        self.fields["waived"] = forms.MultipleChoiceField(
            label="Tick what they needn’t pay for",
            choices=[(line.key, label(line)) for line in self.lines],
            initial=[line.key for line in self.lines if line.waived == line.price],
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "invalid_choice": f"The {words.car} no longer has something that you ticked. Look again."
            },
        )

    def edits(self) -> dict[str, bool]:
        ticked = set(self.cleaned_data["waived"])
        return {key: key in ticked for key in ticked ^ set(self.fields["waived"].initial)}


class FloatForm(EditForm, forms.Form):
    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["amount"] = MoneyField(rally.currency, label="Change in the box at the start")

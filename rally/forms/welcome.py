"""The one tap on a car's page."""

from typing import Any

from django import forms

from rally.forms.fields import once_field
from rally.forms.paying import PayingForm
from rally.models import Rally


class WelcomeForm(PayingForm):
    when_short = "Take the rest, or record a part under Paid."
    once = once_field()
    seen = forms.CharField()
    hand_over = forms.BooleanField(required=False, initial=True)

    def __init__(self, rally: Rally, due: int, *args: Any) -> None:
        self.rally, self.due = rally, due
        super().__init__(*args)

    def to_pay(self) -> int:
        return self.due

from typing import Any

from django import forms

from rally.forms.fields import DATE, MoneyField, NameField
from rally.models import Rally


class CopyForm(forms.Form):
    name = NameField(label="Name of the new rally")
    date = forms.DateField(widget=DATE)


class EraseForm(forms.Form):
    sure = forms.BooleanField(
        label="I understand that this can’t be undone",
        error_messages={"required": "Tick this to go ahead. Nothing has been erased."},
    )


class CountForm(forms.Form):
    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["counted"] = MoneyField(rally.currency, label="Cash counted in the box", required=False)

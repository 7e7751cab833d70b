from typing import Any

from django import forms

from rally.forms.fields import MoneyField
from rally.forms.setup import NewRallyForm
from rally.models import Rally


class CopyForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta(NewRallyForm.Meta):
        labels = {"name": "Name of the new rally"}


class EraseForm(forms.Form):
    sure = forms.BooleanField(
        label="I understand that this can’t be undone",
        error_messages={"required": "Tick this to go ahead. Nothing has been erased."},
    )


class CountForm(forms.Form):
    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["counted"] = MoneyField(rally.currency, label="Cash counted in the box", required=False)

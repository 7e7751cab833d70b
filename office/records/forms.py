from typing import Any

from django import forms

from rally.forms.fields import MoneyField, NameField
from rally.forms.setup import NewRallyForm
from rally.models import Rally
from rally.web.search import folded


class CopyForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta(NewRallyForm.Meta):
        labels = {"name": "Name of the new rally"}


class DeleteForm(forms.Form):
    name = NameField(label="To go ahead, type the rally’s name")

    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rally = rally

    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        if _letters(typed) != _letters(self.rally.name):
            raise forms.ValidationError("That isn’t this rally’s name. Nothing has been deleted.")
        return typed


def _letters(name: str) -> str:
    """Capitals, accents and a phone's curly quotes make no difference."""
    return "".join(filter(str.isalnum, folded(name)))


class CountForm(forms.Form):
    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["counted"] = MoneyField(rally.currency, label="Cash counted in the box", required=False)

from typing import Any

from django import forms

from cardrally.host_choices import public_url
from scoring.errors import BadInput, quoted


class CuttingOffForm(forms.Form):
    """For a step that can leave a visitor who isn't at the computer with no way back in."""

    go = forms.BooleanField(widget=forms.HiddenInput, initial=True)
    sure = forms.BooleanField(
        label="I can get to that computer, or to someone who looks after it",
        error_messages={"required": "Tick this to go ahead. Nothing has changed."},
    )

    def __init__(self, *args: Any, from_afar: bool) -> None:
        super().__init__(*args)
        self.from_afar = from_afar
        if not from_afar:
            del self.fields["sure"]


class PublicAddressForm(CuttingOffForm):
    address = forms.CharField(
        label="New public address",
        help_text="Like https://rally.example.org",
        max_length=200,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none", "spellcheck": "false"}),
    )
    field_order = ["address"]

    def clean_address(self) -> str:
        typed: str = self.cleaned_data["address"]
        try:
            return public_url(typed if "://" in typed else f"https://{typed}")
        except BadInput:
            raise forms.ValidationError(
                f"{quoted(typed, 80)} isn’t like https://rally.example.org. Put nothing after the name."
            ) from None

"""Fields that several forms use."""

from typing import Any
from uuid import uuid4

from babel.numbers import get_currency_symbol, is_currency
from django import forms
from django.core.validators import EmailValidator

from rally.models import Player, Rally
from rally.numbering import what_became_of
from rally.words import words
from scoring.codes import parse_code
from scoring.errors import BadInput
from scoring.money import read_amount, to_major, to_minor
from scoring.visible_text import visible_text


class MoneyField(forms.Field):
    """Gives minor units."""

    def __init__(self, currency: str, **options: Any) -> None:
        self.currency = currency
        attrs = {"inputmode": "decimal", "autocomplete": "off", "class": "narrow"}
        super().__init__(widget=forms.TextInput(attrs), **options)
        self.label = f"{self.label} ({get_currency_symbol(currency, words.locale)})"

    def prepare_value(self, value: object) -> object:
        return to_major(value, self.currency) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        text = str(value or "").strip()
        if not text:
            return None
        try:
            return to_minor(read_amount(text, self.currency), self.currency)
        except BadInput as error:
            raise forms.ValidationError(str(error)) from error


class CurrencyField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        advice = "Its three-letter code, such as USD, GBP or EUR."
        widget = forms.TextInput({"class": "narrow", "autocapitalize": "characters"})
        super().__init__(max_length=3, help_text=advice, widget=widget, **options)

    def clean(self, value: Any) -> str:
        code: str = super().clean(value).upper()
        if code and not is_currency(code):
            raise forms.ValidationError(f"{code} is not a currency code. Write one such as USD, GBP or EUR.")
        return code


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off", "autocapitalize": "words"})
        super().__init__(**{"max_length": 100, "widget": widget, **options})

    def to_python(self, value: Any) -> str:
        """As a spreadsheet would give it back."""
        return visible_text(str(value or ""))


class LinesField(forms.CharField):
    """Text of several lines. A browser counts a line break as one character, and then sends it as two."""

    widget = forms.Textarea

    def run_validators(self, value: str) -> None:
        super().run_validators(value.replace("\r\n", "\n"))


class PlayerField(forms.CharField):
    def __init__(self, rally: Rally, **options: Any) -> None:
        self.rally = rally
        widget = forms.TextInput({"autocomplete": "off", "class": "narrow"})
        super().__init__(max_length=20, widget=widget, **options)

    def prepare_value(self, value: object) -> object:
        return value.code if isinstance(value, Player) else value

    def clean(self, value: Any) -> Player | None:
        if not (text := super().clean(value)):
            return None
        if player := self.rally.players.filter(code=parse_code(text) or "").first():
            return player
        if retired := what_became_of(self.rally, text):
            raise forms.ValidationError(retired.news)
        raise forms.ValidationError(f"There is no player {text}. Write the code from the ticket, such as 7A.")


def count_field(label: str, least: int, most: int, **options: Any) -> forms.IntegerField:
    widget = forms.NumberInput({"class": "narrow"})
    return forms.IntegerField(label=label, min_value=least, max_value=most, widget=widget, **options)


def once_field() -> forms.UUIDField:
    """A key that is new each time a form is shown, so that sending it twice stores one thing."""
    return forms.UUIDField(widget=forms.HiddenInput, initial=uuid4, required=False)


def reason_field() -> forms.CharField:
    return forms.CharField(max_length=300, required=False, help_text="It goes in the log.")


def phone_field(label: str) -> forms.CharField:
    return forms.CharField(label=label, max_length=40, required=False, widget=PHONE)


def check_email(address: str) -> None:
    """In ASCII alone, since any other domain has many spellings, on which mail servers disagree."""
    EmailValidator("That isn’t an email address. Write one such as ann@example.org.")(
        address if address.isascii() else ""
    )


class EmailField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        attrs = {
            "inputmode": "email",
            "autocomplete": "email",
            "autocapitalize": "none",
            "spellcheck": "false",
        }
        super().__init__(max_length=254, validators=[check_email], widget=forms.TextInput(attrs), **options)

    def run_validators(self, value: str) -> None:
        """Whatever an import stored must not hold up the rest of its form."""
        if value != self.initial:
            super().run_validators(value)


PHONE = forms.TextInput({"type": "tel", "autocomplete": "off"})
DATE = forms.DateInput({"type": "date", "class": "narrow"}, format="%Y-%m-%d")
TIME = forms.TimeInput({"type": "time", "class": "narrow"}, format="%H:%M")

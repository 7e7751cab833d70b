"""The small forms of the finish."""

from typing import Any

from django import forms

from rally.forms.fields import PlayerField, reason_field
from rally.models import Method, Player, Rally
from rally.words import worded, words
from scoring.cards import Card
from scoring.codes import car_number, parse_code
from scoring.faces import Faces
from scoring.hands import Played
from scoring.rules import MAX_HANDS, Extra


class ReasonForm(forms.Form):
    reason = reason_field()


class GoAheadForm(ReasonForm):
    """One of the usual reasons is a button, and any other is typed."""

    usual = forms.CharField(max_length=300, required=False)
    seen = forms.CharField(required=False)
    standings_seen = forms.CharField(required=False)

    def given(self, name: str) -> str:
        self.is_valid()
        return str(self.cleaned_data.get(name, ""))

    def given_reason(self) -> str:
        return self.given("usual") or self.given("reason")


class MendForm(forms.Form):
    def __init__(self, rally: Rally, faces: Faces, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        narrow = {"class": "narrow", "autocomplete": "off"}
        self.fields.update(
            card=forms.CharField(
                label=faces.nouns[0].capitalize(),
                max_length=20,
                widget=forms.TextInput(narrow) if len(faces.deck) > 1 else forms.HiddenInput,
                help_text=f"{faces.how_to_write}.",
            ),
            player=PlayerField(rally, label="Player’s code"),
            hand=forms.IntegerField(min_value=1, max_value=MAX_HANDS, widget=forms.NumberInput(narrow)),
            reason=reason_field(),
        )


class ExtraCardForm(forms.Form):
    fee_shown = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)
    number = forms.IntegerField(min_value=1, required=False, widget=forms.HiddenInput)

    def __init__(self, rally: Rally, hand: Played, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rally = rally
        self.fields["fee_shown"].initial = rally.extra_card_fee
        if rally.extra == Extra.SWAP:
            cards = [
                (n, cell.name.capitalize()) for n, cell in enumerate(hand.cells, 1) if isinstance(cell, Card)
            ]
            self.fields["swapped"] = forms.TypedChoiceField(
                label=f"The {words.card} to give up", choices=cards, coerce=int, widget=forms.RadioSelect
            )
        if rally.extra_card_fee:
            self.fields["method"] = forms.ChoiceField(
                label="Pays by", choices=Method.choices, initial=Method.CASH, widget=forms.RadioSelect
            )

    def clean(self) -> None:
        fee, shown = self.rally.extra_card_fee, self.cleaned_data.get("fee_shown")
        if shown is not None and shown != fee:
            self.data = {**dict(self.data.items()), "fee_shown": fee}
            now, before = (words.money(amount, self.rally.currency) for amount in (fee, shown))
            raise forms.ValidationError(
                f"An extra card now costs {now}, not the {before} that this page showed, "
                "so it isn’t sold yet. If they still want it, sell it again."
            )


class LotForm(forms.Form):
    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["winner"] = PlayerField(rally, label="The winner’s code")


class DestinationForm(forms.Form):
    """Gives the players of a car, or one of them."""

    to = forms.CharField(
        label=worded("The right {words.car}’s number"),
        help_text="Or one player’s code, such as 7B.",
        max_length=20,
        widget=forms.TextInput({"class": "narrow", "autocomplete": "off"}),
    )

    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rally = rally

    def clean_to(self) -> list[Player]:
        typed = self.cleaned_data["to"]
        if not (code := parse_code(typed)):
            raise forms.ValidationError(
                f"Write a {words.car}’s number, such as 7, or a player’s code, such as 7B."
            )
        in_the_car = self.rally.players.filter(car__number=car_number(code))
        if not (players := list(in_the_car if typed[-1].isdigit() else in_the_car.filter(code=code))):
            raise forms.ValidationError(f"Nobody has signed in as {typed}. Check it, or sign them in first.")
        return [player for player in players if not player.withdrawn] or players

"""The boxes in which one person signs. A car's form has a set for each seat."""

from django import forms

from rally.forms.fields import NameField
from rally.models import Rally, Signature, Signers
from rally.roster.names import name_key
from rally.signing.signatures import Signed
from rally.words import words


def seat_name(seat: int) -> str:
    return words.Driver if seat == 0 else words.Passenger if seat == 1 else f"{words.Passenger} {seat}"


def minor_field() -> forms.BooleanField:
    return forms.BooleanField(label="Under 18", required=False)


class SigningBoxes:
    """Adds its fields to the form. A template gets each by its plain name, as `boxes.typed_name`."""

    def __init__(self, form: forms.BaseForm, rally: Rally, seat: int = 0, *, on_paper: bool) -> None:
        self.form, self.seat, self.who = form, seat, seat_name(seat)
        everyone = rally.signers == Signers.EVERYONE
        typing = "Or sign by typing your name" if everyone else f"Or the {words.driver} types their name"
        fields: dict[str, forms.Field] = {
            "strokes": forms.RegexField(
                r"\A(?:[ML][0-9]{1,3} [0-9]{1,3})+\Z",
                max_length=50_000,
                required=False,
                widget=forms.HiddenInput,
                error_messages={"invalid": "The signature didn't come through. Clear it and sign again."},
            ),
            "typed_name": NameField(label=typing, required=False),
        }
        if on_paper:
            fields["on_paper"] = forms.BooleanField(label="Or: signed on paper", required=False)
        if everyone:
            fields["under_18"] = minor_field()
            fields["guardian_name"] = NameField(label="Parent’s or guardian’s name", required=False)
        form.fields.update({self._name(part): field for part, field in fields.items()})

    def __getitem__(self, part: str) -> forms.BoundField:
        return self.form[self._name(part)]

    def _name(self, part: str) -> str:
        return f"{part}_{self.seat}" if self.seat else part

    def _given(self, part: str) -> str:
        return str(self.form.cleaned_data.get(self._name(part)) or "")

    @property
    def minor(self) -> bool:
        return bool(self._given("under_18"))

    @property
    def guardian(self) -> str:
        return self._given("guardian_name") if self.minor else ""

    @property
    def begun(self) -> bool:
        return any(self[part].value() for part in ("strokes", "typed_name"))

    def signed(self) -> Signed | None:
        if strokes := self._given("strokes"):
            return Signed(Signature.Kind.DRAWN, strokes, self.guardian)
        if name := self._given("typed_name"):
            return Signed(Signature.Kind.TYPED, name, self.guardian)
        return Signed(Signature.Kind.PAPER, "", self.guardian) if self._given("on_paper") else None

    def check(self, name: str) -> None:
        """A minor can't sign for themselves."""
        if not self.minor or self["guardian_name"].errors:
            return
        if self.signed() and not self.guardian:
            self._refuse(
                "guardian_name", f"{name} is under 18, so a parent or guardian signs. Give their name."
            )
        elif name_key(self.guardian) == name_key(name):
            advice = "If a parent or guardian has the same one, add “Sr.”"
            self._refuse("guardian_name", f"That is {name}’s own name. {advice}")
        elif name_key(self._given("typed_name")) == name_key(name):
            self._refuse(
                "typed_name", f"{name} is under 18. The parent or guardian types their own name here."
            )

    def _refuse(self, part: str, why: str) -> None:
        self.form.add_error(self._name(part), why)

from django import forms
from django.http import QueryDict

from rally.forms.amendments import AmendmentForm
from rally.models import Person, Rally, Signers
from rally.signing.boxes import SigningBoxes
from rally.signing.mending import which_signature
from rally.signing.signatures import what_is_signed
from rally.words import words


class SignatureForm(forms.Form):
    """For one person. It can say that they are under 18, but only the desk's button takes that back."""

    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, rally: Rally, person: Person, data: QueryDict | None, *, at_the_desk: bool) -> None:
        self.rally, self.person = rally, person
        initial = {"under_18": person.minor, "guardian_name": person.guardian}
        super().__init__(data, initial={**initial, "seen": what_is_signed(rally, person)})
        self.boxes = SigningBoxes(self, rally, on_paper=at_the_desk)
        if "under_18" in self.fields:
            self.fields["under_18"].disabled = person.minor

    def clean(self) -> None:
        if self.boxes.signed():
            self.boxes.check(self.person.name)
        elif not self.errors:
            whose = "your" if self.rally.signers == Signers.EVERYONE else f"the {words.driver}’s"
            ways = (
                f", type {whose} name, or tick “signed on paper”"
                if "on_paper" in self.fields
                else f", or type {whose} name"
            )
            self.add_error(None, f"Sign in the box{ways}.")

    def show_as_now(self) -> None:
        """A page that comes back with a refusal has the present name and wording."""
        self.data = {**dict(self.data.items()), "seen": self.initial["seen"]}


class TakeBackForm(AmendmentForm):
    def __init__(self, person: Person, data: QueryDict | None) -> None:
        super().__init__(person.car, data, initial={"seen": which_signature(person)})

    def own_fields(self, rally: Rally) -> dict[str, forms.Field]:
        return {"seen": forms.CharField(required=False, widget=forms.HiddenInput)}

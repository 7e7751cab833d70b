"""The small forms that change a car's entry."""

from dataclasses import replace
from typing import Any

from django import forms

from rally.entries import NewPerson
from rally.forms.cars import new_person, plays_field
from rally.forms.editing import EditForm
from rally.forms.emergency import check_emergency_contact, emergency_fields
from rally.forms.fields import EmailField, NameField, phone_field, reason_field
from rally.mail.account import mail_account
from rally.models import Car, Person, Rally, Signers
from rally.passengers import shared_player
from rally.signing.boxes import minor_field
from rally.signing.renaming import signed_under_another_name
from rally.words import words
from scoring.codes import MAX_CAR_NUMBER


class AmendmentForm(forms.Form):
    """Asks for a reason once the car has left."""

    def __init__(self, car: Car, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update(self.own_fields(car.rally))
        if car.has_left:
            self.fields["reason"] = reason_field()

    def own_fields(self, rally: Rally) -> dict[str, forms.Field]:
        return {}

    @property
    def given_reason(self) -> str:
        return str(self.cleaned_data.get("reason", ""))


class HandsForm(AmendmentForm, EditForm):
    def own_fields(self, rally: Rally) -> dict[str, forms.Field]:
        hands = plays_field(rally, driver=True, required=True)
        hands.choices = [(n, n) for n in range(1, rally.max_hands + 1)]
        return {"hands": hands}


class PassengerForm(AmendmentForm):
    def own_fields(self, rally: Rally) -> dict[str, forms.Field]:
        fields = {"name": NameField(), "plays": plays_field(rally, driver=False, initial="1")}
        if rally.member_first_hand is not None:
            return {**fields, "member": forms.BooleanField(label="Club member", required=False)}
        return dict(fields)

    def person(self) -> NewPerson:
        data = self.cleaned_data
        return new_person(data["name"], data["plays"], data.get("member", False))


class NewPassengerForm(PassengerForm):
    def own_fields(self, rally: Rally) -> dict[str, forms.Field]:
        age = {"minor": minor_field()} if rally.signers == Signers.EVERYONE else {}
        return {**super().own_fields(rally), **age}

    def person(self) -> NewPerson:
        return replace(super().person(), minor=self.cleaned_data.get("minor", False))


class PartingForm(AmendmentForm):
    """A joint player has one member's tick, so when a passenger leaves it, this asks whose that was."""

    def __init__(self, person: Person, *args: Any, **kwargs: Any) -> None:
        self.person, self.joint = person, shared_player(person)
        super().__init__(person.car, *args, **kwargs)

    def own_fields(self, rally: Rally) -> dict[str, forms.Field]:
        if not (self.joint and self.joint.member):
            return {}
        others = " or ".join(one.name for one in self.joint.people.exclude(pk=self.person.pk))
        whose = forms.ChoiceField(
            label="Who is the club member?",
            choices=[("stays", others), ("leaves", self.person.name), ("both", "Both")],
            widget=forms.RadioSelect,
            error_messages={"required": "They are ticked as members together. Say who is one."},
        )
        return {"member": whose}

    @property
    def member_stays(self) -> bool:
        return self.cleaned_data.get("member") != "leaves"

    @property
    def member_leaves(self) -> bool:
        return self.cleaned_data.get("member") in ("leaves", "both")


class SplitForm(PartingForm):
    def own_fields(self, rally: Rally) -> dict[str, forms.Field]:
        plays = plays_field(rally, driver=True, label=f"Hands for {self.person.name}", required=True)
        return {"plays": plays, **super().own_fields(rally)}


class RemovalForm(PartingForm):
    def own_fields(self, rally: Rally) -> dict[str, forms.Field]:
        code = self.person.player.code if self.person.player else ""
        played_as = forms.CharField(initial=code, required=False, widget=forms.HiddenInput)
        return {"played_as": played_as, **super().own_fields(rally)}

    def show_as_now(self) -> None:
        """A page that comes back with a refusal describes the passenger anew."""
        self.data = {**dict(self.data.items()), "played_as": self.fields["played_as"].initial}


class NumberForm(forms.Form):
    number = forms.IntegerField(
        label="New number",
        min_value=1,
        max_value=MAX_CAR_NUMBER,
        widget=forms.TextInput({"inputmode": "numeric", "class": "narrow", "autocomplete": "off"}),
    )


def _same_person_field(person: Person) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=f"There is a signature for {person.name}. Is this the same person?",
        choices=[("yes", "Yes, keep the signature"), ("no", "No, someone else, who must sign")],
        widget=forms.RadioSelect,
        required=False,
    )


class DetailsForm(AmendmentForm, EditForm):
    def __init__(self, car: Car, *args: Any, **kwargs: Any) -> None:
        self.car = car
        stored = ("description", "phone", "emergency_name", "emergency_phone")
        super().__init__(car, *args, initial={name: getattr(car, name) for name in stored}, **kwargs)
        for person in car.people.all():
            label = f"{words.Driver if person.is_driver else words.Passenger}’s name"
            self.fields[f"name_{person.pk}"] = NameField(label=label, initial=person.name)
            if self.is_bound and car.rally.signers == Signers.EVERYONE:
                self.fields[f"same_{person.pk}"] = _same_person_field(person)
        self.fields["description"] = NameField(label=f"The {words.car}", required=False)
        self.fields["phone"] = phone_field("Mobile number")
        self.reached = [one for one in car.people.all() if one.email or (one.is_driver and mail_account())]
        for person in self.reached:
            self.fields[f"email_{person.pk}"] = EmailField(
                label=f"{person.name}’s email address", initial=person.email, required=False
            )
        if car.rally.asks_emergency_contact or car.emergency_phone:
            self.fields.update(emergency_fields())
        self.order_fields([name for name in self.fields if name != "reason"])

    def clean(self) -> None:
        super().clean()
        check_emergency_contact(self)
        in_doubt = {f"same_{one.pk}" for one in signed_under_another_name(self.car, self.names())}
        for name in [name for name in self.fields if name.startswith("same_")]:
            if name not in in_doubt:
                del self.fields[name]
            elif not self.cleaned_data.get(name):
                self.add_error(name, "Nothing is saved yet. Choose one, and save again.")

    def addresses(self) -> dict[Person, str]:
        """A program's post may leave them out."""
        return {
            one: self.cleaned_data[name] for one in self.reached if (name := f"email_{one.pk}") in self.data
        }

    def same_people(self) -> list[int]:
        answers = self.cleaned_data.items()
        return [int(key[5:]) for key, answer in answers if key.startswith("same_") and answer == "yes"]

    def names(self) -> dict[int, str]:
        return {int(key[5:]): name for key, name in self.cleaned_data.items() if key.startswith("name_")}

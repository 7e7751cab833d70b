"""The part of a form that asks whom to call if something happens to a car's people."""

from django import forms

from rally.entries import Contact
from rally.forms.fields import NameField, phone_field


def emergency_fields() -> dict[str, forms.Field]:
    name = NameField(
        label="Emergency contact’s name",
        required=False,
        help_text="Someone who isn’t taking part. Only the rally’s team sees this.",
    )
    return {"emergency_name": name, "emergency_phone": phone_field("Emergency contact’s number")}


def emergency_contact(form: forms.BaseForm) -> Contact:
    return Contact(form.cleaned_data.get("emergency_name", ""), form.cleaned_data.get("emergency_phone", ""))


def check_emergency_contact(form: forms.BaseForm) -> None:
    name, phone = emergency_contact(form)
    if (name or phone) and not any(map(str.isdigit, phone)) and "emergency_phone" not in form.errors:
        form.add_error("emergency_phone", "Give a number to call, or leave the emergency contact empty.")

"""Accounts, passes and invitations."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.models import User

from rally.forms.editing import EditForm
from rally.forms.fields import NameField, PlayerField, once_field
from rally.models import Rally, Role


class AccountForm(UserCreationForm):  # type: ignore[type-arg]
    first_name = NameField(label="Your name", help_text="The log shows it beside what you do.")

    class Meta:
        model = User
        fields = ["first_name", "username"]
        help_texts = {"username": "One word, to log in with."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.pop("autofocus", None)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""


class LoginForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That username and password don't go together. Try again.",
    }

    def clean_username(self) -> str:
        """Phones capitalize the first letter."""
        typed: str = self.cleaned_data["username"]
        user = User.objects.filter(username__iexact=typed).first()
        return user.username if user else typed


class JobForm(forms.Form):
    def __init__(self, rally: Rally, roles: Sequence[Role], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        monitors = [(str(n + 1), f"Monitor at checkpoint {n + 1}") for n in range(len(rally.cards_per_stop))]
        self.jobs = [
            job for role in roles for job in (monitors if role == Role.MONITOR else [(role, role.label)])
        ]
        self.fields["job"] = forms.ChoiceField(choices=self.jobs)

    def duty(self) -> tuple[str, int | None]:
        job = self.cleaned_data["job"]
        return (Role.MONITOR, int(job)) if job.isdigit() else (job, None)


class InvitationForm(JobForm):
    """No job is chosen beforehand, so that nobody is made an organizer by a slip."""

    once = once_field()

    def __init__(self, rally: Rally, *args: Any) -> None:
        super().__init__(rally, [Role.MONITOR, Role.DEALER, Role.DESK, Role.ORGANIZER], *args)
        self.fields["job"] = forms.ChoiceField(
            choices=[("", "Choose a job"), *self.jobs],
            help_text="An organizer sees every card, can change everything, and can remove other organizers.",
        )


class PassForm(JobForm):
    name = NameField(label="Whose pass is it?")


class PlaysAsForm(EditForm, forms.Form):
    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["player"] = PlayerField(
            rally, label="Their code", required=False, help_text="Leave it empty if they don’t play."
        )

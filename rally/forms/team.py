"""Accounts, passes and invitations."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.models import User

from rally.forms.editing import EditForm
from rally.forms.fields import EmailField, NameField, PlayerField, once_field
from rally.mail.account import mail_account
from rally.models import OtherPlace, Rally, Role
from rally.sites import sites_of
from rally.words import words


class AccountForm(UserCreationForm):  # type: ignore[type-arg]
    first_name = NameField(label="Your name", help_text="The log shows it beside what you do.")
    email = EmailField(
        label="Email address", required=False, help_text="For a link, if you forget your password."
    )

    class Meta:
        model = User
        fields = ["first_name", "username", "email"]
        help_texts = {"username": "One word, to log in with."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.pop("autofocus", None)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label, self.fields["password2"].help_text = "Password again", ""
        if not mail_account():
            del self.fields["email"]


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
        monitors = self.monitors(rally)
        self.jobs = [
            job for role in roles for job in (monitors if role == Role.MONITOR else [(role, role.label)])
        ]
        self.fields["job"] = forms.ChoiceField(choices=self.jobs)

    def monitors(self, rally: Rally) -> list[tuple[str, str]]:
        return [(str(number), f"Monitor at checkpoint {number}") for number in rally.staffed_stops]

    def duty(self) -> tuple[str, int | None]:
        job = self.cleaned_data["job"].partition(".")[0]
        return (Role.MONITOR, int(job)) if job.isdigit() else (job, None)


class InvitationForm(JobForm):
    """No job is chosen beforehand, so that nobody is made an organizer by a slip."""

    once = once_field()

    def __init__(self, rally: Rally, *args: Any) -> None:
        super().__init__(rally, [Role.MONITOR, Role.DEALER, Role.DESK, Role.ORGANIZER], *args)
        self.fields["job"] = forms.ChoiceField(
            choices=[("", "Choose a job"), *self.jobs],
            help_text=f"An organizer sees every {words.card}, can change everything, "
            "and can remove other organizers.",
        )


class PassForm(JobForm):
    name = NameField(label="Whose pass is it?")

    def monitors(self, rally: Rally) -> list[tuple[str, str]]:
        """Each place of a zone that has a monitor. One place alone may have a poster and a monitor too."""
        sites = sites_of(rally)
        self.sites = {site.key: site for site in sites if (site.has_monitor if site.letter else site.staffed)}
        return [
            (
                key,
                f"Monitor at checkpoint {site.checkpoint.number}"
                + f": {site.name_in_zone}" * bool(site.letter),
            )
            for key, site in self.sites.items()
        ]

    def place(self) -> OtherPlace | None:
        site = self.sites.get(self.cleaned_data["job"])
        return site.other if site else None


class PlaysAsForm(EditForm, forms.Form):
    def __init__(self, rally: Rally, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["player"] = PlayerField(
            rally, label="Their code", required=False, help_text="Leave it empty if they don’t play."
        )

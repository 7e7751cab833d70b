from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.http import QueryDict
from django.template.defaultfilters import pluralize

from rally.forms.editing import EditForm
from rally.forms.fields import EmailField, LinesField, count_field
from rally.mail.account import USUAL_PORTS, Encryption, MailAccount
from rally.web.addresses import is_loopback

_AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class MailAccountForm(EditForm, forms.Form):
    sender = EmailField(
        label="The club’s email address", help_text="Mail comes from it, and replies go to it."
    )
    server = forms.RegexField(
        r"^[A-Za-z0-9]([A-Za-z0-9.-]*[A-Za-z0-9])?$",
        label="Outgoing mail server (SMTP)",
        max_length=253,
        strip=True,
        help_text="Your mail provider’s help has it, such as smtp.example.org.",
        error_messages={"invalid": "Write only the server’s name, such as smtp.example.org."},
        widget=forms.TextInput(_AS_TYPED),
    )
    encryption = forms.ChoiceField(
        choices=[
            (Encryption.STARTTLS.value, "STARTTLS, which is usual"),
            (Encryption.SSL.value, "SSL or TLS"),
            (Encryption.NONE.value, "None"),
        ]
    )
    port = count_field("Port", 1, 65535, required=False, help_text="Leave it empty for the usual one.")
    username = forms.CharField(
        max_length=254,
        required=False,
        help_text="Leave it empty if it is the address.",
        widget=forms.TextInput(_AS_TYPED),
    )
    password = forms.CharField(
        max_length=500,
        required=False,
        help_text="Many providers want an “app password”, made in the account’s security settings.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )

    def __init__(self, stored: MailAccount, *args: Any) -> None:
        self.stored = stored
        shown = {name: getattr(stored, name) for name in ("sender", "server", "encryption")}
        shown["port"] = None if stored.port == USUAL_PORTS.get(stored.encryption) else stored.port
        shown["username"] = "" if stored.username == stored.sender else stored.username
        super().__init__(*args, initial=shown)
        if stored.password:
            self.fields["password"].help_text = "Leave it empty to keep the stored one."

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        data, stored = self.cleaned_data, self.stored
        if not data["password"] and stored.password:
            if data["server"] != stored.server:  # which must not be handed the old one's password
                self.add_error("password", "The server has changed, so type the password again.")
                return
            data["password"] = stored.password
        data["port"] = data["port"] or USUAL_PORTS[data["encryption"]]
        data["username"] = data["username"] or (data["sender"] if data["password"] else "")
        if data["username"] and not data["password"]:
            self.add_error("password", "Type the password, or leave the username empty too.")
        elif (
            data["password"]
            and data["encryption"] == Encryption.NONE
            and not is_loopback(f"//{data['server']}")
        ):
            self.add_error("encryption", "Anyone on the way could read the password. Choose STARTTLS or SSL.")

    def account(self) -> MailAccount:
        return MailAccount(**self.cleaned_data)


class AddressForm(forms.Form):
    email = EmailField(label="Email address")


class OwnAddressForm(forms.Form):
    email = EmailField(label="Email address", required=False, help_text="Leave it empty to have none.")
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data, initial={"email": user.email})
        self.user = user

    def clean_password(self) -> None:
        """Or whoever found the laptop open could take the account over."""
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That isn’t your password. Try again.")


class AnnouncementForm(forms.Form):
    text = LinesField(
        label="Your message",
        max_length=2000,
        help_text="Put the news first, such as “Rain date: we start on Sunday at 10.”",
        widget=forms.Textarea({"rows": 4}),
    )
    email = forms.BooleanField(required=False, initial=True)
    public = forms.BooleanField(label="Show it on the rally’s public page too", required=False)

    def __init__(self, addresses: int, *args: Any) -> None:
        super().__init__(*args)
        self.fields["email"].label = f"Email it to {addresses:,} address{pluralize(addresses, 'es')}"
        if not (addresses or "email" in self.data):
            del self.fields["email"]

    def clean_text(self) -> str:
        return "\n".join(self.cleaned_data["text"].splitlines())

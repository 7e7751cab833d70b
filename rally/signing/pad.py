"""What the desk's page and the phone's share."""

from django.contrib import messages
from django.http import HttpRequest

from rally.actors import Actor
from rally.signing.forms import SignatureForm
from rally.signing.roll import Signer
from rally.signing.signatures import sign_for
from rally.web.pages import showing_refusal


def chosen(request: HttpRequest, signers: list[Signer]) -> Signer | None:
    return next((one for one in signers if str(one.person.pk) == request.GET.get("person")), None)


def take_signature(request: HttpRequest, form: SignatureForm, by: Actor) -> bool:
    """Gives whether the page is done with."""
    if form.is_valid() and (signed := form.boxes.signed()):
        form.show_as_now()
        with showing_refusal(form):
            if not sign_for(form.person, signed, by=by, seen=form.cleaned_data["seen"]):
                say_it_is_signed(request, form.person.name)
            return True
    return False


def say_it_is_signed(request: HttpRequest, name: str) -> None:
    messages.info(request, f"There is already a signature for {name}, and it stays.")

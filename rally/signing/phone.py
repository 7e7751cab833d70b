"""Signing on one's own phone. The page shows a car's names and the waiver, and nothing else of its entry."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from rally.actors import Actor
from rally.models import Rally
from rally.signing.forms import SignatureForm
from rally.signing.links import car_for_token
from rally.signing.pad import chosen, say_it_is_signed, take_signature
from rally.signing.roll import roll_of
from rally.web.pages import posted


@never_cache
def sign_by_phone(request: HttpRequest, rally: Rally, token: str) -> HttpResponse:
    if not (car := car_for_token(rally, token)):
        raise Http404
    signers = [] if car.withdrawn else roll_of(car)
    context: dict[str, object] = {"car": car, "signers": signers}
    if "person" in request.GET:
        if not (signer := chosen(request, signers)):
            messages.warning(request, "That name is no longer on this list, so nothing was signed.")
            return redirect(request.path)
        if signer.signature:
            if request.method == "POST":
                say_it_is_signed(request, signer.person.name)
            return redirect(request.path)
    else:
        alone = len(signers) == 1 and not signers[0].signature
        signer = signers[0] if alone else None
    if signer:
        form = SignatureForm(rally, signer.person, posted(request), at_the_desk=False)
        if take_signature(request, form, Actor("By the signing link")):
            return redirect(request.path)
        context["form"] = form
    return render(request, "rally/signing/phone.html", context)

"""People ask for their own tickets or password link. The answer never says whether the address is known."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from rally.changes import writing
from rally.mail import outbox
from rally.mail.account import mail_account
from rally.mail.forms import AddressForm, OwnAddressForm
from rally.models import Rally
from rally.web.pages import form_page, posted


def lost_ticket(request: HttpRequest, rally: Rally) -> HttpResponse:
    back = reverse("find_ticket", args=[rally.slug])
    return _ask(request, partial(outbox.resend_tickets, rally), "rally/mail/lost_ticket.html", back)


def forgotten_password(request: HttpRequest) -> HttpResponse:
    return _ask(request, outbox.send_password_link, "rally/mail/forgotten_password.html", reverse("login"))


def _ask(request: HttpRequest, send: Callable[[str], None], template: str, back: str) -> HttpResponse:
    if not mail_account():
        return redirect("rallies")
    form = AddressForm(posted(request))
    if form.is_valid():
        send(form.cleaned_data["email"])
    return render(request, template, {"form": form, "asked": form.is_valid(), "back": back})


def own_address(request: HttpRequest, user: User) -> HttpResponse:
    form = OwnAddressForm(user, posted(request))
    if form.is_valid():
        with writing():
            User.objects.filter(pk=user.pk).update(email=form.cleaned_data["email"])
        messages.success(request, "Your email address is saved.")
        return redirect("rallies")
    intro = "If you forget your password, Card Rally can send a link to it."
    return form_page(request, form, "My email address", "Save", intro=intro, back="/")

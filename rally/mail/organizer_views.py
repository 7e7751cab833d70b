"""An organizer's announcements, and what became of the rally's email."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse

from rally.accounts import is_owner
from rally.actors import Actor
from rally.changes import changing
from rally.fees import accounts
from rally.mail import announcing, outbox
from rally.mail.account import mail_account
from rally.mail.forms import AddressForm, AnnouncementForm
from rally.mail.readdressing import readdress
from rally.models import Letter, Rally
from rally.web.pages import PAGE_SIZE, button, form_page, live_page, posted, showing_refusal


def announcements(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    can_email = bool(mail_account())
    form = AnnouncementForm(len(announcing.addresses_of(rally)) if can_email else 0, posted(request))
    if form.is_valid():
        data, email = form.cleaned_data, form.cleaned_data.get("email", False)
        with showing_refusal(form):
            announcing.announce(rally, data["text"], public=data["public"], email=email, by=by)
            stop = " The emails start in a minute, unless you take it down."
            messages.success(request, "It is on every ticket." + stop * email)
            return redirect("announcements", rally.slug)
    unconfirmed = outbox.unconfirmed(rally) if can_email and not rally.published else []
    owed = accounts(rally) if unconfirmed else {}
    failed = rally.letters.failed().select_related("car").order_by("-id")[: PAGE_SIZE * 10]
    counts = {state: Count("letters", filter=Q(letters__state=state)) for state in Letter.State.values}
    context = {
        "form": form,
        "can_email": can_email,
        "is_owner": is_owner(cast(User, request.user)),
        "announcements": rally.announcements.annotate(**counts).order_by("-id")[:PAGE_SIZE],
        "letters": dict(rally.letters.order_by().values_list("state").annotate(Count("pk"))),
        "delayed": rally.letters.delayed().order_by().values_list("problem").annotate(Count("pk"))[:5],
        "failed": list({one.to: one for one in failed}.values())[:PAGE_SIZE],
        "unconfirmed": len(unconfirmed),
        "owing": len({one.car_id for one in unconfirmed if one.car_id and owed[one.car_id].due}),
    }
    return live_page(request, "rally/mail/announcements.html", context, every=3)


@button
def take_down_announcement(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> str:
    stopped = announcing.take_down(get_object_or_404(rally.announcements, pk=pk), by=by)
    return "It is off the tickets." + f" {_emails(stopped)} won’t be sent." * bool(stopped)


@button
def email_confirmations(request: HttpRequest, rally: Rally, by: Actor) -> str:
    going = outbox.confirm_all(rally, shown=request.POST.get("shown", ""), by=by)
    return f"{_emails(going)} will go now." if going else ""


@button
def try_letters_again(request: HttpRequest, rally: Rally, by: Actor) -> None:
    with changing(rally) as log:
        log.changed = bool(outbox.try_again(rally.letters.all()))


@button
def drop_letter(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> None:
    letter = get_object_or_404(rally.letters, pk=pk)
    with changing(rally) as log:
        log.changed = bool(outbox.give_up(rally.letters.failed().filter(to=letter.to)))


def readdress_letter(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> HttpResponse:
    letter, back = get_object_or_404(rally.letters, pk=pk), reverse("announcements", args=[rally.slug])
    if letter.state != Letter.State.FAILED:
        messages.info(request, "That email has been dealt with already.")
        return redirect(back)
    form = AddressForm(posted(request), initial={"email": letter.to})
    if form.is_valid():
        readdress(rally, letter.to, form.cleaned_data["email"], by=by)
        return redirect(back)
    intro = (
        "It changes on the entry too. The email holds their tickets, so be sure that the address is theirs."
    )
    return form_page(request, form, "Correct the address", "Save and send", intro=intro, back=back)


def _emails(count: int) -> str:
    return f"{count:,} email{pluralize(count)}"

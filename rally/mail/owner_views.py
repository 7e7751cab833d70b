"""The owner gives a mail account, and tries it."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from rally.mail import outbox
from rally.mail.account import MailAccount, mail_account, store_account
from rally.mail.forms import AddressForm, MailAccountForm
from rally.models import Letter
from rally.web.addresses import server_address
from rally.web.pages import posted


def mail_settings(request: HttpRequest, owner: User) -> HttpResponse:
    form = MailAccountForm(mail_account(), posted(request))
    if not settings.MAIL_ACCOUNT and form.is_valid():
        store_account(form.account())
        outbox.try_again(Letter.objects.delayed())
        messages.success(request, "The account is saved. Now send yourself a test.")
        return redirect("mail_settings")
    return _page(request, owner, form=form)


@require_POST
def test_mail(request: HttpRequest, owner: User) -> HttpResponse:
    form = AddressForm(request.POST)
    if not form.is_valid():
        return _page(request, owner, test_form=form)
    if mail_account():
        outbox.send_test(form.cleaned_data["email"])
    return redirect("mail_settings")


def mail_test_result(request: HttpRequest, owner: User) -> HttpResponse:
    if "HX-Request" not in request.headers:
        return redirect("mail_settings")
    test = _last_test()
    waiting = test and test.state == Letter.State.WAITING
    return HttpResponse(status=204) if waiting else render(request, "rally/mail/_test.html", {"test": test})


@require_POST
def remove_mail_account(request: HttpRequest, owner: User) -> HttpResponse:
    store_account(MailAccount())
    if not mail_account():
        outbox.note_no_account()
    return redirect("mail_settings")


def _page(request: HttpRequest, owner: User, **forms: object) -> HttpResponse:
    account = mail_account()
    context = {
        "account": account,
        "by_host": bool(settings.MAIL_ACCOUNT),
        "form": MailAccountForm(account),
        "test_form": AddressForm(initial={"email": owner.email or account.sender}),
        "test": _last_test(),
        "stuck": Letter.objects.delayed().last(),
        "site": None if settings.PUBLIC_URL else server_address(),
    }
    return render(request, "rally/mail/settings.html", context | forms)


def _last_test() -> Letter | None:
    return Letter.objects.filter(kind=Letter.Kind.TEST).last()

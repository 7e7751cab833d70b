"""Getting in: the first organizer, invitations, desk passes and forgotten passwords."""

from typing import cast

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from rally.accounts import LOGIN_BACKEND, become_owner, first_run_path, password_reset_path
from rally.changes import writing
from rally.forms.team import AccountForm
from rally.models import Pass, Role
from rally.team import accept, open_invitations
from rally.web.guards import DESK_PASSES, for_the_owner
from rally.web.pages import form_page, posted, showing_refusal


def first_run(request: HttpRequest, token: str) -> HttpResponse:
    path = first_run_path()
    if path is None:
        messages.info(request, "The first organizer has been made, so that link is used up.")
        return redirect("rallies")
    if path != request.path:
        raise Http404
    form = AccountForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            with writing():
                user = form.save()
                become_owner(user)
            login(request, user, LOGIN_BACKEND)
            return redirect("rallies")
    intro = "Make the first organizer’s account. You can invite others later."
    return form_page(request, form, "Welcome to Card Rally", "Make my account", intro=intro)


def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = get_object_or_404(open_invitations(), token=token)
    user = request.user if isinstance(request.user, User) else None
    form = Form(posted(request)) if user else AccountForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            with writing():
                joiner = user or cast(AccountForm, form).save()
                accept(invitation, joiner)
            login(request, joiner, LOGIN_BACKEND)
            return redirect("enter", invitation.rally.slug)
    return render(request, "rally/accounts/join.html", {"form": form, "invitation": invitation})


def desk_pass(request: HttpRequest, token: str) -> HttpResponse:
    opened = get_object_or_404(Pass, token=token, role=Role.DESK, revoked=False)
    request.session.cycle_key()
    request.session[DESK_PASSES] = [*{*request.session.get(DESK_PASSES, []), token}]
    return redirect("sign_in", opened.rally.slug)


@for_the_owner
def accounts(request: HttpRequest, owner: User) -> HttpResponse:
    users = User.objects.order_by("username")
    forgetful = next((user for user in users if user.username == request.POST.get("username")), None)
    context = {"users": users, "forgetful": forgetful, "link": forgetful and password_reset_path(forgetful)}
    return render(request, "rally/accounts/list.html", context)

"""Getting in: the first organizer, invitations, desk passes and forgotten passwords."""

from functools import wraps
from typing import cast

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from rally.accounts import LOGIN_BACKEND, become_owner, first_run_path, password_reset_path
from rally.changes import writing
from rally.forms.team import AccountForm
from rally.models import Invitation, Pass, Role
from rally.team import accept, why_closed
from rally.web.guards import DESK_PASSES, View, for_the_owner, membership, pass_is_revoked, turn_away
from rally.web.pages import posted, showing_refusal


def before_the_first_organizer(view: View) -> View:
    """`view(request, token)`, for whoever has the link that makes the owner, until it is used."""

    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponseBase:
        path = first_run_path()
        if path is None:
            messages.info(request, "The first organizer has been made, so that link is used up.")
            return redirect("rallies")
        if not constant_time_compare(path, reverse("first_run", args=[token])):
            raise Http404
        return view(request, token)

    return guarded


@before_the_first_organizer
def first_run(request: HttpRequest, token: str) -> HttpResponse:
    form = AccountForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            with writing():
                user = form.save()
                become_owner(user)
            login(request, user, LOGIN_BACKEND)
            return redirect("rallies")
    return render(request, "rally/accounts/first_run.html", {"form": form, "token": token})


def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.filter(token=token).first()
    user = request.user if isinstance(request.user, User) else None
    if invitation and user and invitation.used_by == user and membership(request, invitation.rally):
        return redirect("enter", invitation.rally.slug)
    if invitation is None or why_closed(invitation):
        return _cannot_join(request, invitation)
    form = Form(posted(request)) if user else AccountForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            with writing():
                joiner = user or cast(AccountForm, form).save()
                accept(invitation, joiner)
            login(request, joiner, LOGIN_BACKEND)
            return redirect("enter", invitation.rally.slug)
    return render(request, "rally/accounts/join.html", {"form": form, "invitation": invitation})


def _cannot_join(request: HttpRequest, invitation: Invitation | None) -> HttpResponse:
    title = why_closed(invitation) if invitation else "This isn’t an invitation that works"
    advice = "Ask the organizer for a new one. If you have joined already, log in instead."
    return turn_away(request, 404, title, advice, log_in_to="/")


def desk_pass(request: HttpRequest, token: str) -> HttpResponse:
    opened = get_object_or_404(Pass, token=token, role=Role.DESK)
    if opened.revoked:
        return pass_is_revoked(request, opened.rally)
    request.session.cycle_key()
    request.session[DESK_PASSES] = [*{*request.session.get(DESK_PASSES, []), token}]
    return redirect("sign_in", opened.rally.slug)


@for_the_owner
def accounts(request: HttpRequest, owner: User) -> HttpResponse:
    users = User.objects.order_by("username")
    forgetful = next((user for user in users if user.username == request.POST.get("username")), None)
    context = {"users": users, "forgetful": forgetful, "link": forgetful and password_reset_path(forgetful)}
    return render(request, "rally/accounts/list.html", context)

"""The first page, and making a rally."""

from datetime import timedelta
from uuid import uuid5

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from rally.accounts import first_run_path, is_owner, may_create_rallies
from rally.forms.setup import NewRallyForm, OnceForm
from rally.kinds import has_casino
from rally.models import Rally, Role
from rally.setup import create_event, create_once, usual_settings
from rally.web.guards import for_founders, membership
from rally.web.pages import posted, showing_refusal


def rallies(request: HttpRequest) -> HttpResponse:
    user = request.user
    if isinstance(user, User):
        mine = list(user.memberships.select_related("rally").order_by("-rally__date", "-rally_id"))
        context = {
            "memberships": [member for member in mine if not member.rally.archived],
            "archived": [member for member in mine if member.rally.archived],
            "may_create": may_create_rallies(user),
            "has_casino": not mine or any(has_casino(member.rally) for member in mine),
            "is_owner": is_owner(user),
            "demo_form": OnceForm(),
        }
        return render(request, "rally/rallies.html", context)
    week, today = timedelta(days=7), timezone.localdate()
    current = [one for one in Rally.objects.filter(date__range=(today - week, today + week)) if one.listed]
    return render(request, "rally/welcome.html", {"current": current, "unclaimed": bool(first_run_path())})


@for_founders
def new_rally(request: HttpRequest, user: User) -> HttpResponse:
    form = NewRallyForm(posted(request))
    if form.is_valid():
        kind, details, once = form.chosen_kind(), form.details(), form.cleaned_data["once"]
        key = once and uuid5(once, repr((kind.title, details)))  # gone back to and edited, it is another form
        untouched = Rally.objects.filter(members__user=user, version=1, **usual_settings(kind) | details)
        with showing_refusal(form):
            rally = create_once(user, key, lambda: untouched.first() or create_event(user, details, kind))
            return redirect("home", rally.slug)
    return render(request, "rally/setup/new.html", {"form": form})


def enter(request: HttpRequest, rally: Rally) -> HttpResponse:
    """Sends each member of the team to their own post."""
    member = membership(request, rally)
    if member is None:
        return redirect("front_page", rally.slug)
    if member.role in (Role.MONITOR, Role.DEALER):
        return redirect("open_sheet", rally.slug, member.checkpoint or 0)
    return redirect("home" if member.role == Role.ORGANIZER else "sign_in", rally.slug)

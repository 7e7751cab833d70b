"""The first page, and making a rally."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from rally.accounts import first_run_path, is_owner, may_create_rallies
from rally.forms.setup import NewRallyForm
from rally.models import Rally, Role
from rally.setup import create_rally
from rally.web.guards import for_founders, membership
from rally.web.pages import form_page, posted, showing_refusal


def rallies(request: HttpRequest) -> HttpResponse:
    user = request.user
    if isinstance(user, User):
        mine = list(user.memberships.select_related("rally").order_by("-rally__date", "-rally_id"))
        context = {
            "memberships": [member for member in mine if not member.rally.archived],
            "archived": [member for member in mine if member.rally.archived],
            "may_create": may_create_rallies(user),
            "is_owner": is_owner(user),
        }
        return render(request, "rally/rallies.html", context)
    week, today = timedelta(days=7), timezone.localdate()
    current = [one for one in Rally.objects.filter(date__range=(today - week, today + week)) if one.listed]
    return render(request, "rally/welcome.html", {"current": current, "unclaimed": bool(first_run_path())})


@for_founders
def new_rally(request: HttpRequest, user: User) -> HttpResponse:
    form = NewRallyForm(posted(request))
    if form.is_valid():
        details = dict(form.cleaned_data)
        game = details.pop("game") or "baccarat"
        # A double click sends the form twice, and must make one rally.
        just_made = Rally.objects.filter(members__user=user, version=1, game=game, **details).first()
        with showing_refusal(form):
            return redirect("home", (just_made or create_rally(user, details, game=game)).slug)
    intro = "A name and a date are enough. The usual rules, prices and prizes can all be changed."
    return form_page(request, form, "New rally", "Make the rally", intro=intro, back="/")


def enter(request: HttpRequest, rally: Rally) -> HttpResponse:
    """Sends each member of the team to their own post."""
    member = membership(request, rally)
    if member is None:
        return redirect("front_page", rally.slug)
    if member.role in (Role.MONITOR, Role.DEALER):
        return redirect("open_sheet", rally.slug, member.checkpoint or 0)
    return redirect("home" if member.role == Role.ORGANIZER else "sign_in", rally.slug)

from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from office.records import copying, putting_away
from office.records.downloads import DOWNLOADS
from office.records.forms import CopyForm, CountForm, DeleteForm
from office.records.newsletter import results_text
from office.records.treasurer import treasurers_report
from rally.accounts import is_owner
from rally.actors import Actor
from rally.models import Rally, Role
from rally.web import pages
from rally.web.pages import button, form_page, posted, showing_refusal
from rally.words import words

_LARGE = 1_000  # players, whose workbook takes long enough to look as if nothing is happening


def records(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    return render(request, "office/records/index.html", {"large": rally.players.count() >= _LARGE})


def treasurer(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    report = treasurers_report(rally)
    form = CountForm(rally, request.GET)
    context: dict[str, object] = {"report": report, "form": form, "printed_at": timezone.now()}
    if form.is_valid() and (counted := form.cleaned_data["counted"]) is not None:
        over = counted - report.totals.cash_box
        context["count"] = {"counted": counted, "over": max(over, 0), "short": max(-over, 0)}
    return render(request, "office/records/treasurer.html", context)


def newsletter(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    return render(request, "office/records/newsletter.html", {"text": results_text(rally)})


@never_cache
def download(request: HttpRequest, rally: Rally, by: Actor, name: str) -> HttpResponseBase:
    if not (file := DOWNLOADS.get(name)):
        raise Http404
    return pages.download(file.make(rally), f"{rally.slug}-{name}.{file.extension}", file.content_type)


def copy_rally(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    name, date = copying.a_year_on(rally)
    form = CopyForm(posted(request), initial={"name": name, "date": date})
    if form.is_valid():
        with showing_refusal(form):
            user = cast(User, request.user)  # only an account can be an organizer
            copy = copying.copy_rally(rally, form.cleaned_data["name"], form.cleaned_data["date"], user=user)
            messages.success(request, "This is the new rally. Look over its set-up, then open registration.")
            return redirect("set_up", copy.slug)
    intro = (
        "The new rally gets this one’s details, rules, prices, items, prizes, checkpoints, route and logo. "
        f"It starts with no {words.cars}, money or passes."
    )
    back = reverse("records", args=[rally.slug])
    return form_page(request, form, "Copy for next year", "Make the copy", intro=intro, back=back)


def put_away(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    return render(request, "office/records/put_away.html")


@button
def mark_trial(request: HttpRequest, rally: Rally, by: Actor) -> str:
    putting_away.set_trial(rally, "undo" not in request.POST, by=by)
    return f"{rally} is a trial." if rally.trial else f"{rally} is a real rally."


@button
def archive_rally(request: HttpRequest, rally: Rally, by: Actor) -> str:
    putting_away.set_archived(rally, "undo" not in request.POST, by=by)
    return f"{rally} is archived." if rally.archived else f"{rally} is out of the archive."


def delete_rally(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form = DeleteForm(rally, posted(request))
    if form.is_valid():
        with showing_refusal(form):
            putting_away.delete_rally(rally, seen=request.POST.get("seen", ""))
            messages.success(request, f"{rally} is deleted.")
            return redirect("rallies")
    user = cast(User, request.user)
    context = {
        "form": form,
        "contents": putting_away.contents_of(rally),
        "their_last": not is_owner(user) and user.memberships.filter(role=Role.ORGANIZER).count() == 1,
    }
    return render(request, "office/records/delete.html", context)

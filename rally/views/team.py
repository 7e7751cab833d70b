"""Who helps: passes for phones, and accounts by invitation."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from rally import passes
from rally import team as members
from rally.actors import Actor
from rally.forms.team import InvitationForm, PassForm, PlaysAsForm
from rally.models import Membership, Pass, Rally, Role
from rally.sites import post_of, sites_of
from rally.web.pages import button, edit_page, form_page, posted, report, showing_refusal
from rally.words import words


def team(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    sites = sites_of(rally)
    context = {
        "passes": [(one, post_of(one, sites)) for one in rally.passes.select_related("plays_as")],
        "members": rally.members.select_related("user", "plays_as"),
        "invitations": members.open_invitations().filter(rally=rally),
    }
    return render(request, "rally/team/index.html", context)


def new_pass(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    roles = [Role.MONITOR, Role.DEALER, Role.DESK]
    form = PassForm(rally, roles, posted(request), initial={"job": request.GET.get("job")})
    if form.is_valid():
        with showing_refusal(form):
            issued = passes.issue_pass(
                rally, form.cleaned_data["name"], *form.duty(), by=by, place=form.place()
            )
            return redirect("show_pass", rally.slug, issued.pk)
    intro = "They scan it with their phone’s camera. There is no app, account or password."
    return form_page(request, form, "New pass", "Make the pass", intro=intro, back=_team(rally))


def show_pass(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> HttpResponse:
    issued = get_object_or_404(rally.passes, pk=pk)
    return render(request, "rally/team/pass.html", {"pass": issued, "site": post_of(issued, sites_of(rally))})


@button
def revoke_pass(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> str:
    issued, revoked = get_object_or_404(rally.passes, pk=pk), "restore" not in request.POST
    passes.set_revoked(issued, revoked, by=by)
    if revoked:
        cards = rally.road_faces.nouns[1] if issued.checkpoint else words.cards
        return f"{issued.name}’s pass is revoked. Any {cards} still on their phone will be held for you."
    return f"{issued.name}’s pass works again."


def invite(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form = InvitationForm(rally, posted(request))
    if form.is_valid():
        with showing_refusal(form):
            members.invite(rally, *form.duty(), by=by, form_key=form.cleaned_data["once"])
            return redirect(f"{_team(rally)}#invitations")
    intro = "You get a link to send. It works once, within two weeks, and they choose their own password."
    return form_page(request, form, "Invite someone", "Make the link", intro=intro, back=_team(rally))


@button
def cancel_invitation(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> str:
    if invitation := rally.invitations.filter(pk=pk).first():
        members.cancel_invitation(invitation, by=by)
    return "That link no longer works."


def remove_member(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> HttpResponse:
    """A helper goes at one press. An organizer may be the only other one, so that takes a second."""
    member = rally.members.filter(pk=pk).first()
    sure = member and (member.role != Role.ORGANIZER or "sure" in request.POST)
    if member and not (request.method == "POST" and sure):
        organizers = rally.members.filter(role=Role.ORGANIZER).exclude(user=request.user.pk)
        context = {
            "member": member,
            "name": Actor.of(member).name,
            "invitations": members.open_invitations().filter(rally=rally).count(),
            "only_other": list(organizers) == [member],
        }
        return render(request, "rally/team/remove.html", context)

    def remove() -> str:
        if member:
            members.remove_member(member, by=by)
        return "They are off the team. A new invitation brings them back."

    report(request, remove)
    return redirect(_team(rally))


@edit_page
def pass_plays_as(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> HttpResponse:
    return _plays_as(request, get_object_or_404(rally.passes, pk=pk), by)


@edit_page
def member_plays_as(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> HttpResponse:
    return _plays_as(request, get_object_or_404(rally.members, pk=pk), by)


def _plays_as(request: HttpRequest, who: Pass | Membership, by: Actor) -> HttpResponse:
    form = PlaysAsForm(who.rally, posted(request), initial={"player": who.plays_as and who.plays_as.code})
    if form.is_valid():
        passes.set_plays_as(who, form.cleaned_data["player"], by=by)
        return redirect(_team(who.rally))
    intro = (
        f"Helpers may play. They {words.draw} at the finish, in front of someone else, and whatever they "
        "record or change on their own hands is marked."
    )
    return form_page(
        request, form, f"Does {Actor.of(who).name} play?", "Save", intro=intro, back=_team(who.rally)
    )


def _team(rally: Rally) -> str:
    return reverse("team", args=[rally.slug])

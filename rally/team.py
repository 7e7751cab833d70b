"""Accounts joining and leaving a rally's team."""

from datetime import timedelta
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from rally.actors import Actor, display_name
from rally.changes import Refused, changing
from rally.models import Invitation, Membership, Rally, Role
from rally.passes import check_checkpoint

INVITATION_LASTS = timedelta(days=14)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(ended="", made_at__gt=timezone.now() - INVITATION_LASTS)


def why_closed(invitation: Invitation) -> str:
    """Empty for one that is open."""
    if open_invitations().filter(pk=invitation.pk).exists():
        return ""
    reasons: dict[str, str] = {
        Invitation.Ended.USED: "This invitation has been used",
        Invitation.Ended.CANCELLED: "This invitation was cancelled",
    }
    return reasons.get(invitation.ended, "This invitation is more than two weeks old")


def invite(
    rally: Rally, role: str, checkpoint: int | None = None, *, by: Actor, form_key: UUID | None = None
) -> Invitation:
    with changing(rally) as log:
        check_checkpoint(rally, checkpoint)
        same = {"role": role, "checkpoint": checkpoint, "form_key": form_key}
        if form_key and (made := open_invitations().filter(rally=rally, **same).first()):
            return made
        invitation = rally.invitations.create(**same)
        log(by, "invitation made", detail=invitation.duty, backstage=True)
        return invitation


def cancel_invitation(invitation: Invitation, *, by: Actor) -> None:
    with changing(invitation.rally) as log:
        invitation.refresh_from_db(fields=["ended"])
        if invitation.ended == Invitation.Ended.USED:
            raise Refused("That invitation has already been used. You can remove whoever joined with it.")
        if not invitation.ended:
            invitation.ended = Invitation.Ended.CANCELLED
            invitation.save(update_fields=["ended"])
            log(by, "invitation cancelled", detail=invitation.duty, backstage=True)


def accept(invitation: Invitation, user: User) -> None:
    rally = invitation.rally
    with changing(rally) as log:
        if rally.members.filter(user=user, role=Role.ORGANIZER).exists():
            raise Refused("You already organize this rally. Send the link to the person it is for.")
        invitation.refresh_from_db(fields=["ended"])
        if why := why_closed(invitation):
            raise Refused(f"{why}. Ask the organizer for another.")
        rally.invitations.filter(pk=invitation.pk).update(ended=Invitation.Ended.USED, used_by=user)
        duty = {"role": invitation.role, "checkpoint": invitation.checkpoint}
        member, _ = rally.members.update_or_create(user=user, defaults=duty)
        rally.passes.filter(holder=user).update(revoked=True)
        log(Actor.of(member), "joined the team", detail=member.duty, backstage=True)


def remove_member(member: Membership, *, by: Actor) -> None:
    """An organizer has seen every open invitation, so those go with them."""
    rally = member.rally
    with changing(rally) as log:
        if not (stored := rally.members.filter(pk=member.pk).first()):
            return
        if not rally.members.filter(role=Role.ORGANIZER).exclude(pk=member.pk).exists():
            raise Refused("A rally needs an organizer. Invite another one first.")
        stored.delete()
        rally.passes.filter(holder=member.user).update(revoked=True)
        log(by, "removed from the team", detail=display_name(member.user), backstage=True)
        if stored.role == Role.ORGANIZER:
            for invitation in open_invitations().filter(rally=rally):
                cancel_invitation(invitation, by=by)


def check_nobody_is_beyond(rally: Rally, last: int) -> None:
    """Before the checkpoints after this one are removed."""
    if issued := rally.passes.filter(checkpoint__gt=last, revoked=False).first():
        raise Refused(f"{issued.name} has a pass for checkpoint {issued.checkpoint}. Revoke it first.")
    if member := rally.members.filter(checkpoint__gt=last).first():
        raise Refused(
            f"{display_name(member.user)} is the monitor at checkpoint {member.checkpoint}. "
            "Remove them from the team first, or invite them to another job."
        )
    if invitation := open_invitations().filter(rally=rally, checkpoint__gt=last).first():
        raise Refused(f"There is an invitation for checkpoint {invitation.checkpoint}. Cancel it first.")

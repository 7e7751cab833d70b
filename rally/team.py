"""Accounts joining and leaving a rally's team."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils import timezone

from rally.actors import Actor, display_name
from rally.changes import Refused, changing
from rally.models import Invitation, Membership, Rally, Role

INVITATION_LASTS = timedelta(days=14)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(made_at__gt=timezone.now() - INVITATION_LASTS)


def invite(rally: Rally, role: str, checkpoint: int | None = None, *, by: Actor) -> Invitation:
    with changing(rally) as log:
        invitation = rally.invitations.create(role=role, checkpoint=checkpoint)
        log(by, "invitation made", detail=invitation.duty)
        return invitation


def cancel_invitation(invitation: Invitation, *, by: Actor) -> None:
    with changing(invitation.rally) as log:
        invitation.delete()
        log(by, "invitation cancelled", detail=invitation.duty)


def accept(invitation: Invitation, user: User) -> None:
    rally = invitation.rally
    with changing(rally) as log:
        if rally.members.filter(user=user, role=Role.ORGANIZER).exists():
            raise Refused("You already organize this rally. Send the link to the person it is for.")
        deleted, _ = open_invitations().filter(pk=invitation.pk).delete()
        if not deleted:
            raise Refused("This invitation has been used. Ask the organizer for another.")
        duty = {"role": invitation.role, "checkpoint": invitation.checkpoint}
        member, _ = rally.members.update_or_create(user=user, defaults=duty)
        rally.passes.filter(holder=user).update(revoked=True)
        log(Actor.of(member), "joined the team", detail=member.duty)


def remove_member(member: Membership, *, by: Actor) -> None:
    rally = member.rally
    with changing(rally) as log:
        if not rally.members.filter(role=Role.ORGANIZER).exclude(pk=member.pk).exists():
            raise Refused("A rally needs an organizer. Invite another one first.")
        member.delete()
        rally.passes.filter(holder=member.user).update(revoked=True)
        log(by, "removed from the team", detail=display_name(member.user))

"""Passes: named, revocable links for monitors, dealers and desk helpers."""

from rally.actors import Actor, display_name
from rally.changes import Refused, changing
from rally.models import Membership, Pass, Player, Rally, Role


def check_checkpoint(rally: Rally, checkpoint: int | None) -> None:
    """Nobody gets a job at a checkpoint that the rules no longer have."""
    if checkpoint and checkpoint > len(rally.cards_per_stop):
        raise Refused(f"The rally has no checkpoint {checkpoint} any more.")


def issue_pass(rally: Rally, name: str, role: str, checkpoint: int | None = None, *, by: Actor) -> Pass:
    """Asking twice for the same person and job gives the same pass."""
    with changing(rally) as log:
        check_checkpoint(rally, checkpoint)
        same = {"name": name, "role": role, "checkpoint": checkpoint, "revoked": False, "holder": None}
        if issued := rally.passes.filter(**same).first():
            return issued
        issued = rally.passes.create(**same)
        log(by, "pass issued", detail=f"{name}, {issued.duty}", backstage=True)
        return issued


def own_pass(member: Membership, checkpoint: int | None) -> Pass:
    """The pass that an account opens: for a checkpoint, or with none for the finish."""
    role = Role.MONITOR if checkpoint else Role.DEALER
    held = member.rally.passes.filter(holder=member.user, role=role, checkpoint=checkpoint, revoked=False)
    if found := held.first():
        return found
    with changing(member.rally) as log:
        if found := held.first():
            return found
        check_checkpoint(member.rally, checkpoint)
        issued = member.rally.passes.create(
            name=display_name(member.user),
            holder=member.user,
            role=role,
            checkpoint=checkpoint,
            plays_as=member.plays_as,
        )
        log(Actor.of(member), "pass issued", detail=f"{issued.name}, {issued.duty}", backstage=True)
        return issued


def set_revoked(issued: Pass, revoked: bool, *, by: Actor) -> None:
    with changing(issued.rally) as log:
        if not revoked:
            check_checkpoint(issued.rally, issued.checkpoint)
        if Pass.objects.filter(pk=issued.pk, revoked=not revoked).update(revoked=revoked):
            action = "pass revoked" if revoked else "pass restored"
            log(by, action, detail=f"{issued.name}, {issued.duty}", backstage=True)


def set_plays_as(who: Pass | Membership, player: Player | None, *, by: Actor) -> None:
    """From now on, what they record or change on that player's hands is marked."""
    with changing(who.rally) as log:
        who.refresh_from_db(fields=["plays_as"])
        if who.plays_as == player:
            return
        who.plays_as = player
        who.save(update_fields=["plays_as"])
        if isinstance(who, Membership):
            who.rally.passes.filter(holder=who.user).update(plays_as=player)
        detail = f"{Actor.of(who).name} plays as {player or 'nobody'}"
        log(by, "staff player set", player or "", detail, backstage=True)

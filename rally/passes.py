"""Passes: named, revocable links for monitors, dealers and desk helpers."""

from rally.actors import Actor, display_name
from rally.changes import Refused, changing
from rally.models import Membership, OtherPlace, Pass, Player, Rally, Role
from rally.sites import post_of, sites_of


def check_checkpoint(rally: Rally, checkpoint: int | None) -> None:
    """Nobody gets a job at a checkpoint that the rules no longer have, or that needs nobody."""
    if checkpoint and checkpoint > len(rally.cards_per_stop):
        raise Refused(f"The rally has no checkpoint {checkpoint} any more.")
    if checkpoint and checkpoint not in rally.road_stops:
        raise Refused(f"Checkpoint {checkpoint} is the finish, so it needs a dealer and no monitor.")
    if checkpoint and checkpoint not in rally.staffed_stops:
        raise Refused("The finish desk counts what players collect, so no checkpoint needs a monitor.")


def duty_of(issued: Pass) -> str:
    """In a zone it says where: `Monitor at checkpoint 2: Bakery`."""
    site = post_of(issued, sites_of(issued.rally)) if issued.checkpoint else None
    return f"{issued.duty}: {site.name_in_zone}" if site and site.letter else issued.duty


def issue_pass(
    rally: Rally,
    name: str,
    role: str,
    checkpoint: int | None = None,
    *,
    by: Actor,
    place: OtherPlace | None = None,
) -> Pass:
    """Asking twice for the same person and job gives the same pass."""
    with changing(rally) as log:
        check_checkpoint(rally, checkpoint)
        here = OtherPlace.objects.filter(checkpoint__rally=rally, checkpoint__number=checkpoint or 0)
        if place and not here.contains(place):
            raise Refused(f"Checkpoint {checkpoint} no longer has {place.place}. Choose the job again.")
        job = {"role": role, "checkpoint": checkpoint, "place": place}
        same = {"name": name, **job, "revoked": False, "holder": None}
        if issued := rally.passes.filter(**same).first():
            return issued
        issued = rally.passes.create(**same)
        log(by, "pass issued", detail=f"{name}, {duty_of(issued)}", backstage=True)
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
            log(by, action, detail=f"{issued.name}, {duty_of(issued)}", backstage=True)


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

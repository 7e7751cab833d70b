"""Mending who is in a car, and who plays with whom. A player who was entered by mistake is deleted."""

from rally.actors import Actor
from rally.amendments import change_member, check_may_amend, let_play, read_afresh, rename
from rally.billing import bill
from rally.changes import Refused, changing
from rally.entries import NewPerson
from rally.models import Person, Player
from rally.words import words


def split_player(
    person: Person,
    hands: int,
    *,
    member: bool = False,
    member_stays: bool = True,
    by: Actor,
    reason: str = "",
) -> None:
    """A passenger who shared the driver's hands gets this many of their own, or none.

    The driver keeps the code, the hands and the cards. A joint player has one member's tick, so
    `member` says whether the passenger is one, and `member_stays` whether anyone who is left is.
    """
    with changing(person.car.rally) as log:
        read_afresh(person)
        if not (joint := shared_player(person)):
            if hands == (person.player.hands if person.player else 0):
                return
            raise Refused(
                f"{person.name} no longer shares the {words.driver}’s hands. Open the {words.car} again."
            )
        check_may_amend(person.car, by, reason)
        log(by, "joint player split", joint, f"{person.name} leaves {joint.name}", reason=reason)
        _leave(person, joint, member_stays, by, reason)
        if hands:
            let_play(person, NewPerson(person.name, hands, member=member), by=by, reason=reason)


def join_driver(player: Player, *, by: Actor, reason: str = "") -> None:
    """A passenger who was entered with hands of their own shares the driver's instead."""
    with changing(player.rally):
        read_afresh(player)
        if player.people.filter(is_driver=True).exists():
            raise Refused(f"{player} has the {words.driver}’s own hands.")
        person = player.people.get()
        # If the passenger is one of the team, their own hands are now the driver's.
        drivers = Player.objects.filter(car=player.car, people__is_driver=True).first()
        player.rally.members.filter(plays_as=player).update(plays_as=drivers)
        player.rally.passes.filter(plays_as=player).update(plays_as=drivers)
        stop_playing(player, by=by, reason=reason)
        let_play(person, NewPerson(person.name, joint=True, member=player.member), by=by, reason=reason)


def stop_playing(player: Player, *, by: Actor, reason: str = "") -> None:
    """They stay in the car. Their code is retired, and a card that comes under it is held."""
    with changing(player.rally) as log:
        read_afresh(player)
        check_may_amend(player.car, by, reason)
        if player.extra_cards.exists():
            raise Refused(
                f"{player} has bought an extra {words.card}. Cancel that first, or withdraw them instead."
            )
        if player.payouts.exists():
            raise Refused(f"A prize was paid to {player}, and its record stays. Withdraw them instead.")
        log(by, "player removed", player, player.name, reason=reason)
        deleted, _ = Player.objects.filter(pk=player.pk).delete()
        # Slots and lots belong to higher apps, so only the cascade shows them. Refusing rolls it back.
        if deleted > 1:
            raise Refused(
                f"A {words.card} counts for {player}, or they have won something. An organizer must "
                f"first move or strike their {words.cards} and undo the lot. Or withdraw them instead."
            )
        player.rally.retired_codes.create(code=player.code)
        bill(player.rally, [player.car], by=by)


def remove_passenger(
    person: Person, *, played_as: str, member_stays: bool = True, by: Actor, reason: str = ""
) -> None:
    """`played_as` is the code that they were shown to have, if any. `member_stays` is as in a split."""
    with changing(person.car.rally) as log:
        read_afresh(person)
        if person.is_driver:
            raise Refused(
                f"{person.name} is the {words.driver}. Correct the name, or withdraw the {words.car}."
            )
        if played_as != (person.player.code if person.player else ""):
            raise Refused(f"How {person.name} plays has changed since this page was shown. Read it again.")
        check_may_amend(person.car, by, reason)
        if joint := shared_player(person):
            _leave(person, joint, member_stays, by, reason)
        elif person.player:
            stop_playing(person.player, by=by, reason=reason)
        Person.objects.filter(pk=person.pk).delete()
        log(by, f"{words.passenger} removed", person.car, person.name, reason=reason)


def shared_player(person: Person) -> Player | None:
    """The driver's player, if this is a passenger who shares it."""
    player = person.player
    return player if player and not person.is_driver and player.people.filter(is_driver=True) else None


def _leave(person: Person, joint: Player, member_stays: bool, by: Actor, reason: str) -> None:
    person.player = None
    person.save(update_fields=["player"])
    rename(joint)
    if not member_stays:
        change_member(joint, False, by=by, reason=reason)

"""Changes to a car that is already in the rally."""

from collections.abc import Callable, Collection, Mapping

from django.core.exceptions import ObjectDoesNotExist

from rally.actors import Actor
from rally.billing import bill
from rally.changes import Refused, changing
from rally.entries import (
    MAX_PEOPLE,
    Contact,
    NewPerson,
    check_hands,
    check_number,
    check_room,
    hands_text,
    joint_name,
    nothing_to_share,
)
from rally.models import Car, Charge, Person, Player
from rally.numbering import free_code, taken_numbers, why_taken
from rally.prices import Terms
from rally.signing.renaming import follow_the_names
from rally.words import words


def change_hands(player: Player, hands: int, *, by: Actor, reason: str = "") -> None:
    """A card in a dropped hand is kept, and counts again if the hand is given back."""
    with changing(player.rally) as log:
        read_afresh(player)
        if hands == player.hands:
            return
        if hands < 1:
            raise Refused("A player has at least one hand. To take them out, withdraw them.")
        check_hands(player.rally, player.name, hands)
        check_may_amend(player.car, by, reason)
        log(by, "hands changed", player, f"{player.hands} → {hands}", reason=reason)
        player.hands = hands
        player.save(update_fields=["hands"])
        bill(player.rally, [player.car], by=by)


def change_member(player: Player, member: bool, *, by: Actor, reason: str = "") -> None:
    with changing(player.rally) as log:
        read_afresh(player)
        if member == player.member:
            return
        check_may_amend(player.car, by, reason)
        player.member = member
        player.save(update_fields=["member"])
        bill(player.rally, [player.car], by=by, revise=_knowing_the_members_price(player))
        log(by, "marked as a member" if member else "marked as no member", player, reason=reason)


def add_passenger(car: Car, new: NewPerson, *, by: Actor, reason: str = "") -> None:
    with changing(car.rally) as log:
        if car.people.filter(name=new.name).exists():
            raise Refused(f"{new.name} is already {words.aboard} this {words.car}.")
        if car.people.count() >= MAX_PEOPLE:
            raise Refused(f"A {words.car} takes {MAX_PEOPLE} people at most.")
        person = new.in_car(car)
        person.save()
        log(by, f"{words.passenger} added", car, new.name)
        if new.hands or new.joint:
            let_play(person, new, by=by, reason=reason)


def let_play(person: Person, new: NewPerson, *, by: Actor, reason: str = "") -> None:
    """Makes a player of someone who wasn't playing, or adds them to the driver's hands."""
    car, rally = person.car, person.car.rally
    with changing(rally) as log:
        read_afresh(person)
        if person.player:
            raise Refused(f"{person.name} already plays, as {person.player.code}.")
        check_may_amend(car, by, reason)
        if new.joint:
            player = Player.objects.filter(car=car, people__is_driver=True).first()
            if player is None:
                raise nothing_to_share(person.name)
            if player.withdrawn:
                raise Refused(f"{player} is withdrawn, so {person.name} can't share their hands.")
            player.member |= new.member
            player.save(update_fields=["member"])
        else:
            check_hands(rally, person.name, new.hands)
            check_room(rally, 1)
            code = free_code(car)
            player = car.players.create(
                rally=rally, code=code, hands=new.hands, passenger=not person.is_driver, member=new.member
            )
        player.people.add(person)
        rename(player)
        bill(rally, [car], by=by, sizes={car.pk: new.included_sizes(player.code[-1])})
        log(by, "player added", player, f"{player.name}, {hands_text(player.hands)}", reason=reason)


def change_details(
    car: Car,
    names: Mapping[int, str],
    *,
    description: str,
    phone: str,
    by: Actor,
    reason: str = "",
    same_people: Collection[int] = (),
) -> None:
    """Where everyone signs, a quite different name is someone who hasn't, unless it is in `same_people`."""
    with changing(car.rally) as log:
        follow_the_names(car, names, same_people, log, by)
        for person in Person.objects.filter(car=car).select_related("player"):
            if (name := names.get(person.pk, person.name)) != person.name:
                check_may_amend(car, by, reason)  # the name says who gets the prize
                log(by, "name changed", person.player or car, f"{person.name} → {name}", reason=reason)
                person.name = name
                person.save(update_fields=["name"])
                if person.player:
                    rename(person.player)
        if (description, phone) != (car.description, car.phone):
            Car.objects.filter(pk=car.pk).update(description=description, phone=phone)
            log(by, f"{words.car}'s details changed", car)


def change_emergency_contact(car: Car, contact: Contact, *, by: Actor) -> None:
    with changing(car.rally) as log:
        values = {"emergency_name": contact.name, "emergency_phone": contact.phone}
        if Car.objects.filter(pk=car.pk).exclude(**values).update(**values):
            log(by, "emergency contact changed", car)


def change_contact(person: Person, *, phone: str, email: str, by: Actor) -> None:
    """The car's number to call follows, unless it is someone else's."""
    with changing(person.car.rally) as log:
        read_afresh(person)
        if (phone, email) != (person.phone, person.email):
            if phone:
                Car.objects.filter(pk=person.car_id, phone__in=["", person.phone]).update(phone=phone)
            Person.objects.filter(pk=person.pk).update(phone=phone, email=email)
            log(by, "contact details changed", person.car, person.name)


def renumber_car(car: Car, number: int, *, by: Actor) -> None:
    """Its players keep their letters. Tickets come from codes, so the old ones open nothing."""
    rally = car.rally
    with changing(rally) as log:
        car.refresh_from_db()
        if number == car.number:
            return
        if car.has_left:
            raise Refused(f"{car} has left, so it keeps its number.")
        check_number(number)
        if number in taken_numbers(rally):
            raise Refused(f"{why_taken(rally, number)} Choose another.")
        old, car.number = car.number, number
        car.save(update_fields=["number"])
        for player in car.players.all():
            player.code = f"{number}{player.code[-1]}"
            player.save(update_fields=["code"])
        rally.retired_numbers.create(number=old, car=car)
        rally.spare_numbers.filter(number=old).delete()
        log(by, "number retired", str(old), f"{old} → {number}")
        log(by, "number changed", car, f"{old} → {number}")


def set_withdrawn(who: Car | Player, withdrawn: bool, *, by: Actor, reason: str = "") -> None:
    """Their cards are still recorded, and count again if they are reinstated."""
    with changing(who.rally) as log:
        read_afresh(who)
        if who.withdrawn == withdrawn:
            return
        check_may_amend(who if isinstance(who, Car) else who.car, by, reason)
        who.withdrawn = withdrawn
        who.save(update_fields=["withdrawn"])
        bill(who.rally, [who if isinstance(who, Car) else who.car], by=by)
        log(by, "withdrawn" if withdrawn else "reinstated", who, reason=reason)


def check_in(car: Car, *, by: Actor) -> None:
    """A car that registered ahead has turned up."""
    with changing(car.rally) as log:
        if Car.objects.filter(pk=car.pk).mark_seen():
            log(by, f"{words.car} checked in", car)


def undo_check_in(car: Car, *, by: Actor, reason: str = "") -> None:
    """The car is expected again, so it never left or came back either. Its money and signature stay."""
    with changing(car.rally) as log:
        car.refresh_from_db()
        if not car.arrived:
            return
        if car.has_cards:
            raise Refused(
                f"A {words.card} counts for {words.car} {car.number}, so it was here. "
                "Move or strike that first."
            )
        check_may_amend(car, by, reason)
        Car.objects.filter(pk=car.pk).update(
            arrived=False, has_left=False, back_at=None, late=False, not_coming_back=False
        )
        car.players.update(absent=False, gave_up=False)
        log(by, "check-in undone", car, reason=reason)


def read_afresh(who: Car | Player | Person) -> None:
    """Another desk may have removed them while this write waited for the lock."""
    try:
        who.refresh_from_db()
    except ObjectDoesNotExist:
        name = who.name if isinstance(who, Person) else who
        raise Refused(f"{name} is no longer entered. Open the {words.car} again.") from None


def check_may_amend(car: Car, by: Actor, reason: str) -> None:
    car.refresh_from_db(fields=["number", "has_left"])
    if car.has_left and not by.is_organizer:
        raise Refused(f"This {words.car} has left, so only an organizer can change its entry.")
    if car.has_left and not reason:
        raise Refused(f"This {words.car} has left. Give a reason for the change.")


def rename(player: Player) -> None:
    player.name = joint_name([person.name for person in player.people.all()])
    player.save(update_fields=["name"])


def _knowing_the_members_price(player: Player) -> Callable[[Charge], Terms]:
    """If there was none when they entered, today's applies."""

    def revised(charge: Charge) -> Terms:
        had_none = charge.letter == player.code[-1] and charge.terms.get("member_first_hand", 0) is None
        return dict(charge.terms) | (
            {"member_first_hand": player.rally.member_first_hand} if had_none else {}
        )

    return revised

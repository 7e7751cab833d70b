"""The rarer slips in a car's entry, which its page keeps folded away."""

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from rally import amendments, passengers
from rally.actors import Actor
from rally.entries import hands_text
from rally.fees import account_of
from rally.forms.amendments import AmendmentForm, NumberForm, RemovalForm, SplitForm
from rally.models import Player, Rally
from rally.paid_ahead import set_early
from rally.views.amendments import car_form
from rally.web.pages import posted
from rally.words import words


def split_player(request: HttpRequest, rally: Rally, by: Actor, number: int, pk: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    person = get_object_or_404(car.people, pk=pk)
    form = SplitForm(person, posted(request))

    def write() -> None:
        passengers.split_player(
            person,
            int(form.cleaned_data["plays"]),
            member=form.member_leaves,
            member_stays=form.member_stays,
            by=by,
            reason=form.given_reason,
        )

    intro = (
        _driver_keeps(form.joint)
        if form.joint
        else f"{person.name} doesn’t share the {words.driver}’s hands."
    )
    return car_form(
        request, car, form, f"Split {person.name} from the {words.driver}", write, intro, "Split them"
    )


def join_driver(request: HttpRequest, rally: Rally, by: Actor, code: str) -> HttpResponse:
    player = get_object_or_404(rally.players, code=code)
    form = AmendmentForm(player.car, posted(request))

    def write() -> None:
        passengers.join_driver(player, by=by, reason=form.given_reason)

    title = f"Let {player.name} share the {words.driver}’s hands?"
    intro = f"They play together on the {words.driver}’s ticket, for one fee and one prize. "
    intro += _ticket_ends(player)
    return car_form(request, player.car, form, title, write, intro, "Let them share")


def stop_playing(request: HttpRequest, rally: Rally, by: Actor, code: str) -> HttpResponse:
    player = get_object_or_404(rally.players, code=code)
    form = AmendmentForm(player.car, posted(request))

    def write() -> None:
        passengers.stop_playing(player, by=by, reason=form.given_reason)

    title = f"Take {player.name} out of the game?"
    intro = f"They stay {words.aboard} the {words.car}. {_ticket_ends(player)}"
    return car_form(request, player.car, form, title, write, intro, "They don’t play")


def remove_passenger(request: HttpRequest, rally: Rally, by: Actor, number: int, pk: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    person = get_object_or_404(car.people, pk=pk)
    form = RemovalForm(person, posted(request))

    def write() -> None:
        played_as = form.cleaned_data["played_as"]
        form.show_as_now()
        passengers.remove_passenger(
            person, played_as=played_as, member_stays=form.member_stays, by=by, reason=form.given_reason
        )

    if form.joint:
        intro = _driver_keeps(form.joint)
    else:
        intro = _ticket_ends(person.player) if person.player else "They don’t play, so the fee is the same."
    return car_form(
        request, car, form, f"Remove {person.name} from {words.car} {number}?", write, intro, "Remove them"
    )


def change_member(request: HttpRequest, rally: Rally, by: Actor, code: str) -> HttpResponse:
    player = get_object_or_404(rally.players, code=code)
    member = "untick" not in request.GET
    form = AmendmentForm(player.car, posted(request))

    def write() -> None:
        amendments.change_member(player, member, by=by, reason=form.given_reason)

    verb = "Tick" if member else "Untick"
    intro = f"The {words.car}’s fee follows the tick."
    if player.people.count() > 1:
        intro += " One member among those who share hands is enough."
    return car_form(
        request, player.car, form, f"{verb} {player} as a club member?", write, intro, f"{verb} them"
    )


def change_early(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    early = "late" not in request.GET
    title = (
        f"Give {words.car} {number} the early price?"
        if early
        else f"Take back {words.car} {number}’s early price?"
    )
    intro = f"It is for a {words.car} that entered in time, and was typed in or imported later."
    return car_form(
        request, car, Form(posted(request)), title, lambda: set_early(rally, [car], early, by=by), intro
    )


def renumber_car(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    form = NumberForm(posted(request))

    def write() -> None:
        amendments.renumber_car(car, form.cleaned_data["number"], by=by)

    intro = (
        f"Number {number} can never be used again, not even by this {words.car}, and its tickets stop "
        "working. The next page has the new tickets, for the players to photograph."
    )
    return car_form(
        request, car, form, f"Another number for {words.car} {number}", write, intro, "Change the number"
    )


def undo_check_in(request: HttpRequest, rally: Rally, by: Actor, number: int) -> HttpResponse:
    car = get_object_or_404(rally.cars, number=number)
    form = AmendmentForm(car, posted(request))

    def write() -> None:
        amendments.undo_check_in(car, by=by, reason=form.given_reason)

    intro = "It will be expected, and won’t count as an entry until it is checked in again."
    if paid := account_of(car).paid:
        intro += f" The {words.money(paid, rally.currency)} that it paid stays. Refund it if that is wrong."
    return car_form(
        request, car, form, f"Undo {words.car} {number}’s check-in?", write, intro, "It isn’t here"
    )


def _driver_keeps(joint: Player) -> str:
    return (
        f"The {words.driver} keeps ticket {joint.code}, "
        f"with its {hands_text(joint.hands)} and any {words.cards}."
    )


def _ticket_ends(player: Player) -> str:
    return (
        f"Ticket {player.code}, with its {hands_text(player.hands)}, is cancelled. "
        "Whatever was paid for it is owed back."
    )

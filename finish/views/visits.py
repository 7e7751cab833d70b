"""Decisions about a whole visit, or about all that a checkpoint sent late."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from checkpoints import review as decisions
from checkpoints.held_cards import late_lots, seen_as
from checkpoints.models import Draw, SlotKey
from checkpoints.visits import Move, Visit, counting_beside, plan_move, plan_swap, visits_of
from finish.forms import DestinationForm, ReasonForm
from finish.views.review import just_decided
from rally.actors import Actor
from rally.changes import Refused
from rally.models import Player, Rally
from rally.web.fingerprint import fingerprint
from rally.web.pages import button, posted, return_address, showing_refusal
from rally.words import words


@button
def count_visit(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> str:
    decisions.count_draws(_as_shown(request, _held_with(rally, pk)), by=by)
    return just_decided(rally)


@button
def dismiss_visit(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> str:
    decisions.dismiss_draws(_as_shown(request, _held_with(rally, pk)), by=by)
    return just_decided(rally)


@button
def count_late(request: HttpRequest, rally: Rally, by: Actor, number: int) -> str:
    decisions.count_late_draws(_as_shown(request, late_lots(rally).get(number, [])), by=by)
    return just_decided(rally)


@button
def dismiss_late(request: HttpRequest, rally: Rally, by: Actor, number: int) -> str:
    decisions.dismiss_draws(_as_shown(request, late_lots(rally).get(number, [])), by=by)
    return just_decided(rally)


def move_visit(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> HttpResponse:
    """Asks for the right car, and then shows where each card will land."""
    back = return_address(request, reverse("review", args=[rally.slug]))
    if not (visit := _visit_with(rally, pk)) or not visit.cards:
        messages.error(request, f"Those {words.cards} have been moved or taken out already.")
        return redirect(back)
    where = DestinationForm(rally, request.GET if "to" in request.GET else None)
    form = ReasonForm(posted(request))
    context: dict[str, object] = {"visit": visit, "where": where, "form": form, "back": back}
    if where.is_valid() and {one.code for one in where.cleaned_data["to"]} >= {
        one.code for one in visit.cards
    }:
        where.add_error("to", "That is where they are now. Type the number that they should have.")
    if where.is_valid():
        players = where.cleaned_data["to"]
        theirs, swaps = counting_beside(visit.cards, players), plan_swap(visit, players)
        swap = "swap" in request.GET and bool(swaps)
        moves = swaps if swap else plan_move(visit.cards, players)
        rivals = {} if swap else {draw.key: draw for draw in theirs}
        seen = fingerprint([(draw.pk, to) for draw, to in moves], [draw.pk for draw in theirs])
        if form.is_valid():
            with showing_refusal(form):
                if request.POST.get("shown") != seen:
                    raise Refused(
                        f"The {words.cards} have changed since this page was shown. Check where they land."
                    )
                decisions.move_draws(moves, by=by, reason=form.cleaned_data["reason"])
                messages.success(request, just_decided(rally))
                return redirect(back)
        context |= {
            "car": players[0].car,
            "landings": _landings(rally, moves, rivals),
            "may_swap": bool(swaps),
            "swap": swap,
            "shown": seen,
        }
    return render(request, "finish/review/move.html", context)


def _landings(
    rally: Rally, moves: list[Move], rivals: dict[SlotKey, Draw]
) -> list[tuple[Move, Player, Draw | None]]:
    by_code = {player.code: player for player in rally.players.filter(code__in=[to.code for _, to in moves])}
    return [(move, by_code[move.to.code], rivals.get(move.to)) for move in moves]


def _visit_with(rally: Rally, pk: int) -> Visit | None:
    return next(iter(visits_of(rally, [get_object_or_404(rally.draws, pk=pk)])), None)


def _held_with(rally: Rally, pk: int) -> list[Draw]:
    return visit.held if (visit := _visit_with(rally, pk)) else []


def _as_shown(request: HttpRequest, draws: list[Draw]) -> list[Draw]:
    if not draws or request.POST.get("shown") != seen_as(draws):
        raise Refused(f"Those {words.cards} have changed since this page was shown. Look again.")
    return draws

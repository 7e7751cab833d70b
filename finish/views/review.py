"""Held cards, and the history of one player's cards."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from checkpoints import review as decisions
from checkpoints.held_cards import HeldVisit, held_cards, late_lots, seen_as
from checkpoints.models import State
from checkpoints.reasons import Reason
from checkpoints.standings import standings_of
from checkpoints.visits import visits_of
from finish.forms import MendForm, ReasonForm
from rally.actors import Actor
from rally.models import Rally
from rally.web.pages import (
    button,
    form_page,
    live_page,
    page_of,
    posted,
    return_address,
    showing_refusal,
)
from rally.words import words

_DECISIONS_SHOWN = 20


def review(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    page = page_of(request, rally.draws.filter(state=State.HELD))
    visits = visits_of(rally, list(page))
    found = held_cards(rally, [draw for visit in visits for draw in visit.held])
    cases = {case.held.pk: case for case in found}
    early = (Reason.UNKNOWN_PLAYER, Reason.HAND_NOT_BOUGHT)
    decided = rally.decisions.all()
    context = {
        "page": page,
        "held_cards": found,
        "visits": [
            HeldVisit(visit, [cases[draw.pk] for draw in visit.held]) for visit in visits if visit.held
        ],
        "late": [
            (number, draws, seen_as(draws)) for number, draws in late_lots(rally).items() if len(draws) > 1
        ],
        "some_are_clear": any(
            case.held.reason in early and case.can_count and not case.rival for case in found
        ),
        "decisions": decided if "all" in request.GET else decided[:_DECISIONS_SHOWN],
        "more_decisions": "all" not in request.GET and decided.count() > _DECISIONS_SHOWN,
    }
    return live_page(request, "finish/review/review.html", context)


def player(request: HttpRequest, rally: Rally, by: Actor, code: str) -> HttpResponse:
    context = {
        "player": get_object_or_404(rally.players, code=code),
        "row": standings_of(rally).by_code.get(code),
        "page": page_of(request, rally.draws.filter(code=code)),
    }
    return render(request, "finish/review/player.html", context)


@button
def count_draw(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> str:
    decisions.count_draw(get_object_or_404(rally.draws, pk=pk), by=by)
    return just_decided(rally)


@button
def count_clear_draws(request: HttpRequest, rally: Rally, by: Actor) -> str:
    counted = decisions.count_clear_draws(rally, by=by)
    return f"{words.counted(counted, 'card')} counted."


@button
def dismiss_draw(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> str:
    decisions.dismiss_draw(get_object_or_404(rally.draws, pk=pk), by=by)
    return just_decided(rally)


@button
def undo_decision(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> str:
    decisions.undo_decision(get_object_or_404(rally.decisions, pk=pk), by=by)
    return "That is undone."


def mend_draw(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> HttpResponse:
    draw = get_object_or_404(rally.draws.exclude(card=""), pk=pk)
    form = MendForm(
        rally,
        draw.faces,
        posted(request),
        initial={"card": draw.card, "player": draw.code, "hand": draw.hand},
    )
    back = return_address(request, reverse("review", args=[rally.slug]))
    if form.is_valid():
        with showing_refusal(form):
            decisions.mend_draw(draw, by=by, **form.cleaned_data)
            messages.success(request, just_decided(rally))
            return redirect(back)
    intro = f"{draw.recorded_by} recorded {draw.card} for {draw.code}, {draw.slot_name}. That record is kept."
    return form_page(request, form, f"Move or correct a {draw.noun}", "Save", intro=intro, back=back)


def strike_draw(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> HttpResponse:
    draw = get_object_or_404(rally.draws, pk=pk)
    form = ReasonForm(posted(request))
    back = return_address(request, reverse("review", args=[rally.slug]))
    if form.is_valid():
        with showing_refusal(form):
            decisions.strike_draw(draw, by=by, reason=form.cleaned_data["reason"])
            messages.success(request, just_decided(rally))
            return redirect(back)
    intro = (
        f"{draw.card} comes out of {draw.code}’s {draw.slot_name}. "
        f"You can undo that under Held {words.cards}."
    )
    return form_page(request, form, f"Strike a {draw.noun}", "Strike it", intro=intro, back=back)


def just_decided(rally: Rally) -> str:
    return f"{rally.decisions.latest('pk').summary}. You can undo that under Held {words.cards}."

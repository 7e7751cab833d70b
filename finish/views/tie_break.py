"""Ready to finish, the tie-break and the lots."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST

from checkpoints.dealing import deal_at_finish
from checkpoints.models import State
from checkpoints.standings import standings_of
from finish import lots, settling
from finish.extra_cards import on_sale
from finish.forms import GoAheadForm, LotForm, ReasonForm
from finish.readiness import readiness
from finish.rounds import rounds
from rally.actors import Actor
from rally.changes import Refused
from rally.models import Rally
from rally.web.pages import PAGE_SIZE, button, form_page, live_page, posted, search_words, showing_refusal
from rally.web.search import matcher

_AT_A_GLANCE = 8  # players in a tie; more get a search box


def ready(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    standings = standings_of(rally)
    context = {
        "open": readiness(rally, standings),
        "result": standings.result,
        "on_sale": on_sale(rally),
        "reasons": settling.USUAL_REASONS,
    }
    return live_page(request, "finish/open/ready.html", context)


@require_POST
def go_ahead(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form = GoAheadForm(request.POST)
    try:
        settling.go_ahead(rally, seen=form.given("seen"), reason=form.given_reason(), by=by)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("ready", rally.slug)
    return redirect("tie_break", rally.slug)


def tie_break(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    standings = standings_of(rally)
    due_again = {lot.title for lot in standings.result.lots}
    matches = matcher(search_words(request))
    # Those still drawing come first, and then the latest.
    in_order = sorted(rounds(standings), key=lambda one: (not one.waiting, -one.number))
    context = {
        "result": standings.result,
        "rounds": [(one, [(tie, tie.listed(matches, PAGE_SIZE)) for tie in one.ties]) for one in in_order],
        "crowded": any(len(tie.seats) > _AT_A_GLANCE for one in in_order for tie in one.ties),
        "held": rally.draws.filter(state=State.HELD).count(),
        "lot_winners": [drawn for drawn in lots.lot_winners(rally) if drawn.prize not in due_again],
    }
    return live_page(request, "finish/tie_break/tie_break.html", context)


@button
def deal_tie_break(request: HttpRequest, rally: Rally, by: Actor, number: int) -> str:
    dealt = deal_at_finish(rally, by=by, code=request.POST.get("code"), tie_break=number) if number else 0
    return f"The computer dealt {dealt} card{pluralize(dealt)}." if dealt else ""


@button
def draw_lot(request: HttpRequest, rally: Rally, by: Actor) -> str:
    title = request.POST.get("title", "")
    return f"{title} goes to {lots.draw_lot(rally, title, by=by)}."


def lot_from_a_hat(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    form, title = LotForm(rally, posted(request)), request.GET.get("title", "")[:40]
    back = reverse("tie_break", args=[rally.slug])
    if form.is_valid():
        with showing_refusal(form):
            lots.draw_lot(rally, title, winner=form.cleaned_data["winner"], by=by)
            return redirect(back)
    return form_page(request, form, "Who came out of the hat?", "Save", intro=title, back=back)


def undo_lot(request: HttpRequest, rally: Rally, by: Actor, pk: int) -> HttpResponse:
    form, back = ReasonForm(posted(request)), reverse("tie_break", args=[rally.slug])
    if not (drawn := rally.lot_winners.filter(pk=pk).first()):
        return redirect(back)
    if form.is_valid():
        with showing_refusal(form):
            lots.undo_lot(rally, drawn.prize, reason=form.cleaned_data["reason"], by=by)
            return redirect(back)
    intro = f"It went to {drawn.player}."
    return form_page(
        request, form, f"Draw {drawn.prize.lower()} again?", "Undo the lot", intro=intro, back=back
    )

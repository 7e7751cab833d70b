"""Ready to finish, and the tie-break."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from checkpoints.dealing import deal_at_finish
from checkpoints.models import State
from checkpoints.progress import all_in
from checkpoints.standings import standings_of
from finish import lots, settling
from finish.extra_cards import on_sale
from finish.forms import GoAheadForm
from finish.readiness import readiness
from finish.rounds import rounds
from rally.actors import Actor
from rally.changes import Refused
from rally.models import Rally
from rally.web.pages import PAGE_SIZE, button, live_page, search_words
from rally.web.search import matcher
from rally.words import words

_AT_A_GLANCE = 8  # players in a tie; more get a search box


def ready(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    standings = standings_of(rally)
    still_open = readiness(rally, standings)
    context = {
        "open": still_open,
        "all_in": all_in(still_open.checkpoints),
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
    matches = matcher(search_words(request))
    # Those still drawing come first, and then the latest.
    in_order = sorted(rounds(standings), key=lambda one: (not one.waiting, -one.number))
    context = {
        "result": standings.result,
        "rounds": [(one, [(tie, tie.listed(matches, PAGE_SIZE)) for tie in one.ties]) for one in in_order],
        "crowded": any(len(tie.seats) > _AT_A_GLANCE for one in in_order for tie in one.ties),
        "held": rally.draws.filter(state=State.HELD).count(),
        "drawings": lots.drawings(rally, standings),
    }
    return live_page(request, "finish/tie_break/tie_break.html", context)


@button
def deal_tie_break(request: HttpRequest, rally: Rally, by: Actor, number: int) -> str:
    dealt = deal_at_finish(rally, by=by, code=request.POST.get("code"), tie_break=number) if number else 0
    return f"The computer {words.dealt} {words.counted(dealt, 'card')}." if dealt else ""

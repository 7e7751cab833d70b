"""Publishing the result and paying the prizes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from checkpoints.standings import standings_of
from finish import payouts, settling
from finish.forms import GoAheadForm
from finish.readiness import readiness
from rally.actors import Actor
from rally.models import Rally
from rally.web.pages import button, live_page
from scoring.codes import car_number

_TOP = 10


def result(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    standings = standings_of(rally)
    still_open = readiness(rally, standings)
    context = {
        "standings": standings,
        "top": [
            row for n, row in enumerate(standings.rows) if row.awards or (n < _TOP and row.standing.place)
        ],
        "open": still_open,
        "reasons": settling.USUAL_REASONS,
        "payouts": [
            (payout, car_number(payout.code) in (*still_open.unpaid, *still_open.unsigned))
            for payout in payouts.payouts(rally, standings)
            if rally.published or payout.payments
        ],
    }
    return live_page(request, "finish/result/result.html", context)


@button
def publish(request: HttpRequest, rally: Rally, by: Actor) -> str:
    form = GoAheadForm(request.POST)
    settling.publish_results(
        rally,
        standings_seen=form.given("standings_seen"),
        seen=form.given("seen"),
        reason=form.given_reason(),
        by=by,
    )
    return "The result is published. Players can see it now."


@button
def pay_prize(request: HttpRequest, rally: Rally, by: Actor, code: str) -> None:
    payouts.pay_prize(get_object_or_404(rally.players, code=code), request.POST.get("method", ""), by=by)


@button
def take_back_prize(request: HttpRequest, rally: Rally, by: Actor, code: str) -> None:
    payouts.take_back_prize(get_object_or_404(rally.players, code=code), by=by)

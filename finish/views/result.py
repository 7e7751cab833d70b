"""Publishing the result and paying the prizes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from checkpoints.standings import standings_of
from finish import payouts, settling
from finish.forms import GoAheadForm
from finish.payouts import Payout
from finish.readiness import Readiness, readiness
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.items.raffles import raffles_of
from rally.models import Player, Rally
from rally.web.fingerprint import fingerprint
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
        "raffles": raffles_of(rally),
        "reasons": settling.USUAL_REASONS,
        "payouts": payout_rows(
            [one for one in payouts.payouts(rally, standings) if rally.published or one.payments], still_open
        ),
    }
    return live_page(request, "finish/result/result.html", context)


def payout_rows(shown: list[Payout], still_open: Readiness) -> list[tuple[Payout, bool, str]]:
    """Each with whether its car must settle up first, and what its buttons carry."""
    unsettled = {*still_open.unpaid, *still_open.unsigned}
    return [(payout, car_number(payout.code) in unsettled, _seen_as(payout)) for payout in shown]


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
    player = get_object_or_404(rally.players, code=code)
    with changing(rally):
        if (payout := _payout_of(player)) and payout.waiting:
            _check_as_shown(request, payout)
        payouts.pay_prize(player, request.POST.get("method", ""), by=by)


@button
def take_back_prize(request: HttpRequest, rally: Rally, by: Actor, code: str) -> None:
    player = get_object_or_404(rally.players, code=code)
    with changing(rally):
        if (payout := _payout_of(player)) and payout.payments:
            _check_as_shown(request, payout)
        payouts.take_back_prize(player, by=by)


def _payout_of(player: Player) -> Payout | None:
    everyone = payouts.payouts(player.rally, standings_of(player.rally))
    return next((payout for payout in everyone if payout.code == player.code), None)


def _seen_as(payout: Payout) -> str:
    return fingerprint(
        payout.amount, payout.left, payout.things_won, payout.surplus, [one.pk for one in payout.payments]
    )


def _check_as_shown(request: HttpRequest, payout: Payout) -> None:
    if request.POST.get("shown") not in (None, _seen_as(payout)):
        raise Refused(
            f"What {payout.name} has won or been paid has changed since that page was shown, "
            "so nothing more was recorded. Look again."
        )

"""A place without a monitor, as the player who scans its poster sees it."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from checkpoints.dealing import deal_at_stop, still_to_give, why_not_for, why_shut
from checkpoints.models import Draw, State
from checkpoints.stops import slots_at
from finish.wallet import codes_in_wallet
from rally.changes import Refused, changing
from rally.models import Checkpoint, OtherPlace, Place, Player, Rally


@dataclass(frozen=True)
class Seat:
    """Someone whose ticket this phone has opened, or who travels with them."""

    player: Player
    own: bool  # only a player's own ticket shows their cards
    draws: list[Draw]
    short: bool  # this poster has something for them

    @property
    def why_not(self) -> str | None:
        return why_not_for(self.player)


def scan_stop(request: HttpRequest, rally: Rally, token: str) -> HttpResponse:
    checkpoint, place = _poster(rally, token)
    wallet = codes_in_wallet(request, rally)
    cars = rally.players.filter(code__in=wallet).values("car")
    aboard = rally.players.filter(car__in=cars).select_related("car")
    players = [player for player in aboard if player.code in wallet or not player.withdrawn]
    if request.method == "POST":
        try:
            _deal(
                checkpoint,
                place,
                [one for one in players if one.code in request.POST.get("code", "").split()],
            )
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(request.path)
    here = rally.draws.filter(code__in=[player.code for player in players], round=0, stop=checkpoint.number)
    counted = {draw.key: draw for draw in here if draw.state == State.COUNTED}
    seats = [
        Seat(
            player,
            player.code in wallet,
            [counted[key] for key in keys if key in counted],
            bool(still_to_give(checkpoint, player, here)),
        )
        for player in sorted(players, key=lambda player: player.code not in wallet)
        for keys in [slots_at(rally, checkpoint.number, player)]
    ]
    waiting = [seat.player.code for seat in seats if seat.short and not seat.why_not]
    context = {"place": place, "shut": why_shut(checkpoint, place), "seats": seats, "waiting": waiting}
    return render(request, "finish/ticket/scan_stop.html", context)


def _poster(rally: Rally, token: str) -> tuple[Checkpoint, Place]:
    if other := OtherPlace.objects.filter(checkpoint__rally=rally, poster_token=token).first():
        return rally.checkpoints.get(pk=other.checkpoint_id), other
    checkpoint = get_object_or_404(rally.checkpoints, poster_token=token)
    return checkpoint, checkpoint


def _deal(checkpoint: Checkpoint, place: Place, players: list[Player]) -> None:
    with changing(checkpoint.rally):
        for player in players:
            deal_at_stop(checkpoint, player, place)

"""A checkpoint without a monitor, as the player who scans its poster sees it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from checkpoints.dealing import deal_at_stop, why_not_for, why_shut
from checkpoints.models import State
from finish.wallet import codes_in_wallet
from rally.changes import Refused
from rally.models import Rally


def scan_stop(request: HttpRequest, rally: Rally, token: str) -> HttpResponse:
    checkpoint = get_object_or_404(rally.checkpoints, poster_token=token)
    players = list(rally.players.filter(code__in=codes_in_wallet(request, rally)))
    if request.method == "POST":
        try:
            for player in players:
                if player.code == request.POST.get("code"):
                    deal_at_stop(checkpoint, player)
        except Refused as refusal:
            messages.error(request, str(refusal))
        return redirect(request.path)
    here = rally.draws.filter(code__in=[p.code for p in players], round=0, stop=checkpoint.number)
    draws = list(here.filter(state=State.COUNTED).order_by("hand", "position"))
    cards = rally.cards_per_stop[checkpoint.number - 1]
    seats = [(player, [draw for draw in draws if draw.code == player.code]) for player in players]
    context = {
        "checkpoint": checkpoint,
        "shut": why_shut(checkpoint),
        "seats": [
            (player, drawn, len(drawn) < player.hands * cards, why_not_for(player)) for player, drawn in seats
        ],
    }
    return render(request, "finish/ticket/scan_stop.html", context)

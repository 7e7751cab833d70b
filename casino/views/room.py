"""For anyone who has the table's link: taking a seat, the big screen and the help page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from casino.forms import SeatForm
from casino.models import Table
from casino.rule_cards import rule_card
from casino.scene import Scene
from casino.seating import take_seat
from casino.views.taps import FRAME
from rally.web.pages import live_page, posted, showing_refusal

SEATS = "casino_seats"  # in the session: the tokens of the seats that this browser took


def join(request: HttpRequest, table: Table) -> HttpResponse:
    remembered = request.session.get(SEATS, [])
    form = SeatForm(posted(request))
    if form.is_valid():
        with showing_refusal(form):
            seat = take_seat(table, form.cleaned_data["name"], once=form.cleaned_data["once"], own=remembered)
            request.session[SEATS] = sorted({*remembered, seat.token})
            return redirect(seat)
    mine = list(table.seats.filter(token__in=remembered).order_by("id"))
    if len(mine) == 1 and not form.is_bound and "another" not in request.GET:
        return redirect(mine[0])
    context = {"table": table, "scene": Scene(table), "form": form, "mine": mine}
    return render(request, "casino/join.html", context)


def screen(request: HttpRequest, table: Table) -> HttpResponse:
    # It asks more often than the phones do, so that it keeps time with the cards.
    context = {"table": table, "scene": Scene(table), "poll": reverse("casino_screen", args=[table.token])}
    return live_page(request, "casino/screen.html", context, every=0.3, frame=FRAME)


def how_to_play(request: HttpRequest, table: Table) -> HttpResponse:
    return render(request, "casino/help.html", {"table": table, "card": rule_card(table.rule)})

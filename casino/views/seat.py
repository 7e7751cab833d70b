"""A player's phone."""

from django.http import HttpRequest, HttpResponse

from casino import bets, dealing, seating
from casino.forms import BetForm, usual_stakes
from casino.models import Seat
from casino.scene import Scene
from casino.views.taps import FRAME, number, seen, tap_on
from rally.web.pages import live_page
from scoring.errors import BadInput


def phone(request: HttpRequest, seat: Seat) -> HttpResponse:
    table = seat.table
    seat.refresh_from_db(fields=Seat.CHANGING)  # this request may have settled a coup
    scene = Scene(table)
    context = {"table": table, "scene": scene, "seat": seat, "place": scene.place_of(seat)}
    parts = {"poll": seat.get_absolute_url(), "lower_part": "casino/seat_lower.html"}
    return live_page(
        request, "casino/seat.html", {**context, **parts, "stakes": usual_stakes(table)}, frame=FRAME
    )


@tap_on(phone)
def bet(request: HttpRequest, seat: Seat) -> str | None:
    form = BetForm(request.POST)
    if not form.is_valid():
        raise BadInput(" ".join(str(error) for errors in form.errors.values() for error in errors))
    earlier = seat.bets.filter(coup=None).first()
    bets.place_bet(seat, form.stakes(), deal=number(request, "deal"), seen=seen(request))
    if earlier and earlier.side not in form.cleaned_data["side"]:
        return f"Your bet on {earlier.side.title()} is taken back, since nobody can be on both sides."
    return None


@tap_on(phone)
def take_back(request: HttpRequest, seat: Seat) -> None:
    bets.take_back_bet(seat, deal=number(request, "deal"), seen=seen(request))


@tap_on(phone)
def pay(request: HttpRequest, seat: Seat) -> str:
    bets.pay_commission(seat, seen=seen(request))
    return "Your commission is paid."


@tap_on(phone)
def deal(request: HttpRequest, seat: Seat) -> None:
    dealing.start_coup(seat.table, deal=number(request, "deal"), by=seat, seen=seen(request))


@tap_on(phone)
def leave(request: HttpRequest, seat: Seat) -> None:
    seating.leave(seat, seen=seen(request))


@tap_on(phone)
def sit_down(request: HttpRequest, seat: Seat) -> None:
    seating.sit_down_again(seat, seen=seen(request))

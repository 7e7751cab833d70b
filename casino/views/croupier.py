"""The croupier's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from casino import corrections, dealing, seating, tables
from casino.engine.chips import show_chips
from casino.models import Table
from casino.scene import Scene
from casino.views.taps import FRAME, number, seen, tap_on
from rally.web.pages import live_page
from scoring.cards import parse_card


def console(request: HttpRequest, table: Table) -> HttpResponse:
    parts = {"poll": table.get_absolute_url(), "lower_part": "casino/croupier_lower.html"}
    return live_page(
        request, "casino/croupier.html", {"table": table, "scene": Scene(table), **parts}, frame=FRAME
    )


def seat_details(request: HttpRequest, table: Table, seat_id: int) -> HttpResponse:
    seat = get_object_or_404(table.seats, pk=seat_id)
    return render(request, "casino/croupier_seat.html", {"table": table, "seat": seat})


def confirm_void(request: HttpRequest, table: Table) -> HttpResponse:
    coup = table.counting_coups().last() if table.real_cards else None
    context = {"table": table, "coup": coup, "bets": coup.bets.select_related("seat") if coup else ()}
    return render(request, "casino/void.html", context)


@tap_on(console)
def deal(request: HttpRequest, table: Table) -> None:
    dealing.start_coup(table, deal=number(request, "deal"), seen=seen(request))


@tap_on(console)
def enter_card(request: HttpRequest, table: Table) -> None:
    card = parse_card(request.POST.get("card", ""))
    dealing.enter_card(
        table, card, coup_id=number(request, "coup"), position=number(request, "position"), seen=seen(request)
    )


@tap_on(console)
def take_back_card(request: HttpRequest, table: Table) -> None:
    corrections.take_back_card(
        table, coup_id=number(request, "coup"), position=number(request, "position"), seen=seen(request)
    )


@tap_on(console)
def void(request: HttpRequest, table: Table) -> str:
    corrections.void_coup(table, coup_id=number(request, "coup"), seen=seen(request))
    return "The coup is void, and its bets are returned. Put its cards back in the shoe."


@tap_on(console)
def reopen_betting(request: HttpRequest, table: Table) -> None:
    corrections.reopen_betting(table, seen=seen(request))


@tap_on(console)
def end_shoe(request: HttpRequest, table: Table) -> None:
    tables.end_shoe(table, number(request, "shoe"), seen=seen(request))


@tap_on(console)
def new_shoe(request: HttpRequest, table: Table) -> None:
    tables.start_shoe(table, seen=seen(request))


@tap_on(console)
def close(request: HttpRequest, table: Table) -> None:
    tables.close_table(table, seen=seen(request))


@tap_on(console)
def reopen(request: HttpRequest, table: Table) -> None:
    tables.reopen_table(table, seen=seen(request))


@tap_on(console)
def free_seat(request: HttpRequest, table: Table, seat_id: int) -> str:
    seat = get_object_or_404(table.seats, pk=seat_id)
    seating.leave(seat, seen=seen(request))
    return f"{seat.name}’s seat is free. They keep their chips, and can have it back."


@tap_on(console)
def give_seat_back(request: HttpRequest, table: Table, seat_id: int) -> str:
    seat = get_object_or_404(table.seats, pk=seat_id)
    seating.sit_down_again(seat, seen=seen(request))
    return f"{seat.name} is back in seat {seat.number}, with {show_chips(seat.chips)} chips."


@tap_on(console)
def lend(request: HttpRequest, table: Table, seat_id: int) -> str:
    seat = get_object_or_404(table.seats, pk=seat_id)
    seating.lend_chips(seat, seen=seen(request))
    return f"{seat.name} has borrowed {table.starting_chips:,} chips."

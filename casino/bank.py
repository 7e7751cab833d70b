"""Moves chips between the seats and the house. The caller holds the table's lock."""

from casino.changes import mark_changed
from casino.models import Bet, Coup, Seat, Table


def settle_bets(table: Table, coup: Coup) -> None:
    for bet in coup.bets.select_related("seat"):
        if outcome := bet.outcome:
            seat = bet.seat
            table.bank -= outcome.won
            seat.chips, seat.owed = seat.account.settled(outcome)
            mark_changed(table, seat)
            seat.save()
            if seat.number is None:  # they left, and then the coup was corrected
                collect_commission(table, seat)


def unsettle_bets(table: Table, coup: Coup) -> None:
    for bet in coup.bets.select_related("seat"):
        if outcome := bet.outcome:
            seat, restored = bet.seat, bet.seat.account.unsettled(outcome)
            table.bank += seat.chips - restored.chips
            seat.chips, seat.owed = restored
            mark_changed(table, seat)
            seat.save()


def collect_commission(table: Table, seat: Seat) -> None:
    table.bank += seat.owed
    seat.chips, seat.owed = seat.account.paid_up()
    seat.save()


def square_up(table: Table) -> None:
    """Hands waiting bets back and collects all commission, as when a shoe ends."""
    table.waiting_bets().delete()
    for seat in table.seats.filter(owed__gt=0):
        collect_commission(table, seat)


def hand_back_uncovered_bets(table: Table) -> None:
    """A correction can take away the winnings that the next bet was placed with."""
    bets = table.waiting_bets().select_related("seat")
    Bet.objects.filter(
        pk__in=[bet.pk for bet in bets if not bet.seat.account.covers(sum(bet.stakes))]
    ).delete()

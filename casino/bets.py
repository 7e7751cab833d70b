"""What a seat does with its chips. `deal` is the table's `next_deal` as the phone last saw it."""

from casino.bank import collect_commission
from casino.changes import at_seat, change_as_seen, require_as_seen, require_shoe
from casino.engine.betting import Stakes, check_bet
from casino.models import Bet, Seat, Table
from rally.changes import Refused


def place_bet(seat: Seat, stakes: Stakes, *, deal: int, seen: int | None = None) -> None:
    """It takes the place of any bet that the seat has waiting."""
    with at_seat(seat) as table:
        if seat.number is None:
            raise Refused("You have left the table. Sit down again to bet.")
        if _too_late(table, deal):
            raise Refused("That bet came after the deal, so it wasn’t taken. Bet on the next coup.")
        require_shoe(table)
        require_as_seen(table, seen)
        change_as_seen(seat, seen)
        check_bet(stakes, seat.account, table.least, table.most)
        Bet.objects.update_or_create(seat=seat, coup=None, defaults=stakes._asdict())


def take_back_bet(seat: Seat, *, deal: int, seen: int | None = None) -> None:
    with at_seat(seat) as table:
        if _too_late(table, deal):
            raise Refused("A bet can’t be taken back after the deal.")
        change_as_seen(seat, seen)
        seat.bets.filter(coup=None).delete()


def pay_commission(seat: Seat, *, seen: int | None = None) -> None:
    with at_seat(seat) as table:
        change_as_seen(seat, seen)
        collect_commission(table, seat)


def _too_late(table: Table, deal: int) -> bool:
    return deal != table.next_deal or table.coup_in_play() is not None

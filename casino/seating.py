"""Taking a seat, leaving it and coming back."""

from uuid import UUID

from casino.bank import collect_commission
from casino.changes import at_seat, at_table, require_open
from casino.engine.chips import CHIP
from casino.engine.shoe import holder_from
from casino.models import Coup, Seat, Table
from rally.changes import Refused


def take_seat(table: Table, name: str, *, once: UUID | None = None) -> Seat:
    with at_table(table):
        if once and (taken := table.seats.filter(once=once, name=name).first()):
            return taken
        seat = Seat(table=table, name=name, once=once, chips=table.starting_chips * CHIP)
        _sit(table, seat)
    return seat


def sit_down_again(seat: Seat) -> None:
    with at_seat(seat) as table:
        if seat.number is None:
            _sit(table, seat)


def leave(seat: Seat) -> None:
    """Pays the seat's commission, and hands on the shoe."""
    with at_seat(seat) as table:
        if seat.bets.filter(coup__state=Coup.State.IN_PLAY).exists():
            raise Refused(f"{seat.name} has a bet on this coup. The seat can be given up when it is over.")
        seat.bets.filter(coup=None).delete()
        seat.number = None
        collect_commission(table, seat)
        if table.holder:
            table.holder = holder_from(table.holder, table.taken())


def lend_chips(seat: Seat) -> None:
    """A fresh stack, for someone who can't make the smallest bet."""
    with at_seat(seat) as table:
        require_open(table)
        if not seat.out_of_chips:
            raise Refused(f"{seat.name} has enough chips to bet. Lend more when those run out.")
        seat.chips += table.starting_chips * CHIP
        seat.borrowed += table.starting_chips
        seat.save()


def _sit(table: Table, seat: Seat) -> None:
    require_open(table)
    free = set(range(1, table.size + 1)) - table.taken()
    if not free:
        raise Refused(f"All {table.size} seats are taken. Try again when someone leaves.")
    if any(other.name.casefold() == seat.name.casefold() for other in table.seated()):
        raise Refused(
            f"{seat.name} is already at the table. If that is you, the croupier can show you the way back "
            "to your seat. If not, add an initial to your name."
        )
    seat.number = min(free)
    seat.save()
    if table.players_deal and table.holder is None:
        table.holder = seat.number

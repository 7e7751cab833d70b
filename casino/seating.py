"""Taking a seat, leaving it and coming back."""

from collections.abc import Collection, Iterable
from uuid import UUID

from casino.bank import collect_commission
from casino.changes import at_seat, at_table, change_as_seen, mark_changed, require_open
from casino.engine.chips import CHIP
from casino.engine.shoe import holder_from
from casino.models import Coup, Seat, Table
from rally.changes import Refused


def take_seat(table: Table, name: str, *, once: UUID | None = None, own: Collection[str] = ()) -> Seat:
    """A name has one seat all evening, and its chips with it. `own` has the tokens of the asker's seats."""
    with at_table(table):
        seat = _named(table.seats.order_by("-id"), name)
        if seat and once and seat.once == once:
            return seat
        if seat is None:
            seat = Seat(table=table, name=name, chips=table.starting_chips * CHIP)
        elif seat.token not in own:
            raise _name_in_use(seat)
        if seat.number is None:
            seat.once = once
            mark_changed(table, seat)
            _sit(table, seat)
    return seat


def sit_down_again(seat: Seat, *, seen: int | None = None) -> None:
    with at_seat(seat) as table:
        if seat.number is None:
            change_as_seen(seat, seen)
            _sit(table, seat)


def leave(seat: Seat, *, seen: int | None = None) -> None:
    """Pays the seat's commission, and hands on the shoe."""
    with at_seat(seat) as table:
        if seat.number is None:
            return
        if seat.bets.filter(coup__state=Coup.State.IN_PLAY).exists():
            raise Refused(f"{seat.name} has a bet on this coup. The seat can be given up when it is over.")
        change_as_seen(seat, seen)
        seat.bets.filter(coup=None).delete()
        seat.last_number, seat.number = seat.number, None
        collect_commission(table, seat)
        if table.holder:
            table.holder = holder_from(table.holder, table.taken())


def lend_chips(seat: Seat, *, seen: int | None = None) -> None:
    """A fresh stack, for someone who can't make the smallest bet."""
    with at_seat(seat) as table:
        require_open(table)
        if not seat.out_of_chips:
            raise Refused(f"{seat.name} has enough chips to bet. Lend more when those run out.")
        change_as_seen(seat, seen)
        seat.chips += table.starting_chips * CHIP
        seat.borrowed += table.starting_chips


def _sit(table: Table, seat: Seat) -> None:
    require_open(table)
    free = set(range(1, table.size + 1)) - table.taken()
    if not free:
        raise Refused(f"All {table.size} seats are taken. Try again when someone leaves.")
    if namesake := _named(table.seated(), seat.name):
        raise _name_in_use(namesake)
    seat.number = seat.last_number if seat.last_number in free else min(free)
    seat.save()
    if table.players_deal and table.holder is None:
        table.holder = seat.number


def _named(seats: Iterable[Seat], name: str) -> Seat | None:
    return next((seat for seat in seats if seat.name.casefold() == name.casefold()), None)


def _name_in_use(seat: Seat) -> Refused:
    if seat.number:
        where, way_back = "is already at the table", "show you the way back to your seat"
    else:
        where, way_back = "has left this table", "give you your seat back, with your chips"
    return Refused(
        f"{seat.name} {where}. If that is you, the croupier can {way_back}. "
        "If not, add an initial to your name."
    )

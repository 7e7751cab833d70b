"""Mending a croupier's slips with real cards. Each does nothing when it is asked for a second time."""

from casino.bank import hand_back_uncovered_bets, unsettle_bets
from casino.changes import at_table, change_as_seen, require_open, require_shoe
from casino.dealing import cards_left, require_real_cards
from casino.engine.shoe import holder_from, is_spent
from casino.models import Coup, Table
from rally.changes import Refused


def take_back_card(table: Table, *, coup_id: int, position: int, seen: int | None = None) -> None:
    """The last of the coup's `position` cards. A settled coup goes back into play, with its bets."""
    with at_table(table):
        change_as_seen(table, seen)
        coup = _latest(table, coup_id)
        if coup and coup.cards and len(coup.cards) == position:
            _unsettle(table, coup)
            coup.cards.pop()
            coup.state = Coup.State.IN_PLAY
            coup.save()


def void_coup(table: Table, *, coup_id: int, seen: int | None = None) -> None:
    """Leaves chips, commission and the shoe as if it had not been played."""
    with at_table(table):
        if coup := _latest(table, coup_id):
            change_as_seen(table, seen)
            _unsettle(table, coup)
            if is_spent(cards_left(table)):  # a shoe that was ended early stays ended
                table.shoe_over = False
            coup.state = Coup.State.VOID
            coup.save()
            hand_back_uncovered_bets(table)


def reopen_betting(table: Table, *, seen: int | None = None) -> None:
    """For a deal called too soon. The bets stay down, and can be changed again."""
    with at_table(table):
        require_real_cards(table)
        change_as_seen(table, seen)
        if not (coup := table.coup_in_play()):
            return
        require_shoe(table)
        if coup.cards:
            raise Refused("A card has been entered. Take it back first, or void the coup.")
        table.waiting_bets().filter(seat__bets__coup=coup).delete()
        coup.bets.exclude(seat__number=None).update(coup=None)
        coup.delete()
        hand_back_uncovered_bets(table)


def _latest(table: Table, coup_id: int) -> Coup | None:
    """The coup, or None if it is void. Later coups must be voided first, since they bet its winnings."""
    require_real_cards(table)
    require_open(table)
    if table.coups.filter(pk=coup_id, state=Coup.State.VOID).exists():
        return None
    coup = table.counting_coups().last()
    if coup is None or coup.pk != coup_id:
        raise Refused("Only the latest coup of this shoe can be changed, and that one no longer is.")
    return coup


def _unsettle(table: Table, coup: Coup) -> None:
    unsettle_bets(table, coup)
    if coup.holder:
        table.holder = holder_from(coup.holder, table.taken())

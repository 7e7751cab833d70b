"""Playing a coup, from the close of betting to the settling of the bets."""

from datetime import datetime, timedelta

from django.utils import timezone

from casino.bank import hand_back_uncovered_bets, settle_bets, square_up
from casino.changes import at_table, change_as_seen, require_as_seen, require_between_coups, require_shoe
from casino.engine.coup import OPENING, Side
from casino.engine.shoe import FULL_SHOE, draw_card, holder_after, is_spent
from casino.models import Coup, Seat, Table
from rally.changes import Refused
from scoring.cards import Card


def start_coup(table: Table, *, deal: int, by: Seat | None = None, seen: int | None = None) -> None:
    """Closes the betting. Without `by`, the croupier deals."""
    with at_table(table):
        if deal < table.next_deal:  # a second tap, or the croupier and the holder both tapped
            if not table.coup_in_play():
                require_as_seen(table, seen)
            return
        change_as_seen(table, seen)
        require_shoe(table)
        require_between_coups(table)
        if by and not table.players_deal:
            raise Refused("At Mini-Baccarat only the croupier deals.")
        if by and not table.seated().filter(pk=by.pk, number=table.holder).exists():
            raise Refused("You don’t hold the shoe. It moves on each time Player wins.")
        table.waiting_bets().update(coup=table.coups.create(shoe=table.shoe, holder=table.holder))
        table.next_deal += 1
        if not table.real_cards:
            table.next_beat_at = timezone.now() + timedelta(milliseconds=table.beat_ms)


def turn_cards(table: Table, now: datetime) -> None:
    """Plays a shuffled shoe's coup as far as the clock has got.

    Whichever page asks first does it. So nothing runs in the background or is lost in a restart, and
    no browser can learn of a card, or of what it won, before the room does.
    """
    if not _beat_due(table, now):
        return
    with at_table(table):
        while (beat := _beat_due(table, now)) and (coup := table.coup_in_play()):
            if winner := coup.hands.winner:
                _settle(table, coup, winner)
                break
            coup.cards.append(str(draw_card(_dealt(table))))
            coup.save()
            # The room needs time to read why a third card is coming.
            beats = 2.5 if len(coup.cards) >= len(OPENING) and coup.hands.next_to_draw else 1
            table.next_beat_at = beat + timedelta(milliseconds=table.beat_ms * beats)


def enter_card(table: Table, card: Card, *, coup_id: int, position: int, seen: int | None = None) -> None:
    """A real card. `position` counts the cards before it, so that sending it twice enters it once."""
    with at_table(table):
        require_real_cards(table)
        coup = table.counting_coups().filter(pk=coup_id).first()
        if coup and coup.dealt[position : position + 1] == [card]:
            return
        if not coup or coup.state != Coup.State.IN_PLAY:
            raise Refused(f"That coup is over, so the {card.name} wasn’t entered.")
        if position != len(coup.cards):
            raise Refused(f"The cards had changed, so the {card.name} wasn’t entered. Check them and go on.")
        change_as_seen(table, seen)
        coup.cards.append(str(card))
        coup.save()
        if winner := coup.hands.winner:
            _settle(table, coup, winner)


def require_real_cards(table: Table) -> None:
    if not table.real_cards:
        raise Refused("Card Rally deals this table’s cards, so they can’t be entered, changed or voided.")


def cards_left(table: Table) -> int:
    return len(FULL_SHOE) - len(_dealt(table))


def _beat_due(table: Table, now: datetime) -> datetime | None:
    return table.next_beat_at if table.next_beat_at and table.next_beat_at <= now else None


def _dealt(table: Table) -> list[Card]:
    return [card for coup in table.counting_coups() for card in coup.dealt]


def _settle(table: Table, coup: Coup, winner: Side) -> None:
    coup.state = Coup.State.SETTLED
    coup.save()
    settle_bets(table, coup)
    hand_back_uncovered_bets(table)
    table.next_beat_at = None
    if coup.holder:
        table.holder = holder_after(winner, coup.holder, table.taken())
    if table.shoe_over or is_spent(cards_left(table)):
        square_up(table)
        table.shoe_over = True

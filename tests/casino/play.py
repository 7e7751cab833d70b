"""Short ways to play at a table, through the same functions that its pages call."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from casino import bets, dealing
from casino.engine.betting import Stakes
from casino.engine.chips import show_chips
from casino.engine.coup import BankerRule, Coup
from casino.scene import Scene
from scoring.cards import STORED
from tests.factories import SeatFactory, TableFactory

# Cards in the order dealt: Player, Banker, Player, Banker, then any third cards.
PLAYER_WINS = "4 K 5 7"
BANKER_WINS = "K 4 7 4"
TIE = "3 K 4 7"
HELD = 3_600_000  # a beat so long that only the test turns cards


def cards(text):
    return [STORED[card] for card in text.split()]


def hands(text, rule="chart"):
    return Coup(BankerRule(rule)).deal(*cards(text))


def table(user, *names, **settings):
    """A table, with real cards unless told otherwise, and a seat for each name."""
    opened = TableFactory(croupier=user, **settings)
    return opened, *(SeatFactory(table=opened, name=name) for name in names)


def bet(seat, **stakes):
    bets.place_bet(seat, Stakes(**stakes), deal=fresh(seat.table).next_deal)


def deal(table, by=None):
    dealing.start_coup(table, deal=fresh(table).next_deal, by=by)
    return table.coup_in_play()


def enter(table, text):
    for card in cards(text):
        coup = table.coup_in_play()
        dealing.enter_card(table, card, coup_id=coup.pk, position=len(coup.cards))


def coup(table, text=None):
    """Plays a whole coup: these real cards, or whatever a shuffled shoe gives."""
    started = deal(table)
    if text:
        enter(table, text)
    else:
        dealing.turn_cards(table, timezone.now() + timedelta(days=1))
    return fresh(started)


def beat(table):
    """Moves a shuffled coup on by one card, or settles it."""
    dealing.turn_cards(table, fresh(table).next_beat_at)


def fill_shoe(table, until):
    """Adds ties that nobody bet on, while more than `until` cards are left."""
    coups = (Scene(table).cards_left - until) // 4
    table.coups.bulk_create(
        table.coups.model(table=table, shoe=table.shoe, cards=TIE.split(), state="settled")
        for _ in range(coups)
    )


def stack(monkeypatch, text):
    """The cards that this process will draw next from a shuffled shoe."""
    stacked = iter(cards(text))
    monkeypatch.setattr(dealing, "draw_card", lambda dealt: next(stacked))


def fresh(row):
    row.refresh_from_db()
    return row


def purse(seat):
    """Chips and commission owed, as the phone shows them."""
    now = type(seat).objects.get(pk=seat.pk)
    return show_chips(now.chips), show_chips(now.owed)


def url(name, *args):
    return reverse(f"casino_{name}", args=args)

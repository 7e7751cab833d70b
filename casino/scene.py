"""The table as every page shows it, in the same few queries however long it has been played."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from casino.engine import commentary
from casino.engine import coup as engine
from casino.engine.coup import Side
from casino.engine.shoe import FULL_SHOE
from casino.models import Bet, Coup, Seat, Table
from scoring.baccarat import total
from scoring.cards import Card


class Phase(StrEnum):
    BETTING = "betting"
    DEALING = "dealing"
    SHOE_OVER = "shoe-over"
    CLOSED = "closed"


class Slot(NamedTuple):
    card: Card | None
    face_down: bool


class Hand(NamedTuple):
    side: Side
    slots: list[Slot]
    total: int | None
    draws_next: bool
    won: bool


class Place(NamedTuple):
    seat: Seat
    bet: Bet | None  # on the coup in play, or else on the next
    last_bet: Bet | None  # on the finished coup whose cards are showing


class Leader(NamedTuple):
    place: int
    seat: Seat


@dataclass
class Scene:
    table: Table

    @cached_property
    def coups(self) -> list[Coup]:
        return list(self.table.coups.filter(shoe=self.table.shoe))

    @cached_property
    def counting(self) -> list[Coup]:
        return [coup for coup in self.coups if coup.state != Coup.State.VOID]

    @property
    def latest(self) -> Coup | None:
        """The coup that a correction would change."""
        return self.counting[-1] if self.counting else None

    @cached_property
    def in_play(self) -> Coup | None:
        return next((coup for coup in self.coups if coup.state == Coup.State.IN_PLAY), None)

    @property
    def showing(self) -> Coup | None:
        """A coup's cards stay on the table until the next deal."""
        return self.in_play or (self.coups[-1] if self.coups else None)

    @property
    def voided(self) -> bool:
        return self.showing is not None and self.showing.state == Coup.State.VOID

    @property
    def phase(self) -> Phase:
        if self.in_play:
            return Phase.DEALING
        return (
            Phase.CLOSED if self.table.closed else Phase.SHOE_OVER if self.table.shoe_over else Phase.BETTING
        )

    @property
    def cards_left(self) -> int:
        return len(FULL_SHOE) - sum(len(coup.cards) for coup in self.counting)

    @cached_property
    def results(self) -> list[Side]:
        return [winner for coup in self.coups if (winner := coup.winner)]

    @property
    def tally(self) -> list[tuple[Side, int]]:
        return [(side, self.results.count(side)) for side in Side]

    @property
    def winner(self) -> Side | None:
        return self.showing.winner if self.showing else None

    @property
    def hands(self) -> list[Hand]:
        return [self._hand(Side.PLAYER, self._play.player), self._hand(Side.BANKER, self._play.banker)]

    @property
    def calls(self) -> list[commentary.Call]:
        return commentary.calls(self._play)

    @property
    def headline(self) -> str:
        if self.in_play:
            return commentary.next_card(self._play) or "No more cards"
        if self.voided:
            return "That coup is void"
        return commentary.verdict(self._play) or ("Place your bets" if self.phase is Phase.BETTING else "")

    @cached_property
    def places(self) -> list[Place]:
        return [self.place_of(seat) for seat in self.table.seated()]

    def place_of(self, seat: Seat) -> Place:
        waiting, shown = (bets.get(seat.pk) for bets in self._bets)
        return Place(seat, shown, None) if self.in_play else Place(seat, waiting, shown)

    @property
    def holder(self) -> Seat | None:
        return next((place.seat for place in self.places if place.seat.holds_shoe), None)

    @property
    def able_to_bet(self) -> list[Place]:
        return [place for place in self.places if not place.seat.out_of_chips]

    @property
    def yet_to_bet(self) -> list[str]:
        return [place.seat.name for place in self.able_to_bet if not place.bet]

    @property
    def bets_placed(self) -> int:
        return sum(place.bet is not None for place in self.places)

    @property
    def free_seats(self) -> int:
        return self.table.size - len(self.places)

    @cached_property
    def leaders(self) -> list[Leader]:
        """Everyone who is at the table or has played at it. Equals share a place."""
        played = Bet.objects.filter(
            seat=OuterRef("pk"), coup__state__in=[Coup.State.SETTLED, Coup.State.IN_PLAY]
        )
        seats = self.table.seats.filter(Q(number__isnull=False) | Exists(played)).order_by("id")
        ranked = sorted(seats, key=lambda seat: -seat.worth)
        worths = [seat.worth for seat in ranked]
        return [Leader(worths.index(seat.worth) + 1, seat) for seat in ranked]

    @cached_property
    def gone(self) -> list[Seat]:
        return list(self.table.seats.filter(number=None).order_by("id"))

    @cached_property
    def _play(self) -> engine.Coup:
        return self.showing.hands if self.showing and not self.voided else engine.Coup(self.table.rule)

    @cached_property
    def _bets(self) -> tuple[dict[int, Bet], dict[int, Bet]]:
        shown = self.showing.bets.all() if self.showing else ()
        return {bet.seat_id: bet for bet in self.table.waiting_bets()}, {bet.seat_id: bet for bet in shown}

    def _hand(self, side: Side, cards: tuple[Card, ...]) -> Hand:
        draws_next = self.in_play is not None and self._play.next_to_draw is side
        on_the_table = max(2, len(cards) + draws_next) if self.in_play else 0
        slots = [Slot(card, not card and n < on_the_table) for n, card in zip_longest(range(3), cards)]
        return Hand(side, slots, total(cards) if cards else None, draws_next, self.winner is side)

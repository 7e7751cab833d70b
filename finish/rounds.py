"""The tie-breaks as the room sees them: round by round, and tie by tie."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from checkpoints.standings import Row, Standings
from scoring.hands import Played
from scoring.ranking import TieBreak, best_of


@dataclass(frozen=True)
class Seat:
    row: Row
    tie_break: TieBreak

    @property
    def before(self) -> Played | None:
        """The hand that brought them into this tie."""
        standing, number = self.row.standing, self.tie_break.number
        return best_of(standing.tie_breaks[number - 2].hands if number > 1 else standing.hands)

    @property
    def draws_again(self) -> bool:
        return len(self.row.standing.tie_breaks) > self.tie_break.number


@dataclass(frozen=True)
class Tie:
    place: int
    seats: list[Seat]  # by car number, so that nobody jumps about while the cards come

    @cached_property
    def waiting(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.tie_break.to_draw]

    def listed(self, matches: Callable[[str, str], bool], most: int) -> list[Seat]:
        """Those who fit a search. If that is too many for a page, those still to draw come first."""
        found = [seat for seat in self.seats if matches(seat.row.player.code, seat.row.player.name)]
        return (
            sorted(found, key=lambda seat: not seat.tie_break.to_draw)[:most] if len(found) > most else found
        )

    @cached_property
    def to_beat(self) -> Played | None:
        return best_of(hand for seat in self.seats for hand in seat.tie_break.hands)


@dataclass(frozen=True)
class Round:
    number: int
    ties: list[Tie]

    @property
    def waiting(self) -> bool:
        return any(tie.waiting for tie in self.ties)


def rounds(standings: Standings) -> list[Round]:
    seats: defaultdict[int, defaultdict[int, list[Seat]]] = defaultdict(lambda: defaultdict(list))
    for row in sorted(standings.rows, key=lambda row: (row.player.car, row.player.code)):
        for tie_break in row.standing.tie_breaks:
            seats[tie_break.number][tie_break.place].append(Seat(row, tie_break))
    return [
        Round(number, [Tie(place, ties[place]) for place in sorted(ties)])
        for number, ties in sorted(seats.items())
    ]

"""Where a ticket sends its player. Only cards and stamps that have arrived say where they have been."""

from dataclasses import dataclass
from datetime import time
from typing import NamedTuple

from checkpoints.progress import checkpoint_states
from checkpoints.standings import Row
from rally.models import Rally
from rally.per_version import PerVersion
from rally.route.course import FINISH, Course
from rally.route.navigating import links_to
from rally.route.places import Point
from rally.sites import Site
from scoring.cards import Card


class Goal(NamedTuple):
    """Somewhere to go. A zone has several."""

    name: str
    address: str
    links: dict[str, str]  # to its pin or its address. A name alone could lead anywhere, so it has none
    has_poster: bool = False


class Leg(NamedTuple):
    number: int  # the checkpoint's, or 0 for the finish
    goals: list[Goal]
    opens_at: time | None = None
    closes_at: time | None = None
    packed_up: bool = False  # its monitor's phone has closed


@dataclass(frozen=True)
class Way:
    next: Leg | None  # None if nothing shows which it is
    later: list[Leg]  # the finish is the last
    passed: list[Leg]  # they were missed or left for later, or their cards are still on a monitor's phone
    set_off: bool


_open_legs: PerVersion[list[Leg]] = PerVersion()


def way_of(rally: Rally, row: Row) -> Way:
    *checkpoints, finish = _open_legs.get(rally, _legs)
    visited = _visited(rally, row)
    furthest = max(visited, default=0)
    left = [leg for leg in checkpoints if leg.number not in visited]
    passed = [leg for leg in left if leg.number < furthest or leg.packed_up]
    in_order = sum(not leg.packed_up for leg in passed) <= len(visited)
    if left and not (in_order and rally.staffed_stops):
        return Way(None, [*left, finish], [], bool(visited))
    first, *later = *(leg for leg in left if leg not in passed), finish
    return Way(first, later, passed, bool(visited))


def _visited(rally: Rally, row: Row) -> set[int]:
    stops = [stop for stop, cards in enumerate(rally.cards_per_stop, start=1) for _ in range(cards)]
    cells = (one for hand in row.standing.entry.hands for one in zip(stops, hand.cards, strict=True))
    return {stop for stop, cell in cells if isinstance(cell, Card)} | {stop for _, stop in row.stamps}


def _legs(rally: Rally) -> list[Leg]:
    """The checkpoints that aren't closed, and the finish. `Course.stops` would load the track."""
    pins = Course(rally).route.pins

    def links(key: str, address: str) -> dict[str, str]:
        return links_to(str(Point(*pins[key])) if key in pins else address)

    def goal(site: Site) -> Goal:
        name, address = site.name_in_zone or site.place.place, site.place.address
        return Goal(name, address, links(site.key, address), site.has_poster)

    legs = []
    for state in checkpoint_states(rally):
        stop, goals = state.checkpoint, [goal(place.site) for place in state.places]
        if goals and not stop.closed:
            packed_up = state.closed and bool(state.phones) and not state.has_poster
            legs.append(Leg(stop.number, goals, stop.opens_at, stop.closes_at, packed_up))
    finish = Goal(rally.finish_address, "", links(FINISH, rally.finish_address))
    return [*legs, Leg(0, [finish])]

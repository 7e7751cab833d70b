"""What is left to set up before the start, for this event."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.text import get_text_list

from checkpoints.devices import passes_in_use
from checkpoints.progress import CheckpointState
from rally.models import Rally, Role
from rally.posters import still_to_print
from rally.prizes import Plan, describe_prize
from rally.sites import Site
from rally.web.price_list import prices_in_short
from rally.words import words
from scoring.rules import Extra, ordinal


class Task(NamedTuple):
    title: str
    news: str
    done: bool
    label: str
    address: str


def checklist(rally: Rally, plan: Plan, states: Sequence[CheckpointState]) -> list[Task]:
    sites = [place.site for state in states for place in state.places]
    return [
        _finish(rally),
        _rules(rally),
        _prices(rally),
        _prizes(rally, plan),
        _places(rally, sites),
        *_staff(rally, states, sites),
    ]


def unstaffed(rally: Rally, states: Sequence[CheckpointState]) -> Task | None:
    """Once the rally is under way: the checkpoints from which nothing has come, and nothing can."""
    return _passes_to_make(rally, [state for state in states if not (state.closed or state.drawn)])


def _finish(rally: Rally) -> Task:
    address = _page(rally, "details")
    if rally.finish_address:
        return Task("The finish", rally.finish_address, True, "Change", address)
    return Task("The finish", "Tickets don’t say where the finish is.", False, "Add the address", address)


def _rules(rally: Rally) -> Task:
    stops, gives = len(rally.road_stops), rally.collects if rally.stamped else words.cards
    news = f"{rally.game_rules.game.title}, with {gives} at {stops} checkpoint{pluralize(stops)}."
    return Task("Rules", news, True, "Change", _page(rally, "house_rules"))


def _prices(rally: Rally) -> Task:
    address = _page(rally, "prices")
    if rally.extra != Extra.NONE and not (rally.extra_card_fee or rally.free):
        return Task("Prices", f"An extra {words.card} has no price yet.", False, "Set the price", address)
    return Task("Prices", prices_in_short(rally), True, "Change", address)


def _prizes(rally: Rally, plan: Plan) -> Task:
    if not plan.prizes:
        news = "There are none yet."
    elif plan.gaps:
        news = f"There is no prize for {ordinal(plan.gaps[0])} place, though a lower place has one."
    elif rally.free and any(one.prize.share for one in plan.prizes):
        news = "Taking part is free, so there is no pot to share."
    else:
        first, *others = (one.prize.rule for one in plan.prizes)
        more = f" There {pluralize(others, 'is,are')} {len(others)} more." if others else ""
        news = f"{first.title}: {describe_prize(first, rally.currency)}.{more}"
        return Task("Prizes", news, True, "Change", _page(rally, "prizes"))
    return Task("Prizes", news, False, "Set the prizes", _page(rally, "prizes"))


def _places(rally: Rally, sites: list[Site]) -> Task:
    address = _page(rally, "place_stops")
    if nameless := [site for site in sites if not site.place.place]:
        return Task("Checkpoints", f"{_have(nameless)} no name yet.", False, "Name them", address)
    return Task("Checkpoints", "Each has its name.", True, "Change", address)


def _staff(rally: Rally, states: Sequence[CheckpointState], sites: list[Site]) -> Iterator[Task]:
    if task := _passes_to_make(rally, [state for state in states if not state.checkpoint.closed]):
        yield task
    elif any(site.has_monitor for site in sites):
        yield Task("Monitors", "Each has a pass.", True, "See the passes", _page(rally, "team"))
    if any(site.has_poster for site in sites):
        yield _posters(rally, len(still_to_print(rally, sites)))
    if rally.deals_at_finish:
        yield _dealer(rally, done=passes_in_use(rally).filter(role=Role.DEALER).exists())


def _posters(rally: Rally, due: int) -> Task:
    address = _page(rally, "print_sheet", "stop-posters")
    if due:
        return Task(
            "Posters", f"{due} to print and put up, for players to scan.", False, "Print them", address
        )
    return Task("Posters", "Each is printed. Put them up before the start.", True, "See them", address)


def _dealer(rally: Rally, *, done: bool) -> Task:
    if done:
        return Task(
            "A dealer", "The finish has a dealer’s pass.", True, "See the passes", _page(rally, "team")
        )
    news = f"{words.Cards} are {words.drawn} at the finish, which has no dealer’s pass."
    return Task("A dealer", news, False, "Make the pass", f"{_page(rally, 'new_pass')}?job={Role.DEALER}")


def _passes_to_make(rally: Rally, states: Sequence[CheckpointState]) -> Task | None:
    if not (lacking := [site for state in states for site in state.unstaffed_places]):
        return None
    paper = "If it keeps a paper sheet, it needs none." if len(lacking) == 1 else "A paper sheet needs none."
    news = f"{_have(lacking)} no monitor’s pass. {paper}"
    return Task("Monitors", news, False, "Make the pass", f"{_page(rally, 'new_pass')}?job={lacking[0].key}")


def _have(sites: list[Site]) -> str:
    numbers = [*dict.fromkeys(str(site.checkpoint.number) for site in sites)]
    return f"Checkpoint{pluralize(numbers)} {get_text_list(numbers, 'and')} {pluralize(numbers, 'has,have')}"


def _page(rally: Rally, name: str, *args: str) -> str:
    return reverse(name, args=[rally.slug, *args])

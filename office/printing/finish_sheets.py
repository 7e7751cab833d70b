"""What the finish needs: the score sheet, the tie-break sheet and the results."""

from django.utils import timezone

from checkpoints.models import State
from checkpoints.standings import Standings, standings_of
from office.printing.boxes import Boxes, fit_half_a_line, hand_boxes, whole_hand, written
from office.printing.job import Job, Line
from rally.models import Rally
from rally.words import words
from scoring.report import show_awards
from scoring.rules import Extra, Repeats, Ties

_BLANK_HANDS = 2  # rows on the score sheet for each player of a spare number
_MOST_COLUMNS = 10  # of checkpoints; any narrower and no card can be written in them


def score_sheet(job: Job) -> dict[str, object]:
    """One row a hand, with a column for each checkpoint. Dice, and cards too many for that, get boxes."""
    rules = job.rally.game_rules
    if job.rally.stamped:
        return {}
    if rules.game.own_faces or len(rules.cards_per_stop) > _MOST_COLUMNS:
        return _in_boxes(job)
    headings = ["Redraw"] * (rules.repeats == Repeats.REDRAW) + ["Extra"] * (rules.extra != Extra.NONE)
    headings += ["Score", "Place"]
    cells = len(rules.cards_per_stop) + len(headings)
    return {
        "rules": rules,
        "most_cards": max(*rules.cards_per_stop, rules.extra_cards),
        "last_headings": headings,
        "columns": 3 + cells,
        "empty_cells": range(cells - 1),
        "players": _players(job, blank=min(job.rally.max_hands, _BLANK_HANDS)),
    }


def dealer_sheet(job: Job) -> dict[str, object]:
    """Where every card is drawn at the finish, they are written down and scored on one sheet."""
    return _in_boxes(job) if job.rally.stamped else {}


def _in_boxes(job: Job) -> dict[str, object]:
    rules = job.rally.game_rules
    return {"rules": rules, "hands": whole_hand(rules), "players": _players(job, blank=1)}


def _players(job: Job, blank: int) -> list[tuple[Line, range]]:
    return [(line, range(1, (line.hands or blank) + 1)) for line in job.lines + [Line()] * job.spare_rows]


def tie_break_sheet(job: Job) -> dict[str, object]:
    """Names who is due, unless a missing card could still change that."""
    rally, rules = job.rally, job.rally.game_rules
    if rules.ties == Ties.SPLIT:
        return {}
    each = len(rules.tie_break_spots)
    most = 1 if rules.ties == Ties.HIGH_CARD else rally.max_hands
    result = standings_of(rally).result
    rows: list[tuple[object, ...]] = []
    for entry, due in [] if result.missing else result.to_draw:
        hands = [Boxes(hand.number, [written(cell) for cell in hand.cells], True) for hand in due.hands]
        rows.append((Line(entry.code, entry.name, len(hands)), hands, due))
    named = bool(rows)
    rows += [(Line(), hand_boxes(0, most, each, {}), None)] * job.spare_rows
    return {"rules": rules, "each": each, "rows": rows, "named": named, "few": fit_half_a_line(most, each)}


def results(job: Job) -> dict[str, object]:
    rally = job.rally
    standings = standings_of(rally)
    if not any(hand.cards for row in standings.rows for hand in row.standing.hands):
        return {}
    return {
        "rows": [
            (row, show_awards(row.awards, rally.currency, rally.words.locale)) for row in standings.rows
        ],
        "printed_at": timezone.now(),
        "not_final": "" if rally.published else _why_not_final(rally, standings),
    }


def _why_not_final(rally: Rally, standings: Standings) -> str:
    result = standings.result
    if result.missing:
        return f"{words.cards} are still to come"
    if rally.draws.filter(state=State.HELD).exists():
        return f"some {words.cards} are being checked"
    if result.to_draw:
        return f"a tie-break is still to be {words.drawn}"
    if result.lots:
        return "a prize is still to be drawn by lot"
    return (
        "the judges have yet to give an award" if result.to_judge else "the organizer has yet to publish them"
    )

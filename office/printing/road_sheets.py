"""What goes out on the road: check sheets, passes, posters and the route."""

from collections import defaultdict

from office.printing.boxes import fit_half_a_line, hand_boxes
from office.printing.job import Job, Line
from rally.models import Checkpoint, Role
from rally.route.course import Course
from rally.route.maps import map_context
from rally.web.rulebook import rulebook


def check_sheets(job: Job) -> dict[str, object]:
    """A stop without a monitor gets one only when it is asked for by number."""
    stops = [one for one in job.checkpoints if job.checkpoint or not one.unmanned]
    return {"check_sheets": [_check_sheet(job, one) for one in stops]} if stops else {}


def _check_sheet(job: Job, checkpoint: Checkpoint) -> dict[str, object]:
    rally = job.rally
    each = rally.cards_per_stop[checkpoint.number - 1]
    drawn: defaultdict[str, dict[tuple[int, int], str]] = defaultdict(dict)
    if job.with_cards:
        slots = rally.slots.filter(round=0, stop=checkpoint.number, draw__drawn_at=checkpoint.number)
        for code, hand, position, card in slots.values_list("player__code", "hand", "position", "draw__card"):
            drawn[code][hand, position] = card
    lines = job.lines + [Line()] * job.spare_rows
    rows = [(line, hand_boxes(line.hands, rally.max_hands, each, drawn[line.code])) for line in lines]
    return {
        "checkpoint": checkpoint,
        "each": each,
        "rows": rows,
        "few": fit_half_a_line(rally.max_hands, each),
    }


def passes(job: Job) -> dict[str, object]:
    """A pass that an account opened for itself is printed only when it is asked for."""
    issued = [
        one
        for one in job.rally.passes.filter(revoked=False)
        if (one.pk == job.holder if job.holder else one.holder_id is None)
        and job.checkpoint in (None, one.checkpoint)
    ]
    stops = {one.number: one for one in job.checkpoints}
    issued.sort(key=lambda one: (one.role != Role.MONITOR, one.checkpoint or 0))
    return {"passes": [(one, stops.get(one.checkpoint or 0)) for one in issued]} if issued else {}


def stop_posters(job: Job) -> dict[str, object]:
    unmanned = [one for one in job.checkpoints if one.unmanned]
    return {"unmanned": unmanned} if unmanned else {}


def route(job: Job) -> dict[str, object]:
    return {**map_context(Course(job.rally)), **rulebook(job.rally)}

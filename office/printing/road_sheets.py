"""What goes out on the road: check sheets, passes, posters and the route."""

from collections import defaultdict

from checkpoints.models import STAMP_POSITION
from checkpoints.stops import positions_at
from office.printing.boxes import fit_half_a_line, hand_boxes
from office.printing.job import Job, Line
from rally.models import Checkpoint, Role
from rally.posters import still_to_print
from rally.route.course import Course
from rally.route.maps import map_context
from rally.sites import post_of, title_of
from rally.web.rulebook import rulebook


def check_sheets(job: Job) -> dict[str, object]:
    """A place with a poster gets one only when its checkpoint is asked for by number."""
    rally, last = job.rally, len(job.rally.cards_per_stop)
    sites = [site for site in job.sites if (site.staffed if job.checkpoint else site.has_monitor)]
    sheets = [_check_sheet(job, site.checkpoint, str(site)) for site in sites]
    if rally.finish_is_checkpoint and not rally.stamped and job.checkpoint in (None, last):
        finish = rally.checkpoints.get(number=last)
        sheets.append(_check_sheet(job, finish, title_of(finish)) | {"at_the_finish": True})
    return {"check_sheets": sheets} if sheets else {}


def _check_sheet(job: Job, checkpoint: Checkpoint, heading: str) -> dict[str, object]:
    rally, number = job.rally, checkpoint.number
    each = len(positions_at(rally, number))
    drawn: defaultdict[str, dict[tuple[int, int], str]] = defaultdict(dict)
    if job.with_cards:
        drawn_at = [number] if number in rally.road_stops else [number, 0]
        slots = rally.slots.filter(round=0, stop=number, draw__drawn_at__in=drawn_at)
        for code, hand, position, card in slots.values_list("player__code", "hand", "position", "draw__card"):
            if not rally.stamped:
                drawn[code][hand, position] = card
            elif position == STAMP_POSITION:
                drawn[code][hand, 1] = "X"
    lines = job.lines + [Line()] * job.spare_rows
    rows = [(line, hand_boxes(line.hands, rally.max_hands, each, drawn[line.code])) for line in lines]
    return {
        "checkpoint": checkpoint,
        "heading": heading,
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
    issued.sort(key=lambda one: (one.role != Role.MONITOR, one.checkpoint or 0))
    posted = [(one, post_of(one, job.sites)) for one in issued]
    needed = [(one, site) for one, site in posted if not one.checkpoint or (site and site.staffed)]
    return {"passes": needed} if needed else {}


def stop_posters(job: Job) -> dict[str, object]:
    if not (unmanned := [site for site in job.sites if site.has_poster]):
        return {}
    tokens = " ".join(site.place.poster_token for site in unmanned)
    return {"unmanned": unmanned, "tokens": tokens, "due": still_to_print(job.rally, unmanned)}


def route(job: Job) -> dict[str, object]:
    return {**map_context(Course(job.rally)), **rulebook(job.rally)}

"""The rally's home: the stage, the next step, and whatever needs attention."""

from django.http import HttpRequest, HttpResponse

from checkpoints.progress import stranded_phones
from checkpoints.standings import standings_of
from finish.checklist import checklist, unstaffed
from finish.next_step import next_step
from finish.readiness import readiness
from rally.actors import Actor
from rally.changes import Refused
from rally.models import Rally, Stage
from rally.prizes import plan_prizes
from rally.stages import move_to
from rally.web.addresses import phone_address
from rally.web.pages import button, live_page
from rally.words import words


def home(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    standings = standings_of(rally)
    still_open = readiness(rally, standings)
    stages = list(Stage)
    reached = stages.index(Stage(rally.stage))
    plan, setting_up = plan_prizes(rally), rally.stage == Stage.SIGN_IN
    tasks = checklist(rally, plan, still_open.checkpoints) if setting_up else []
    context = {
        "stages": stages,
        "reached": reached,
        "earlier_stage": stages[reached - 1] if reached else None,
        "step": next_step(rally, standings),
        "open": still_open,
        "states": still_open.checkpoints,
        "tasks": tasks,
        "to_do": [task for task in tasks if not task.done],
        "unstaffed": None if setting_up or rally.tie_break_open else unstaffed(rally, still_open.checkpoints),
        "stranded": stranded_phones(still_open.checkpoints, phone_address(request)),
        "overpaid": still_open.money.overpaid,
        "unsent": rally.letters.in_trouble().count(),
        "expected": rally.cars.expected().count(),
        "plan": plan,
    }
    return live_page(request, "finish/home/home.html", context, every=3)


@button
def change_stage(request: HttpRequest, rally: Rally, by: Actor) -> str:
    stage = request.POST.get("stage")
    if stage not in (Stage.SIGN_IN, Stage.ROAD, Stage.FINISH):
        raise Refused("There is no such stage to go to.")
    if request.POST.get("was") not in (rally.stage, None) and stage != rally.stage:
        raise Refused("The rally has moved on since that page was shown. Look again.")
    move_to(rally, Stage(stage), by=by)
    if stage == Stage.ROAD and (waiting := rally.cars.here().filter(has_left=False)):
        numbers = ", ".join(str(car.number) for car in waiting[:20])
        return f"The rally is on the {words.road}. Not cleared to start yet: {words.car} {numbers}."
    return ""

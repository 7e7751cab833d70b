from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from rally.actors import Actor
from rally.changes import Refused
from rally.fees import accounts
from rally.models import Rally
from rally.roster import importing
from rally.roster.differences import plan_import
from rally.roster.forms import LayoutForm
from rally.roster.layout import find_table
from rally.roster.listing import Roster
from rally.roster.plan import Kind, Ticks
from rally.roster.reading import read_roster
from rally.web.table_choices import ACCEPTED, TableChoices, keys_in
from scoring.errors import BadInput
from scoring.spreadsheet import MAX_BYTES

_SHOWN = 200  # differences of each kind


@never_cache
def import_roster(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    """Every post brings the file. It is previewed, and with `confirm` imported."""
    context: dict[str, object] = {"max_bytes": MAX_BYTES, "accepted": ACCEPTED}
    if request.method == "POST":
        sent = request.POST
        try:
            if "file" not in request.FILES:
                raise BadInput("Choose the file first.")
            data = request.FILES.getlist("file")[0].read(MAX_BYTES + 1)
            context["choices"] = choices = TableChoices(data, sent, find_table)
            context["form"] = form = LayoutForm(choices.table, sent)
            context["error"] = choices.refusal
            roster = read_roster(
                choices.table,
                form.layout(),
                max_hands=rally.max_hands,
                currency=rally.currency,
                leave_out=choices.leave_out,
            )
            if "confirm" in sent and not choices.refusal:
                context |= _import(rally, roster, choices, sent, by)
            else:
                context |= _preview(rally, roster, choices, sent)
        except BadInput as error:
            context["error"] = str(error)
    return render(request, "rally/roster/import.html", context)


def _ticks(sent: QueryDict) -> Ticks:
    return Ticks(keys_in(sent, "shown"), keys_in(sent, "tick"), keys_in(sent, "apart"))


def _preview(rally: Rally, roster: Roster, choices: TableChoices, sent: QueryDict) -> dict[str, object]:
    plan = plan_import(rally, roster, _ticks(sent))
    groups = []
    for kind in Kind:
        # Those that wait for a tick come first. The rest are made even with no room to show them.
        if found := sorted(plan.of_kind(kind), key=lambda one: not one.why_not):
            groups.append((kind, found[:_SHOWN], len(found[_SHOWN:])))
    return {
        "plan": plan,
        "groups": groups,
        "shown": " ".join(one.key for _, shown, _ in groups for one in shown),
        "account": choices.shown(plan),
    }


def _import(
    rally: Rally, roster: Roster, choices: TableChoices, sent: QueryDict, by: Actor
) -> dict[str, object]:
    try:
        plan = importing.import_roster(rally, roster, by=by, ticks=_ticks(sent), seen=sent.get("seen", ""))
    except Refused as refusal:  # as when the desk has given out a number since the preview
        return _preview(rally, roster, choices, sent) | {"error": str(refusal)}
    if not plan.ticked:
        return _preview(rally, roster, choices, sent)
    return {"imported": plan, "owing": sum(bool(one.paid and one.due) for one in accounts(rally).values())}

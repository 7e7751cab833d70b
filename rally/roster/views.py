from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from rally.actors import Actor
from rally.models import Rally
from rally.roster import importing
from rally.roster.forms import LayoutForm
from rally.roster.layout import find_table
from rally.roster.listing import Roster
from rally.roster.matching import plan_import
from rally.roster.reading import read_roster
from scoring.errors import BadInput
from scoring.spreadsheet import MAX_BYTES


@never_cache
def import_roster(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    """Every post brings the file. It is previewed, and with `confirm` imported."""
    context: dict[str, object] = {"max_bytes": MAX_BYTES}
    if request.method == "POST":
        try:
            if "file" not in request.FILES:
                raise BadInput("Choose the file first.")
            table = find_table(request.FILES.getlist("file")[0].read(MAX_BYTES + 1))
            context["form"] = form = LayoutForm(table, request.POST)
            roster = read_roster(table, form.layout(), max_hands=rally.max_hands)
            context |= _import(rally, roster, by) if "confirm" in request.POST else _preview(rally, roster)
        except BadInput as error:
            context["error"] = str(error)
    return render(request, "rally/roster/import.html", context)


def _preview(rally: Rally, roster: Roster) -> dict[str, object]:
    return {"plan": plan_import(rally, roster)}


def _import(rally: Rally, roster: Roster, by: Actor) -> dict[str, object]:
    try:
        return {"imported": importing.import_roster(rally, roster, by=by)}
    except BadInput as refusal:  # as when the desk has given out a number since the preview
        return _preview(rally, roster) | {"error": str(refusal)}

"""The standings: the organizer's live leaderboard, and the results that anyone may read."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from checkpoints.models import State
from checkpoints.progress import checkpoint_states
from checkpoints.standings import Row, standings_of
from finish.exports import CSV, csv_for_excel, rules_json
from finish.ticket_news import waiting_pace
from rally.actors import Actor
from rally.models import Rally, Stage
from rally.web.page_cache import same_for_everyone
from rally.web.pages import download, live_page, page_of, search_words
from rally.web.public_names import public_name
from rally.web.search import matcher
from scoring.sheet_writer import sheet_rows

_CARS_SHOWN = 8


def leaderboard(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    matches = matcher(search_words(request))
    rows = [row for row in standings_of(rally).rows if matches(row.player.code, row.player.name)]
    page = page_of(request, rows)
    shown = rally.draws.filter(code__in=[row.player.code for row in page], state=State.COUNTED)
    out = rally.cars.still_out()
    context = {
        "page": page,
        "own_hands": set(shown.filter(own_hand=True).values_list("code", flat=True)),
        "held": rally.draws.filter(state=State.HELD).count(),
        "states": checkpoint_states(rally),
        "under_way": rally.stage != Stage.SIGN_IN or rally.cars.filter(has_left=True).exists(),
        "cars_out": out.count(),
        "first_cars_out": out.prefetch_related("people")[:_CARS_SHOWN],
    }
    return live_page(request, "finish/leaderboard/leaderboard.html", context, every=0.5)


@same_for_everyone
def results(request: HttpRequest, rally: Rally) -> HttpResponse:
    rows: list[Row] = []
    if visible := rally.published or rally.public_leaderboard:
        matches = matcher(search_words(request))
        everyone = standings_of(rally).rows
        rows = [row for row in everyone if matches(row.player.code, public_name(row.player.name, rally))]
    context = {"visible": visible, "page": page_of(request, rows)}
    every = 3 if visible and not rally.published else waiting_pace(rally)
    return live_page(request, "finish/leaderboard/results.html", context, every=every)


def results_sheet(request: HttpRequest, rally: Rally) -> HttpResponseBase:
    _check_published(rally)
    standings = standings_of(rally)
    entries = [replace(entry, name=public_name(entry.name, rally)) for entry in standings.entries]
    sheet = sheet_rows(entries, standings.result.rules)
    return download(csv_for_excel(sheet), "check-sheet.csv", CSV)


def results_rules(request: HttpRequest, rally: Rally) -> HttpResponseBase:
    _check_published(rally)
    return download(rules_json(rally).encode(), "rules.json", "application/json; charset=utf-8")


def _check_published(rally: Rally) -> None:
    if not rally.published:
        raise PermissionDenied("The result hasn’t been published yet.")

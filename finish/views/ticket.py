"""A player's ticket, by its link or its short code."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from checkpoints.models import State
from checkpoints.standings import standings_of
from finish.announcements import corrected_away
from finish.ticket_news import ticket_news, ticket_pace
from finish.wallet import codes_in_wallet, keep_in_wallet
from rally.fees import account_of
from rally.models import LogEntry, Rally
from rally.models.plain_sql import rally_at
from rally.statement import Statement, lines_of
from rally.web.pages import go_back, is_poll, live_page
from rally.web.throttle import Throttle, client_address
from rally.web.ticket_links import code_from_short_code, code_from_token, split_short_code, ticket_path
from scoring.codes import car_number
from scoring.errors import BadInput

_GUESSES = 10  # at one car's tickets, from one address


def ticket(request: HttpRequest, rally: Rally, token: str) -> HttpResponse:
    if not (code := code_from_token(rally, token)):
        raise Http404
    news, row = ticket_news(rally, code), None
    if is_poll(request) and request.GET.get("news") == news:
        return HttpResponse(status=204)
    # Read after the mark, or the page could be older than the mark that its polls send back.
    rally = rally_at(rally.slug) or rally
    context: dict[str, object] = {"rally": rally, "code": code, "news": news}
    if player := rally.players.filter(code=code).select_related("car").first():
        player.car.rally = rally
        row = standings_of(rally).by_code.get(code)
        context |= {
            "player": player,
            "row": row,
            "announced": rally.published and corrected_away(player, row.awards if row else []),
            "account": account_of(player.car),
            "items": Statement(lines_of(player.car)).items,
            "being_corrected": not rally.published
            and rally.tie_break_open
            and rally.log.filter(kind=LogEntry.Kind.PUBLISHED).exists(),
            "draws": rally.draws.filter(code=code, state=State.COUNTED),
        }
    response = live_page(request, "finish/ticket/ticket.html", context, every=ticket_pace(rally, row))
    keep_in_wallet(request, response, rally, code)
    return response


def find_ticket(request: HttpRequest, rally: Rally) -> HttpResponse:
    typed, problem = request.POST.get("code", "")[:40], ""
    if request.method == "POST":
        try:
            code = _read_short_code(request, rally, typed)
        except BadInput as error:
            problem = str(error)
        else:
            response = go_back(request, ticket_path(rally, code))
            keep_in_wallet(request, response, rally, code)
            return response
    context = {"typed": typed, "problem": problem, "wallet": codes_in_wallet(request, rally)}
    return render(
        request, "finish/ticket/find_ticket.html", {**context, "then": request.POST.get("next", "")}
    )


def _read_short_code(request: HttpRequest, rally: Rally, typed: str) -> str:
    claimed, _ = split_short_code(typed)
    guesses = Throttle(
        f"ticket {rally.pk} {client_address(request)} {claimed and car_number(claimed)}", _GUESSES
    )
    if guesses.reached():
        raise BadInput(
            "That was too many tries for this car. Wait ten minutes, or scan the ticket’s QR code."
        )
    if code := code_from_short_code(rally, typed):
        return code
    guesses.count()
    raise BadInput(
        "No ticket has that code. Type all of it, such as 7A-K3M9QX, or ask the organizer to show it."
    )

"""A player's ticket, by its link or its short code."""

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from checkpoints.models import SlotKey, State
from checkpoints.standings import Row, standings_of
from finish.announcements import corrected_away
from finish.companions import code_to_show, players_aboard
from finish.next_stop import way_of
from finish.ticket_news import News, has_an_outcome, only_cards_since, ticket_news, ticket_pace
from finish.wallet import codes_in_wallet, keep_in_wallet
from rally.fees import account_of
from rally.models import LogEntry, Rally
from rally.models.plain_sql import news_at
from rally.statement import Statement, lines_of
from rally.web.guards import in_rally
from rally.web.pages import go_back, is_poll, live_page, nothing_new
from rally.web.throttle import Throttle, client_address
from rally.web.ticket_links import code_from_short_code, code_from_token, split_short_code, ticket_path
from rally.words import words
from scoring.codes import car_number, parse_code
from scoring.errors import BadInput

_SHOWN = ("rally", "card", "source", "drawn_at", *SlotKey._fields)  # of a draw
_GUESSES = 10  # at one car's tickets, from one address


def ticket(request: HttpRequest, slug: str, token: str) -> HttpResponseBase:
    """Nearly every request in a large rally is a ticket's poll, and one small query answers most of them."""
    code = parse_code(token.partition("-")[0])
    # Before the rest is read, or the page could be older than the news that its polls send back.
    glance, latest_entry = news_at(slug, car_number(code) if code else 0)
    if glance and is_poll(request) and code_from_token(glance, token):
        on_the_road = not has_an_outcome(glance)
        if nothing_new(request, glance.version) or (
            on_the_road and News.shown(request) == News(latest_entry)
        ):
            return HttpResponse(status=204)
    return in_rally(_ticket, request, slug, token=token, latest_entry=latest_entry)


def _ticket(request: HttpRequest, rally: Rally, token: str, latest_entry: str) -> HttpResponse:
    if not (holder := code_from_token(rally, token)):
        raise Http404
    wanted = request.GET.get("of")
    code = code_to_show(standings_of(rally), holder, wanted) if wanted else holder
    news, shown = ticket_news(rally, code, latest_entry), News.shown(request)
    if is_poll(request) and shown == news:
        return HttpResponse(status=204)
    row = standings_of(rally).by_code.get(code)
    # The page keeps the parts that it has and that still hold. Everyone asks for the result at once.
    keep_hands = bool(row) and is_poll(request) and shown.own == news.own
    keep_account = keep_hands or (bool(row) and is_poll(request) and only_cards_since(shown, rally, code))
    context: dict[str, object] = {
        "code": code,
        "holder": holder,
        "news": str(news),
        "row": row,
        "aboard": players_aboard(standings_of(rally), row.player.car) if row else [],
        "wins": [award for award in row.awards if rally.published or award.outright] if row else [],
        "keep_hands": keep_hands,
        "keep_account": keep_account,
    }
    if not keep_hands:
        context["draws"] = rally.draws.filter(code=code, state=State.COUNTED).only(*_SHOWN)
    if row and not (has_an_outcome(rally) or row.player.back_at or row.player.not_coming_back):
        context["way"] = way_of(rally, row)
    if row and keep_account:
        context |= {"player": row.player, "back": row.player.back_at}
        context |= _corrections(rally, row.player.pk, row)
    elif player := rally.players.filter(code=code).select_related("car").first():
        player.car.rally = rally
        context |= _corrections(rally, player.pk, row) | {
            "player": player,
            "back": player.car.back_at,
            "account": account_of(player.car),
            "items": Statement(lines_of(player.car)).items,
        }
    context["still_out"] = not context.get("back") and _needs_the_finish(rally, row)
    response = live_page(request, "finish/ticket/ticket.html", context, every=ticket_pace(rally, row))
    keep_in_wallet(request, response, rally, holder)
    return response


def _needs_the_finish(rally: Rally, row: Row | None) -> bool:
    """Whether there is anything to say to someone who isn't back."""
    if row is None:
        return not has_an_outcome(rally)
    return not rally.published and bool(
        rally.finish_address or rally.organizer_phone or row.standing.lacks_cards
    )


def _corrections(rally: Rally, player: int, row: Row | None) -> dict[str, object]:
    if rally.published:
        return {"announced": corrected_away(player, row.awards if row else [])}
    was_published = rally.log.filter(kind=LogEntry.Kind.PUBLISHED)
    return {"being_corrected": rally.tie_break_open and was_published.exists()}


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
            f"That was too many tries for this {words.car}. Wait ten minutes, or scan the ticket’s QR code."
        )
    if code := code_from_short_code(rally, typed):
        return code
    guesses.count()
    raise BadInput(
        "No ticket has that code. Type all of it, such as 7A-K3M9QX, or ask the organizer to show it."
    )

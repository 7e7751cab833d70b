"""The finish desk: ticking cars as they come back, and the cards that they draw there."""

from collections import Counter
from collections.abc import Callable

from django.db.models import prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from checkpoints import tokens
from checkpoints.dealing import deal_at_finish
from checkpoints.entries import shut_out
from checkpoints.progress import checkpoint_states
from checkpoints.standings import Standings, standings_of
from finish import extra_cards, returns
from finish.forms import ExtraCardForm
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.fees import account_of
from rally.models import Car, ExtraCard, Rally
from rally.statement import Statement, lines_of
from rally.web.pages import (
    button,
    edit_page,
    form_page,
    live_page,
    page_of,
    posted,
    search_words,
    showing_refusal,
)
from rally.web.search import find_cars, number_meant
from rally.words import words
from scoring.rules import EXTRA


def finish_desk(request: HttpRequest, rally: Rally, by: Actor) -> HttpResponse:
    standings = standings_of(rally)
    owing = {
        row.player.car for row in standings.rows if any(not k.round for k in row.due_at_the_finish(rally))
    }
    cars, out = list(rally.cars.here()), set(rally.cars.still_out().numbers())
    lists = {
        "out": [car for car in cars if car.number in out],
        "short": sorted((car for car in cars if car.number in owing), key=lambda car: not car.back_at),
        "back": [car for car in cars if car.number not in out],
    }
    showing = request.GET.get("show", "out")
    sought = search_words(request)
    page = page_of(
        request, find_cars(rally, rally.cars.all(), sought) if sought else lists.get(showing, cars)
    )
    still_open = {state.checkpoint.number for state in checkpoint_states(rally) if not state.closed}
    prefetch_related_objects(list(page), "people")
    context: dict[str, object] = {
        "lists": lists,
        "showing": "" if sought else showing,
        "page": page,
        "owing": owing,
        "still_open": still_open,
    }
    wanted = number_meant(rally, request.GET.get("car") or request.GET.get("q", ""))
    if car := next((car for car in cars if car.number == wanted), None):
        context |= _at_the_desk(car, standings, still_open)
    return live_page(request, "finish/desk/desk.html", context, every=3)


def _at_the_desk(car: Car, standings: Standings, still_open: set[int]) -> dict[str, object]:
    rally = car.rally
    aboard = {player.code: player for player in car.players.all()}
    rows = [standings.by_code[code] for code in aboard if code in standings.by_code]
    bought = Counter(ExtraCard.objects.filter(player__car=car).values_list("player__code", "hand"))
    players, closed = [], shut_out(rally, car)
    for row in rows:
        due = [key for key in row.due_at_the_finish(rally) if not key.round]
        selling = extra_cards.on_sale(rally) and not (closed or row.standing.entry.out)
        hands = [
            {
                "hand": hand,
                "contested": contested,
                "bought": sold,
                "may_buy": selling and sold < rally.extra_cards and extra_cards.may_buy(rally, hand),
                "may_cancel": (EXTRA, sold) in hand.owed,
            }
            for hand, contested in row.hands
            for sold in [bought[row.player.code, hand.number]]
        ]
        stamped = row.standing.hands if rally.stamped else []
        tallies = [tokens.Tally(aboard[row.player.code], hand.number) for hand in stamped]
        waited_for = {stop for _, stop in row.unstamped} if rally.stamped else {key.stop for key in due}
        players.append(
            {
                "row": row,
                "hands": hands,
                "due": due,
                "maybe_on_a_phone": sorted(still_open.intersection(waited_for)),
                "tallies": tallies,
                "counted": any(tally.counted for tally in tallies),
            }
        )
    return {
        "car": car,
        "players": players,
        "account": account_of(car),
        "statement": Statement(lines_of(car)),
        "shut_out": closed,
        "uncounted": any(row.unstamped for row in rows) and not any(row.stamps for row in rows),
    }


@button
def count_tokens(request: HttpRequest, rally: Rally, by: Actor, code: str, hand: int) -> None:
    if (count := _number(request, "tokens")) is None:
        raise Refused("Say how many there are.")
    player = get_object_or_404(rally.players, code=code)
    with changing(rally):
        if count:  # whoever hands something in is back
            returns.mark_back(player.car, by=by)
        tokens.count_tokens(player, hand, count, by=by)


@button
def count_stamp(request: HttpRequest, rally: Rally, by: Actor, code: str, hand: int) -> None:
    shown, undone = _number(request, "shown"), _number(request, "undo")
    player = get_object_or_404(rally.players, code=code)
    tokens.count_stamp(player, hand, shown or undone or 0, bool(shown), by=by)


@button
def count_full_sets(request: HttpRequest, rally: Rally, by: Actor, number: int) -> str:
    car = get_object_or_404(rally.cars, number=number)
    with changing(rally):
        returns.mark_back(car, by=by)
        tokens.count_full_sets(car, by=by)
    return f"{car} is counted, and can go to the dealer."


def _number(request: HttpRequest, name: str) -> int | None:
    sent = request.POST.get(name, "")
    return int(sent) if sent.isdecimal() and len(sent) < 4 else None


_RETURNS: dict[str, Callable[..., None]] = {
    "back": returns.mark_back,
    "not_coming_back": returns.mark_not_coming_back,
    "out": returns.mark_still_out,
    "late": lambda car, by: returns.set_late(car, True, by=by),
    "in_time": lambda car, by: returns.set_late(car, False, by=by),
}


@button
def mark_car(request: HttpRequest, rally: Rally, by: Actor, number: int) -> None:
    if not (mark := _RETURNS.get(request.POST.get("news", ""))):
        raise Refused(f"Say whether the {words.car} is back.")
    mark(get_object_or_404(rally.cars, number=number), by=by)


@button
def mark_absent(request: HttpRequest, rally: Rally, by: Actor, code: str) -> None:
    returns.set_absent(get_object_or_404(rally.players, code=code), "here" not in request.POST, by=by)


@button
def wait_for_cards(request: HttpRequest, rally: Rally, by: Actor, code: str) -> None:
    returns.wait_for_cards(get_object_or_404(rally.players, code=code), by=by)


@button
def deal_missing(request: HttpRequest, rally: Rally, by: Actor, code: str) -> str:
    dealt = deal_at_finish(rally, by=by, code=code)
    return f"The computer {words.dealt} {words.counted(dealt, 'card')} to {code}." if dealt else ""


@edit_page
def sell_extra_card(request: HttpRequest, rally: Rally, by: Actor, code: str, hand: int) -> HttpResponse:
    player = get_object_or_404(rally.players, code=code)
    row = standings_of(rally).by_code.get(code)
    if row is None or not 1 <= hand <= len(row.standing.hands):
        raise Http404
    number = player.extra_cards.filter(hand=hand).count() + 1
    form = ExtraCardForm(rally, row.standing.hands[hand - 1], posted(request), initial={"number": number})
    back = f"{reverse('finish_desk', args=[rally.slug])}?car={player.car.number}"
    if form.is_valid():
        data = form.cleaned_data
        with showing_refusal(form):
            extra_cards.sell_extra_card(
                player,
                hand,
                swapped=data.get("swapped"),
                pays=data.get("method", ""),
                by=by,
                number=data["number"],
            )
            return redirect(back)
    intro = (
        f"For hand {hand}. It costs {words.money(rally.extra_card_fee, rally.currency)}, "
        f"and is {words.drawn} next."
    )
    return form_page(
        request, form, f"An extra card for {player}", f"Sell the {words.card}", intro=intro, back=back
    )


@button
def cancel_extra_card(request: HttpRequest, rally: Rally, by: Actor, code: str, hand: int) -> str:
    extra_cards.cancel_extra_card(
        get_object_or_404(rally.players, code=code), hand, by=by, number=_number(request, "number")
    )
    return f"The extra card is cancelled. If it was paid for, refund it on the {words.car}’s page."

"""What every template can use: money, playing cards, QR codes and buttons."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import Any

import segno
from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import get_text_list

from rally.models import Rally
from rally.prizes import describe_prize
from rally.web.addresses import is_loopback, phone_address
from rally.web.public_names import public_name
from rally.web.ticket_links import short_code as make_short_code
from rally.web.ticket_links import ticket_path as make_ticket_path
from rally.words import words
from scoring.cards import STORED, Card
from scoring.codes import car_number
from scoring.faces import DICE, STAMPS
from scoring.hands import Cell, Gap, Played
from scoring.prizes import Award
from scoring.report import show_awards
from scoring.result import stop_name
from scoring.rules import MAX_CARDS_AT_A_STOP, Prize, ordinal

_ANY_FACE = DICE.stored | STAMPS.stored | STORED  # a held card may be from before a change of rules

register = template.Library()
register.filter("car_number", car_number)
register.filter("ordinal", ordinal)
register.filter("stop_name", stop_name)
register.filter("public_name", public_name)


@register.filter
def money(amount: int, rally: Rally) -> str:
    return rally.words.money(amount, rally.currency)


@register.filter
def worth(prize: Prize, rally: Rally) -> str:
    return describe_prize(prize, rally.currency)


@register.filter
def worth_won(award: Award, rally: Rally) -> str:
    return show_awards([award], rally.currency, rally.words.locale)


@register.filter
def one_and_another(things: Iterable[object]) -> str:
    return str(get_text_list([str(thing) for thing in things], "and"))


@register.filter
def call_link(number: str) -> SafeString:
    return format_html('<a href="tel:{}">{}</a>', re.sub(r"[^0-9+]", "", number), number)


@register.filter
def short_code(code: str, rally: Rally) -> str:
    return make_short_code(rally, code)


@register.filter
def ticket_path(code: str, rally: Rally) -> str:
    return make_ticket_path(rally, code)


@register.filter
def card(cell: Cell | str) -> SafeString:
    """The face of a card, a die or a stamp. Text is read as this rally's game stores it."""
    if isinstance(cell, str):
        cell = words.faces.stored.get(cell) or _ANY_FACE.get(cell) or Gap(cell or "-")
    return _face(cell, words.faces.key)


@cache
def _face(cell: Cell, faces: str) -> SafeString:
    """It is drawn by cards.css, and `card.js` makes the same markup."""
    if isinstance(cell, Card):
        face = '<span class="pc pc-{}" data-rank="{}" role="img" aria-label="{}"><b>{}</b></span>'
        sign = str(cell).removesuffix(cell.suit)
        return format_html(face, cell.suit or "plain", sign, cell.name, sign)
    label, sign = (f"still to {words.draw}", "") if cell is Gap.TO_DRAW else (f"not {words.drawn}", "–")
    gap = '<span class="pc pc-empty among-{}" role="img" aria-label="{}"><b>{}</b></span>'
    return format_html(gap, faces, label, sign)


@register.filter
def cards(cells: Iterable[Cell | str]) -> SafeString:
    return format_html('<span class="pcs">{}</span>', _faces(cells))


def _faces(cells: Iterable[Cell | str]) -> SafeString:
    return mark_safe("".join(map(card, cells)))


@register.filter
def laid_out(hand: Played, rally: Rally) -> SafeString:
    """A hand too long to take in at a glance is grouped by checkpoint."""
    if len(hand.cells) <= MAX_CARDS_AT_A_STOP or max(rally.cards_per_stop) == 1:
        return cards(hand.cells)
    cells = iter(hand.cells)
    groups = [*(list(islice(cells, size)) for size in rally.cards_per_stop), list(cells)]
    inner = format_html_join("", "{}", ((cards(group),) for group in groups if group))
    return format_html('<span class="pcs pcs-groups">{}</span>', inner)


@register.filter
def arranged(hand: Played, rally: Rally) -> SafeString:
    """The cards that play, in order and marked; then the gaps, and the cards that don't."""
    if not (hand.game.best_cards and hand.cards):
        return laid_out(hand, rally)
    best = hand.game.best_cards(hand.cards)
    rest = sorted((Counter(hand.cards) - Counter(best)).elements(), key=lambda one: -one.height)
    gaps = [cell for cell in hand.cells if isinstance(cell, Gap)]
    if len(best) < hand.game.hand_size:
        return cards([*best, *gaps])
    return format_html(
        '<span class="pcs"><span class="pcs pcs-best" role="group" aria-label="best five">{}</span>{}</span>',
        _faces(best),
        format_html('<span class="pcs pcs-spare">{}</span>', _faces([*rest, *gaps])) if rest or gaps else "",
    )


@register.simple_tag(takes_context=True)
def phone_url(context: template.Context, path: str = "") -> str:
    if "phone_address" not in context.render_context.dicts[0]:  # listing the adapters once is enough
        context.render_context.dicts[0]["phone_address"] = phone_address(context["request"])
    return f"{context.render_context.dicts[0]['phone_address']}{path}"


@register.simple_tag(takes_context=True)
def qr(context: template.Context, path: str, label: str) -> SafeString:
    """A QR code for a path on this server. Its page must also show `{% qr_warning %}`."""
    return qr_of(phone_url(context, path), label)


@register.simple_tag
def qr_of(url: str, label: str) -> SafeString:
    # Trying all eight masks takes most of segno's time, and any of them scans.
    svg = segno.make(url, error="m", mask=2, micro=False).svg_inline(omitsize=True, light="#fff", border=3)
    figure = '<span class="qr" role="img" aria-label="{}" data-url="{}">{}</span>'
    return format_html(figure, label, url, mark_safe(svg))


@register.inclusion_tag("_qr_warning.html", takes_context=True)
def qr_warning(context: template.Context) -> dict[str, object]:
    address = phone_url(context)
    return {"address": address, "unreachable": is_loopback(address)}


@register.simple_tag(takes_context=True)
def here(context: template.Context) -> str:
    """This page's own address, also from inside its poll."""
    request: HttpRequest = context["request"]
    query = request.GET.copy()
    query.pop("seen", None)
    return f"{request.path}?{query.urlencode()}" if query else request.path


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, name: str) -> SafeString:
    """A link to one of the rally's pages, marked when it is this one."""
    path = reverse(name, args=[context["rally"].slug])
    current = mark_safe(' aria-current="page"') if context["request"].path == path else ""
    return format_html('<a href="{}"{}>{}</a>', path, current, label)


@register.inclusion_tag("_button.html", takes_context=True)
def button(
    context: template.Context, label: str, name: str, *args: object, **fields: Any
) -> dict[str, object]:
    """Posts `fields` to one of the rally's views. `look` is a Bootstrap colour, `about` is read aloud."""
    return {
        "label": label,
        "action": reverse(name, args=[context["rally"].slug, *args]),
        "look": fields.pop("look", "outline-primary"),
        "about": fields.pop("about", ""),
        "fields": {"next": here(context), **fields},
    }

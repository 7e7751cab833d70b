"""The rally's colour, its sponsors and the club's own rules, for any page."""

from django import template

from rally.flyer.colours import USUAL, shades
from rally.flyer.showing import lines, look_of
from rally.models import Flyer, Rally
from rally.web.fingerprint import fingerprint

register = template.Library()
register.simple_tag(fingerprint)


@register.inclusion_tag("rally/flyer/_colours.html")
def colours(rally: Rally | None, for_staff: object = None) -> dict[str, object]:
    colour = look_of(rally).colour if rally and not for_staff else ""
    return {"rally": rally, "colour": colour[1:], "masthead": shades(colour)["green"] if colour else USUAL}


@register.inclusion_tag("rally/flyer/_sponsors.html")
def sponsors(rally: Rally, where: str) -> dict[str, object]:
    """`where` is `panel`, `on-paper`, `on-screen` or `on-ticket`.

    A ticket has only names, since each logo would be one more request from every phone in the crowd.
    """
    everyone = look_of(rally).sponsors
    return {
        "rally": rally,
        "sponsors": everyone,
        "where": where,
        "how_many": "few" if len(everyone) <= 6 else "many" if len(everyone) <= 16 else "crowd",
        "with_logos": where != "on-ticket",
        "with_links": where in ("panel", "on-ticket"),
    }


@register.simple_tag
def own_rules(rally: Rally) -> list[str]:
    return lines(Flyer.of(rally).own_rules)

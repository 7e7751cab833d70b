"""Whatever the colour, the contrast holds. The sums are WCAG's, written again here."""

import re

from hypothesis import example, given, settings
from hypothesis import strategies as st

from rally.flyer.colours import shades
from rally.flyer.editing import write_flyer
from rally.web.ticket_links import ticket_path
from tests.day import OLIVE, url
from tests.open_pages import OpenPage
from tests.servers import ROOT

USUAL = dict(re.findall(r"--([\w-]+): ([^;]+);", (ROOT / "static/base/colours.css").read_text("utf-8")))
LIGHT = ("white", "cream", "paper", "green-pale", "gold-pale", "red-pale")
DARK = ("green", "green-mid", "green-deep")
PAIRS = [
    *((text, ground) for text in (*DARK, "link-rgb", "link-hover-rgb") for ground in LIGHT),
    *((text, ground) for text in ("white", "gold") for ground in DARK),
    *((text, "green-pale") for text in ("ink", "faint", "red")),
    *((text, ground) for text in ("on-banner", "accent") for ground in ("banner", "banner-far")),
    ("on-accent", "accent"),
]


def luminance(written):
    channels = bytes.fromhex(written[1:]) if written[0] == "#" else map(int, written.split(","))
    linear = [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in channels]
    return sum(weight * one for weight, one in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def too_faint(own):
    colours = USUAL | {"white": "#ffffff"} | own
    levels = {pair: sorted(luminance(colours[name]) + 0.05 for name in pair) for pair in PAIRS}
    return [pair for pair, (darker, lighter) in levels.items() if lighter / darker < 4.5]


@settings(max_examples=2000)
@given(st.binary(min_size=3, max_size=3))
@example(b"\xff\xff\xff")
@example(b"\x00\x00\x00")
@example(b"\x76\x76\x76")  # the lightest grey under white text
@example(b"\x77\x77\x77")
def test_every_pairing_of_any_colours_shades_passes_aa(channels):
    assert too_faint(shades(f"#{channels.hex()}")) == []


def test_a_colour_that_was_used_as_it_came_would_be_noticed():
    assert ("white", "green") in too_faint(shades("#ffd23f") | {"green": "#ffd23f"})


def test_the_shades_keep_the_hue_and_replace_properties_that_exist():
    assert shades("#ff0000").keys() <= USUAL.keys()
    assert re.fullmatch("#[1-9a-f].0000", shades("#ff0000")["green"])


def test_players_pages_and_the_big_screen_have_the_colour_and_the_teams_stay_green(
    client, organizer, rally, player
):
    sheet = url("colour_sheet", rally, "c1121f")
    assert "/colours/" not in client.get(url("front_page", rally)).text
    write_flyer(rally, colour="#c1121f", by=OLIVE)
    for address in (ticket_path(rally, "1A"), *(url(name, rally) for name in ("front_page", "results"))):
        assert sheet in client.get(address).text
    assert sheet in organizer.get(url("big_screen", rally)).text
    assert sheet not in organizer.get(url("home", rally)).text
    assert "--banner: #c1121f;" in client.get(sheet).text
    assert client.get(url("colour_sheet", rally, "red")).status_code == 404


def test_a_crowds_tickets_read_the_colour_and_sponsors_once(rally, player, django_assert_max_num_queries):
    write_flyer(rally, colour="#c1121f", by=OLIVE)
    OpenPage(ticket_path(rally, "1A"))
    with django_assert_max_num_queries(50) as queries:
        OpenPage(ticket_path(rally, "1A"))
    assert not [one for one in queries if re.search("rally_(flyer|sponsor)", one["sql"])]

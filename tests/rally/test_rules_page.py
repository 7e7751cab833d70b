"""The public rules are written from the settings."""

import re
from datetime import date, time
from html import unescape

import pytest
from django.utils.html import strip_tags

from rally.kinds import kinds
from rally.models import OtherPlace
from rally.setup import create_event
from tests.day import url
from tests.factories import PrizeFactory, RallyFactory


def plain(html):
    return " ".join(unescape(strip_tags(html)).split())


def event(olive, kind, **details):
    return create_event(olive, {"name": "Run", "date": date(2027, 4, 4), **details}, kinds()[kind])


def opening(client, rally):
    lines = client.get(url("rules", rally)).text.partition("<main")[2].partition("</ol>")[0]
    return [plain(line) for line in re.findall(r"<li>(.*?)</li>", lines, re.DOTALL)]


def test_a_baccarat_rallys_rules_open_with_five_lines(rally, client):
    assert opening(client, rally) == [
        "Sign in at the start. First hand $3, each further hand $1.",
        "At each of the 2 checkpoints, draw 1 card for each of your hands.",
        "Come to the finish. If you missed a checkpoint, draw for it there.",
        "The hand closest to 9 wins $20.",
        "A tie for a prize is settled with new hands.",
    ]


def test_so_do_a_snowmobile_rallys(olive, client):
    assert opening(client, event(olive, "sleds", cut_off=time(16)))[1:4] == [
        "At each of the 4 checkpoints, pick up a token for each of your hands.",
        "Come to the finish by 16:00, and trade your tokens for cards. The finish adds 1 card. "
        "A hand that missed a checkpoint is out. You can swap up to 2 cards, for $2 each.",
        "The best poker hand wins 25% of the pot.",
    ]


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"collects": "stamps"}, "A missing stamp is a missed checkpoint"),
        ({"collects": "tokens"}, "fill a hand’s lowest empty checkpoints"),
        ({"finish_is_checkpoint": True}, "The finish is checkpoint 5"),
        ({"extra": "add", "extra_cards": 3}, "see it before you buy the next"),
        (
            {"repeats": "stand", "five_of_a_kind": "below_royal_flush"},
            "royal flush, five of a kind, straight",
        ),
        ({"repeats": "stand", "five_of_a_kind": "below_straight_flush"}, "flush, five of a kind, four of"),
        ({"signers": "everyone"}, "guardian signs for a minor"),
        ({"signers": "nobody"}, "There is nothing to sign"),
        (
            {"game": "dice", "ties": "new_hand"},
            "roll-off, won in the same way. Each player in it rolls 5 dice",
        ),
        ({"game": "dice", "wins": "low"}, "The lowest total wins"),
    ],
)
def test_a_rule_is_stated_only_where_it_applies(olive, client, settings, said):
    usual, own = (RallyFactory(organizer=olive, **{"game": "poker", **one}) for one in ({}, settings))
    assert [said in plain(client.get(url("rules", one)).text) for one in (usual, own)] == [False, True]


def test_awards_and_door_prizes_are_explained(rally, client):
    PrizeFactory(rally=rally, kind="judged", name="Best of Show")
    PrizeFactory(rally=rally, kind="door", goods="a cap")
    page = plain(client.get(url("rules", rally)).text)
    for said in ("Best of Show: the honour.", "The judges give", "checked in at that moment"):
        assert said in page


def test_a_shop_walk_is_free_with_one_sentence_for_its_posters_and_one_for_its_zones(olive, client):
    walk = event(olive, "walk")
    for zone in walk.checkpoints.filter(number__lte=2):
        OtherPlace.objects.create(checkpoint=zone, number=2, unmanned=True)
    page = plain(client.get(url("front_page", walk)).text)
    for said in (
        "Taking part is free.",
        "Checkpoints 1 and 2 each have several places",
        "Checkpoints 1, 2, 3, 4 and 5 have no monitor.",
        "The computer never deals one twice",
    ):
        assert said in page
    assert not re.search(r"\$|The monitor|paying", page)

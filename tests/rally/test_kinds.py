"""A new rally starts from a kind of event."""

import re
from dataclasses import replace
from datetime import date

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from rally.kinds import kinds
from rally.models import Rally
from rally.setting_checks import GAME_SETTINGS, check_together
from rally.setup import create_event, create_rally, rules_of
from rally.words import TRAVEL
from scoring.games import BACCARAT, GAMES
from scoring.rules import preset
from tests.day import url
from tests.forms.sending import buttons_on, changed_since, stored

DAY = {"name": "Spring Run", "date": date(2027, 4, 4)}
SET_UP = ("details", "prices", "house_rules", "prizes")


def make(organizer, **fields):
    organizer.post(reverse("new_rally"), DAY | fields)
    return Rally.objects.filter(name="Spring Run").latest("pk")


def test_the_snowmobile_rally_starts_as_its_flyer_reads(organizer):
    rally = make(organizer, kind="sleds")
    assert (rally.words.car, rally.waiver) == ("sled", TRAVEL["sleds"].waiver)
    assert (rally.collects, rally.missed, list(rally.road_stops)) == ("tokens", "out", [1, 2, 3, 4])
    assert (rally.extra, rally.extra_cards) == ("swap", 2)
    assert [prize.share for prize in rally.prizes.all()] == [25, 15, 10]


def test_a_shop_walk_is_free_and_unsigned_with_a_poster_at_each_stop(organizer):
    rally = make(organizer, kind="walk")
    assert (rally.free, rally.signers) == (True, "nobody")
    assert [one.unmanned for one in rally.checkpoints.all()] == [True] * 5


@pytest.mark.parametrize("game", GAMES)
def test_a_post_that_names_only_a_game_gives_its_usual_rules_in_cars(organizer, game):
    rally = make(organizer, game=game, time_zone="Europe/London")
    assert (rules_of(rally), rally.travel, rally.country) == (preset(GAMES[game]), "cars", "")


def test_two_kinds_under_one_name_are_two_rallies_and_one_kind_twice_is_one(organizer):
    made = [make(organizer, kind=kind).pk for kind in ("poker", "cruise", "horses", "horses")]
    assert len(set(made)) == 3


def test_the_country_suggests_the_currency_unless_one_is_typed(organizer):
    assert make(organizer, country="CA").currency == "CAD"
    assert make(organizer, country="CA", currency="usd").currency == "USD"


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ({"currency": "xxq"}, "XXQ is not a currency"),
        ({"kind": "kites"}, "kites"),
        ({"game": "snap"}, "snap"),
    ],
)
def test_a_slip_is_named_and_keeps_the_kind(organizer, slip, said):
    page = organizer.post(reverse("new_rally"), {**DAY, "kind": "boats", **slip})
    assert said in page.text
    assert buttons_on(page)[-1].shows("kind") == ([] if "kind" in slip else ["boats"])


def test_a_program_that_gives_the_way_of_travelling_gets_its_waiver(olive):
    assert create_rally(olive, DAY | {"travel": "horses"}).waiver == TRAVEL["horses"].waiver
    assert create_rally(olive, DAY | {"travel": "horses", "waiver": "Ours."}).waiver == "Ours."


def test_a_new_game_is_offered_and_can_be_set_up(organizer, monkeypatch):
    monkeypatch.setitem(GAMES, "trio", replace(BACCARAT, key="trio", title="Trio rally", hand_size=3))
    assert "Trio rally" in organizer.get(reverse("new_rally")).text
    rally = make(organizer, kind="trio")
    buttons_on(organizer.get(url("house_rules", rally)))[-1].press(organizer, checkpoints="4")
    assert (rally.game, rally.checkpoints.count()) == ("trio", 4)


@pytest.mark.parametrize("key", kinds())
def test_each_kinds_settings_go_together_and_saving_its_forms_untouched_changes_nothing(
    olive, organizer, key
):
    rally = create_event(olive, DAY, kinds()[key])
    check_together(rally, GAME_SETTINGS)
    before = stored()
    for name in SET_UP:
        assert buttons_on(organizer.get(url(name, rally)))[-1].press(organizer).status_code == 302
    assert changed_since(before) == set()


@pytest.mark.parametrize("key", [key for key, kind in kinds().items() if kind.travel != "cars"])
def test_an_event_without_cars_is_set_up_and_explained_in_its_own_words(olive, organizer, key):
    rally = create_event(olive, DAY, kinds()[key])
    wrong = "cars?|drivers?|drive" + ("|cards?|draws?|drawing|deck" if rally.game == "dice" else "")
    for name in (*SET_UP, "set_up", "rules"):
        main = organizer.get(url(name, rally)).text.partition("<main")[2]
        assert re.findall(rf"\b(?:{wrong})\b", strip_tags(main).lower()) == ["cars"] * (name == "details")


def test_the_casino_is_folded_away_outside_baccarat_rallies(rally, organizer):
    for one, folded in (rally, False), (make(organizer, kind="poker"), True):
        main = organizer.get(url("set_up", one)).text.partition("<main")[2]
        assert ("<details" in main.partition("Casino table")[0], "Casino table" in main) == (folded, True)

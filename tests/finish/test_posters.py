import pytest
from django.test import Client

from checkpoints.dealing import deal_at_finish
from finish.extra_cards import sell_extra_card
from rally.models import Stage
from rally.setup import change_checkpoint
from rally.stages import move_to
from tests import day
from tests.day import OLIVE, url
from tests.factories import RallyFactory


@pytest.fixture
def rally(olive):
    """Ann, Bob and Cy share car 1, and Di has car 2. Every checkpoint has a poster."""
    run = RallyFactory(organizer=olive, game="poker", extra="swap", extra_cards=2)
    day.car(run, Ann=2, Bob=1, Cy=1)
    day.car(run, Di=1)
    for checkpoint in run.checkpoints.all():
        change_checkpoint(checkpoint, {"unmanned": True}, by=OLIVE)
    move_to(run, Stage.ROAD, by=OLIVE)
    return run


@pytest.fixture
def anns_phone(rally):
    client = Client()
    client.get(day.ticket(rally, "1A"))
    return client


@pytest.fixture
def pools(monkeypatch):
    """What the computer chose from, each time. It takes the first."""
    seen = []
    monkeypatch.setattr("secrets.choice", lambda pool: seen.append(set(map(str, pool))) or pool[0])
    return seen


def poster(rally, number):
    return url("scan_stop", rally, rally.checkpoints.get(number=number).poster_token)


def test_one_scan_deals_for_everyone_in_the_car_and_shows_only_ones_own_cards(rally, anns_phone):
    assert 'value="1A 1B 1C">Deal for all 3 of us' in anns_phone.get(poster(rally, 1)).text
    for _ in range(2):
        page = anns_phone.post(poster(rally, 1), {"code": "1A 1B 1C 2A"}, follow=True).text
    assert sorted(rally.draws.values_list("code", flat=True)) == ["1A", "1A", "1B", "1C"]
    assert (page.count("data-face-down"), page.count("Their own ticket shows")) == (2, 2)


def test_any_one_place_of_a_zone_gives_its_card_once(rally, anns_phone):
    zone = rally.checkpoints.first()
    shop = zone.other_places.create(number=2, place="Toy shop", unmanned=True)
    cafe = zone.other_places.create(number=3, place="Café", unmanned=False)
    assert (
        "has a monitor"
        in anns_phone.post(url("scan_stop", rally, cafe.poster_token), {"code": "1A"}, follow=True).text
    )
    page = anns_phone.post(url("scan_stop", rally, shop.poster_token), {"code": "1A"}, follow=True)
    assert "Checkpoint 1: Toy shop" in page.text
    anns_phone.post(poster(rally, 1), {"code": "1A"})
    assert list(rally.draws.values_list("hand", "stop", "state")) == [(1, 1, "counted"), (2, 1, "counted")]


def test_a_poster_never_deals_a_card_that_the_hand_holds(rally, anns_phone, pools):
    day.draw(rally, "1A", "AS 2S ? ? ?", "? ? ? ? 3S")
    anns_phone.post(poster(rally, 3), {"code": "1A"})
    assert [(len(pool), pool & {"AS", "2S", "3S"}) for pool in pools] == [(50, {"3S"}), (51, {"AS", "2S"})]


def test_a_card_that_is_swapped_away_can_be_dealt_again(rally, pools):
    day.draw(rally, "2A", "2H 5H 9H KH 3C")
    sell_extra_card(rally.players.get(code="2A"), 1, swapped=5, by=OLIVE)
    deal_at_finish(rally, by=OLIVE, code="2A")
    assert [(len(pool), "3C" in pool) for pool in pools] == [(48, True)]

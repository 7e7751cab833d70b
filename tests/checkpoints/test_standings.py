from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from cardrally.demo import add_demo
from checkpoints.standings import compute_standings, standings_of
from rally.amendments import change_hands
from rally.changes import changing
from rally.fees import pot
from rally.models import Car, Player, Rally
from rally.per_version import PerVersion
from rally.setup import change_settings
from tests import day
from tests.day import OLIVE
from tests.factories import ExtraCardFactory, RallyFactory


@pytest.fixture
def ann_leads(rally, player):
    day.car(rally, Bob=1)
    day.draw(rally, "1A", "2 2", "4 5")
    day.draw(rally, "2A", "4 4")


def read(rally):
    return Rally.objects.get(pk=rally.pk)


def test_standings_are_computed_once_for_each_version(rally, player, django_assert_num_queries):
    first, again = standings_of(read(rally)), read(rally)
    with django_assert_num_queries(0):
        assert standings_of(again) is first
    day.draw(rally, "1A", "4 5")
    later = standings_of(read(rally))
    assert later.outcome == {"1A": (1, "")}
    assert standings_of(again) is later  # a request that is a version behind


def test_standings_from_a_change_that_was_rolled_back_reach_nobody(rally, player):
    with changing(rally):
        day.draw(rally, "1A", "4 5")
        assert standings_of(rally).outcome == {"1A": (1, "")}
        transaction.set_rollback(True)
    assert standings_of(read(rally)).outcome == {"1A": (None, "")}


def test_standings_from_before_a_restore_reach_nobody(rally, ann_leads):
    standings_of(read(rally))
    rally.draws.all().delete()
    Rally.objects.update(version=1, changed_at=rally.changed_at - timedelta(hours=1))
    assert standings_of(read(rally)).outcome["1A"] == (None, "")


def test_a_card_in_a_dropped_hand_counts_again_when_the_hand_is_given_back(rally, player, ann_leads):
    change_hands(player, 1, by=OLIVE, reason="Desk slip")
    assert day.places(rally)["1A"] == (2, "$10")
    change_hands(player, 2, by=OLIVE, reason="No slip after all")
    assert day.places(rally)["1A"] == (1, "$20")


def test_an_extra_card_for_a_dropped_hand_costs_nothing(olive):
    rally = RallyFactory(organizer=olive, name="Poker run", game="poker", extra="add", extra_card_fee=500)
    ann = day.car(rally, Ann=2).players.get()
    ExtraCardFactory(player=ann, hand=2)
    assert pot(rally) == 900
    change_hands(ann, 1, by=OLIVE)
    assert pot(rally) == 300


def test_an_absent_player_is_taken_out_only_where_winners_must_be_present(rally, ann_leads):
    Player.objects.filter(code="1A").update(absent=True)
    assert day.places(rally) == {"1A": (1, "$20"), "2A": (2, "$10")}
    change_settings(rally, {"must_be_present": True}, by=OLIVE)
    assert day.places(rally) == {"2A": (1, "$20"), "1A": (None, "")}


def test_only_cars_that_turned_up_are_entries(rally, ann_leads):
    Car.objects.filter(pk=day.car(rally, Cy=1).pk).update(arrived=False)
    assert day.places(rally) == {"1A": (1, "$20"), "2A": (2, "$10")}


def test_no_prize_is_given_until_the_missing_cards_are_given_up(rally, ann_leads):
    day.car(rally, Cy=1)
    assert day.places(rally)["1A"] == (1, "")
    Player.objects.filter(code="3A").update(gave_up=True)
    assert day.places(rally)["1A"] == (1, "$20")


def test_the_fingerprint_changes_with_a_card_that_changes_no_place(rally, player):
    before = compute_standings(rally).fingerprint
    assert compute_standings(rally).fingerprint == before
    day.draw(rally, "1A", "4 ?")
    assert compute_standings(rally).fingerprint != before


def test_ten_times_the_players_take_the_same_queries(olive):
    counts = []
    for players in (4, 40):
        rally = add_demo(olive, players=players, drawn=80)
        with CaptureQueriesContext(connection) as queries:
            compute_standings(rally)
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 6


def test_many_active_rallies_each_keep_their_standings_until_they_are_idle(olive, monkeypatch):
    rallies = [read(RallyFactory(organizer=olive)) for _ in range(12)]
    first = [standings_of(rally) for rally in rallies]
    assert all(standings_of(rally) is kept for rally, kept in zip(rallies, first, strict=True))
    monkeypatch.setattr("rally.per_version._IDLE", -1)
    standings_of(read(RallyFactory(organizer=olive)))
    assert standings_of(rallies[0]) is not first[0]


def test_one_rally_does_not_wait_for_anothers_standings(olive):
    slow, other = (read(RallyFactory(organizer=olive)) for _ in range(2))
    kept = PerVersion()
    with ThreadPoolExecutor(1) as pool:
        meanwhile = kept.get(slow, lambda _: pool.submit(kept.get, other, lambda rally: rally).result(10))
    assert meanwhile is other


def test_later_standings_serve_a_request_that_waited_though_their_hosts_clock_is_behind(rally, player):
    waited = read(rally)
    day.draw(rally, "1A", "4 5")
    Rally.objects.update(changed_at=waited.changed_at - timedelta(minutes=5))
    later = standings_of(read(rally))
    assert standings_of(waited) is later


def test_a_write_inside_another_never_takes_the_version_back(rally, player):
    with changing(rally) as log:
        first = rally.version
        log(OLIVE, "looked")
        day.draw(read(rally), "1A", "4 5")
    assert rally.version == read(rally).version == first + 2

"""What keeps a large rally quick, as far as it can be counted. `bin/bench` has the times."""

import time
from unittest import mock

from django.db import connection
from django.test.utils import CaptureQueriesContext

from bench import floors
from bench.growth import page_addresses
from cardrally.demo import add_demo
from rally.setup import change_settings
from rally.web.page_cache import KEPT_FOR
from tests import day
from tests.every_url import url_patterns
from tests.open_pages import OpenPage


def test_the_public_leaderboard_is_drawn_once_for_a_crowd_and_then_catches_up(
    rally, player, organizer, django_assert_num_queries
):
    change_settings(rally, {"public_leaderboard": True}, by=day.OLIVE)
    results = day.url("results", rally)
    first = OpenPage(results)
    with django_assert_num_queries(1):
        second = OpenPage(results)
    assert "Log out" in organizer.get(results).text and "Log out" not in first.client.get(results).text

    day.car(rally, Bob=1)
    assert first.poll() == "all"
    day.car(rally, Cy=1)
    with django_assert_num_queries(2):
        assert (first.poll(), second.poll()) == ("nothing", "all")
    assert "Bob" in second.text and "Cy" not in second.text and "Cy" in OpenPage(results).text

    with mock.patch("time.time", return_value=time.time() + KEPT_FOR):
        assert first.poll() == "all" and "Cy" in first.text
    change_settings(rally, {"public_leaderboard": False}, by=day.OLIVE)
    assert second.poll() == "all" and "Bob" not in second.text


def test_a_poll_when_nothing_changed_is_one_query(rally, organizer, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert organizer.get(day.url("leaderboard", rally), {"seen": rally.version}).status_code == 204


def test_no_page_makes_more_queries_for_more_players(olive):
    client, counts = day.signed_in(olive), {}
    rallies = [add_demo(olive, players=players, drawn=100, seed=1) for players in (3, 12)]
    for name, paths in page_addresses(*rallies).items():
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                client.get(path)
            counts.setdefault(name, []).append(len(queries))
    assert len(counts) > 40
    assert {name: (few, many) for name, (few, many) in counts.items() if many > few} == {}


def test_the_benchmarks_floors_are_not_in_the_product():
    floors_routes = {str(pattern.pattern) for pattern in floors.urlpatterns}
    assert len(floors_routes) == 3
    assert floors_routes.isdisjoint(str(pattern.pattern) for pattern in url_patterns())

"""What keeps a large rally quick, as far as it can be counted. `bin/bench` has the times."""

from django.db import connection
from django.http import HttpResponse
from django.test.utils import CaptureQueriesContext

from bench import floors
from bench.growth import page_addresses
from cardrally.demo import add_demo
from rally.web.page_cache import same_for_everyone
from tests import day
from tests.every_url import url_patterns


def test_a_page_that_is_the_same_for_everyone_is_drawn_once_for_each_version_and_search(rally, rf):
    drawn = []

    @same_for_everyone
    def page(request, rally):
        drawn.append(f"{rally.version} {request.GET.get('q')}")
        return HttpResponse(drawn[-1])

    def poll(**query):
        return page(rf.get("/", query, headers={"HX-Request": "true"}), rally).text

    answers = [poll(seen=1), poll(seen=2), poll(seen=2, q="Ann")]
    day.car(rally, Ann=1)
    answers += [poll(seen=1), poll(seen=2)]
    assert answers == [drawn[0], drawn[0], drawn[1], drawn[2], drawn[2]]
    assert len(set(drawn)) == 3


def test_a_poll_when_nothing_changed_is_one_query(rally, organizer, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert organizer.get(day.url("leaderboard", rally), {"seen": rally.version}).status_code == 204


def test_a_tickets_poll_takes_no_query_until_its_own_card_comes(
    rally, player, monitor, client, django_assert_num_queries, monkeypatch
):
    monkeypatch.setattr("finish.ticket_polls._TRUSTED_FOR", 600)
    day.car(rally, Bob=1)
    ticket = day.ticket(rally, "1A")
    asks = {"seen": 1, "news": client.get(ticket).context["news"]}
    monitor.send("2A", 1, "9")
    assert client.get(ticket, asks).status_code == 204
    with django_assert_num_queries(0):
        assert client.get(ticket, asks).status_code == 204
    assert client.get(ticket.replace("1A-", "2A-"), asks).status_code == 404
    monitor.send("1A", 1, "K")
    assert 'aria-label="king"' in client.get(ticket, asks).text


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

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from casino import seating, tables, urls
from casino.models import Table
from rally.models import Role
from tests import day
from tests.casino import play
from tests.casino.play import BANKER_WINS, fresh, url
from tests.factories import MemberFactory, UserFactory

HTMX = {"HX-Request": "true"}
NEW_TABLE = {
    "name": "Clubhouse",
    "kind": "mini",
    "cards": "shuffled",
    "beat_ms": 1500,
    "starting_chips": 200,
    "least": 5,
    "most": 50,
    "banker_rule": "simple",
}


def test_opening_a_table_offers_both_rules_with_the_chart_and_the_rally_chosen(organizer, rally):
    page = organizer.get(url("tables"), {"rally": rally.slug}).text
    rules = re.findall(r'name="banker_rule"[^>]* value="(\w+)"[^>]*?(checked)?>', page)
    assert rules == [("chart", "checked"), ("simple", "")]
    assert f'value="{rally.slug}" selected' in page


@pytest.mark.parametrize("with_rally", [True, False])
def test_a_table_opens_with_or_without_a_rally(organizer, rally, with_rally):
    page = organizer.post(url("tables"), {**NEW_TABLE, "rally": rally.slug * with_rally}, follow=True)
    assertContains(page, "Mini-Baccarat · simple rule · 200 starting chips · bets of 5 to 50")
    assert Table.objects.get().rally == (rally if with_rally else None)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"least": 51}, "The smallest bet, 51, is above the largest"),
        ({"starting_chips": 4}, "Nobody could bet 5"),
        ({"least": 0}, "Smallest bet: write a whole number"),
        ({"most": 10**30}, "from 1 to 1,000,000"),
        ({"name": "x" * 41}, "Shorten it to 40"),
        ({"banker_rule": "house"}, "Choose one of the two rules"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused(organizer, change, reason):
    assertContains(organizer.post(url("tables"), NEW_TABLE | change), reason)
    assert not Table.objects.exists()


def test_a_table_cannot_be_added_to_another_clubs_rally(other_organizer, rally):
    assertContains(other_organizer.post(url("tables"), {**NEW_TABLE, "rally": rally.slug}), "valid choice")


def test_only_a_rallys_organizers_run_its_table_and_only_the_opener_any_other(olive, rally, other_organizer):
    team = {role: UserFactory(username=role.value) for role in (Role.ORGANIZER, Role.DESK)}
    for role, user in team.items():
        MemberFactory(rally=rally, user=user, role=role)
    visitors = [*map(day.signed_in, [olive, *team.values()]), other_organizer, Client()]
    for settings, statuses in [
        ({"rally": rally}, [200, 200, 404, 404, 302]),
        ({}, [200, 404, 404, 404, 302]),
    ]:
        (table,) = play.table(olive, **settings)
        for query in ({}, {"seen": 0}):
            answers = [one.get(table.get_absolute_url(), query).status_code for one in visitors]
            assert answers == [204 if query and status == 200 else status for status in statuses]
    assertNotContains(other_organizer.get(url("tables")), "Clubhouse")


def test_every_croupiers_address_turns_an_outsider_away(table, ann, other_organizer):
    for route in urls.for_the_croupier:
        address = url(
            route.name.removeprefix("casino_"), *[table.pk, ann.pk][: len(route.pattern.converters)]
        )
        assert other_organizer.post(address, {"deal": 1}).status_code == 404


def test_a_croupier_cannot_reach_another_tables_seat(organizer, olive, ann):
    (other,) = play.table(olive)
    for name in ("seat_details", "free_seat", "give_seat_back", "lend"):
        assert organizer.post(url(name, other.pk, ann.pk)).status_code == 404


def test_scanning_the_code_again_leads_back_to_the_seat(client, table):
    join = url("join", table.token)
    seat = client.post(join, {"name": "  Ann  Lee "}).url
    assert client.get(join).url == seat == table.seats.get(name="Ann Lee").get_absolute_url()
    client.post(f"{join}?another", {"name": "Bob"})
    assertContains(client.get(join), "Back to ", count=2)


def test_nobody_sees_another_seats_link_and_names_stay_text(client, table, ann):
    other = seating.take_seat(table, "<i>Bob</i>")
    assertNotContains(client.get(url("join", table.token)), other.token)
    for address in (url("screen", table.token), ann.get_absolute_url()):
        page = client.get(address)
        assertNotContains(page, other.token)
        assertNotContains(page, "<i>")
        assertContains(page, "&lt;i&gt;Bob")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"side": ["player", "banker"]}, "can’t bet on both"),
        ({"side": "tie"}, "Choose Player or Banker"),
        ({"stake": "12.5"}, "Your stake: write a whole number"),
        ({"stake": ""}, "Your stake: write a whole number"),
        ({"tie": "-10"}, "Add on Tie: write a whole number"),
        ({"stake": 501}, "outside this table’s limits"),
        ({"deal": 0}, "after the deal"),
        ({"deal": "9" * 30}, "out of date"),
    ],
)
@pytest.mark.parametrize("headers", [HTMX, {}])
def test_a_refused_bet_shows_its_reason(client, ann, change, reason, headers):
    bet = {"side": "player", "stake": 10, "tie": "", "deal": 1} | change
    assertContains(client.post(url("bet", ann.token), bet, headers=headers, follow=True), reason)
    assert not ann.bets.exists()


def test_moving_a_bet_to_the_other_side_says_so(client, ann):
    play.bet(ann, player=10)
    answer = client.post(url("bet", ann.token), {"side": "banker", "stake": 20, "deal": 1}, headers=HTMX)
    assertContains(answer, "Your bet on Player is taken back")
    assertContains(answer, "Your bet: <b>20 on Banker</b>")


def test_something_that_is_no_card_is_refused(organizer, table):
    tap = {"card": "11", "coup": play.deal(table).pk, "position": 0}
    assertContains(organizer.post(url("enter_card", table.pk), tap, headers=HTMX), "is not a card")


def test_the_croupier_frees_a_seat_and_its_phone_offers_it_back(organizer, client, table, ann):
    assertContains(organizer.post(url("free_seat", table.pk, ann.pk), follow=True), "Seats: 0 of 14")
    assertContains(client.get(ann.get_absolute_url()), "Sit down again")
    assertContains(client.post(url("sit_down", ann.token), headers=HTMX), "Seat 1")


def test_the_croupier_finds_a_freed_seat_and_gives_it_back_with_its_chips(organizer, table, ann):
    play.bet(ann, player=100)
    play.coup(table, BANKER_WINS)
    seating.leave(ann)
    assertContains(organizer.get(table.get_absolute_url()), url("seat_details", table.pk, ann.pk))
    page = organizer.post(url("give_seat_back", table.pk, ann.pk), follow=True)
    assertContains(page, "Ann is back in seat 1, with 900 chips.")


def test_joining_again_on_the_same_phone_brings_the_chips_back(client, table):
    join = url("join", table.token)
    client.post(join, {"name": "Ann"})
    ann = table.seats.get()
    play.bet(ann, player=100)
    play.coup(table, BANKER_WINS)
    seating.leave(ann)
    assert client.post(join, {"name": "ann"}).url == ann.get_absolute_url()
    assert (fresh(ann).number, play.purse(ann)) == (1, ("900", "0"))


def test_at_the_close_every_page_ranks_everyone_who_played_on_the_same_figures(organizer, olive):
    table, *seats = play.table(olive, *"ABCDEFG", starting_chips=70)
    for n, seat in enumerate(seats, 1):
        play.bet(seat, player=10 * n)
    play.coup(table, BANKER_WINS)
    seating.lend_chips(seats[-1])
    seating.leave(seats[0])
    assertContains(organizer.get(url("screen", table.token)), "and 2 more")
    tables.close_table(table)
    ranking = [(str(n), name, str(70 - 10 * n)) for n, name in enumerate("ABCDEFG", 1)]
    for address in (url("screen", table.token), seats[0].get_absolute_url(), table.get_absolute_url()):
        page = organizer.get(address).text
        assert re.findall(r'(\d+)</span> <span class="leader-name">(\w)</span> <b>(\d+)', page) == ranking
    assertNotContains(organizer.get(url("screen", table.token)), "70 chips")


def test_the_buttons_on_the_pages_take_a_table_from_its_first_bet_to_closing(organizer, olive):
    table, ann = play.table(olive, "Ann", starting_chips=100)

    def press(subject, label):
        page = organizer.get(subject.get_absolute_url()).text
        (form,) = (one for one in page.split("<form")[1:] if f">{label}</button>" in one.split("</form")[0])
        fields = re.findall(r'name="(\w+)" value="(\w+)"', form.split("</form")[0])
        return organizer.post(re.search(r'action="(.+?)"', form)[1], dict(fields), headers=HTMX)

    play.bet(ann, player=100)
    assertContains(press(ann, "Take back"), "Set your stake")
    play.bet(ann, player=100)
    assertContains(press(ann, "Deal"), "No more bets")
    assertContains(press(table, "Reopen the bets"), "All bets are in")
    play.coup(table, BANKER_WINS)
    assertContains(organizer.get(ann.get_absolute_url()), "Ask the croupier to lend you")
    assertContains(press(table, "Lend chips to Ann"), "Ann has borrowed 100 chips")
    assertContains(press(table, "End the shoe early"), "The shoe is over")
    assertContains(press(table, "Start a new shoe"), "Shoe 2 · 416 cards left")
    assertContains(press(table, "Close the table"), "The table is closed")
    assertContains(organizer.get(url("screen", table.token)), "The table has closed")
    assertContains(press(table, "Open it again"), "No bets yet")
    assertContains(press(ann, "Leave the table"), "You have left the table")


def test_a_poll_takes_one_query_until_something_changes(client, table, ann, django_assert_num_queries):
    seen = {"seen": fresh(table).version}
    pages = [url("screen", table.token), ann.get_absolute_url()]
    with django_assert_num_queries(2):
        assert [client.get(page, seen, headers=HTMX).status_code for page in pages] == [204, 204]
    play.bet(ann, player=10)
    assert [client.get(page, seen, headers=HTMX).status_code for page in pages] == [200, 200]


def test_a_full_table_late_in_its_shoe_takes_no_more_queries(organizer, table, ann):
    def queries():
        for seat in table.seated():
            play.bet(seat, banker=10)
        play.coup(table, BANKER_WINS)
        with CaptureQueriesContext(connection) as made:
            for page in (url("screen", table.token), ann.get_absolute_url(), table.get_absolute_url()):
                organizer.get(page)
        return len(made)

    at_first = queries()
    play.fill_shoe(table, until=40)
    for n in range(13):
        seating.take_seat(table, f"Guest {n}")
    assert queries() == at_first


def test_no_page_holds_a_card_or_a_result_before_it_is_turned(organizer, olive, monkeypatch):
    table, ann = play.table(olive, "Ann", cards="shuffled", beat_ms=play.HELD)
    play.stack(monkeypatch, "KS 4H 7D 4C")
    play.bet(ann, banker=100)
    play.deal(table)
    for turned in range(5):
        for address in (url("screen", table.token), ann.get_absolute_url(), table.get_absolute_url()):
            page = organizer.get(address).text
            assert page.count("data-rank=") == turned
            assert not re.search("wins|1,100|1,095|won 100", page)
        play.beat(table)
    assertContains(organizer.get(ann.get_absolute_url()), "Banker wins, 8 to 7")


@pytest.mark.parametrize(("rule", "shown"), [("chart", "anything but 8"), ("simple", "-1.4855%")])
def test_the_help_page_has_the_tables_own_chart_and_odds(client, olive, rule, shown):
    (table,) = play.table(olive, banker_rule=rule)
    assertContains(client.get(url("help", table.token)), shown)


def test_playing_leaves_the_rally_untouched(olive, rally):
    before = fresh(rally).version
    table, ann = play.table(olive, "Ann", rally=rally)
    play.bet(ann, banker=100)
    play.coup(table, BANKER_WINS)
    assert fresh(rally).version == before

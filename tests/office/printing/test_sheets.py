import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from office.printing import job
from office.printing.sheets import SHEETS
from office.printing.spare_numbers import keep_spare_numbers
from rally.models import Rally, Stage
from rally.passes import set_revoked
from rally.setup import change_checkpoint, change_settings
from rally.web.ticket_links import short_code, ticket_path
from tests import day
from tests.day import OLIVE, url
from tests.factories import PassFactory, RallyFactory
from tests.zones import pass_at, zone


@pytest.fixture
def html(organizer, rally):
    def get(sheet, of=rally, **options):
        response = organizer.get(url("print_sheet", of, sheet), options)
        assert response.status_code == 200
        return response.text

    return get


@pytest.fixture
def paper(html):
    """The words that would be printed."""
    return lambda *args, **options: " ".join(
        strip_tags(html(*args, **options).partition('class="papers">')[2].replace("<", " <")).split()
    )


def qr_paths(page):
    return re.findall(r'data-url="http://testserver([^"]*)"', page)


def boxes(page):
    return re.findall(r"<i>(\w*)</i>", page)


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.key)
def test_before_any_car_each_sheet_prints_or_says_why_not(html, paper, sheet):
    assert paper(sheet.key) or f'"empty">{sheet.when_empty or "?"}' in html(sheet.key)


def test_the_sign_in_sheet_has_fees_and_signatures_and_the_blank_one_has_nobody(paper, rally):
    day.car(rally, Ann=3, Bob=1)
    day.car(rally, Cy=2, signed=False, pays="")
    page = paper("sign-in")
    assert "1 Ann 1A Ann 3 1B Bob 1 $8 paid Signed on paper" in page
    assert "2 Cy 2A Cy 2 $4 $4 due paid paid" in page
    assert "5 hands $7." in page
    assert "Ann" not in paper("sign-in", which="blank")


def test_a_signature_is_not_passed_off_as_one_under_a_later_waiver(paper, rally):
    day.car(rally, Ann=1)
    change_settings(rally, {"waiver": "New words."}, by=OLIVE)
    assert "An earlier wording was signed for car 1: I take part at my own risk" in paper("sign-in")


def test_a_check_sheet_is_blank_unless_asked_and_never_shows_another_checkpoints_cards(html, rally, monitor):
    day.car(rally, Ann=2)
    monitor.send("1A", 2, "K")
    day.Phone(PassFactory(rally=rally, name="Max", checkpoint=2)).send("1A", 1, "9")
    assert boxes(html("check-sheets", checkpoint=1, spare_rows=0)) == [""] * 5
    assert boxes(html("check-sheets", checkpoint=1, spare_rows=0, with_cards="on")) == ["", "K", "", "", ""]


def test_a_poker_check_sheet_has_a_box_for_each_card_of_the_stop_and_asks_for_suits(html, olive):
    run = RallyFactory(organizer=olive, name="Run", game="poker", cards_per_stop=[3, 2], max_hands=2)
    day.car(run, Ann=2)
    assert [len(boxes(html("check-sheets", run, checkpoint=n, spare_rows=0))) for n in (1, 2)] == [6, 4]
    assert "KH or 10S" in html("check-sheets", run)


def test_a_stop_without_a_monitor_gets_a_poster_in_place_of_a_check_sheet(html, paper, rally):
    second = rally.checkpoints.last()
    change_checkpoint(second, {"unmanned": True}, by=OLIVE)
    assert qr_paths(html("stop-posters")) == [url("scan_stop", rally, second.poster_token)]
    assert "Checkpoint 2" not in paper("check-sheets")
    assert "Checkpoint 2" in paper("check-sheets", checkpoint=2)


def test_a_blank_ticket_opens_the_hands_of_whoever_gets_its_number(html, client, rally):
    day.car(rally, Ann=1)
    keep_spare_numbers(rally, 1, by=OLIVE)
    page = html("tickets", which="blank")
    assert qr_paths(page) == [ticket_path(rally, "2A"), ticket_path(rally, "2B")]
    assert short_code(rally, "2B") in page
    day.car(rally, Bob=1, Cyril=1, number=2)
    assert "Cyril" in client.get(qr_paths(page)[1]).text


def test_the_withdrawn_are_left_off_and_names_stay_text(html, rally):
    day.car(rally, **{"<b>Ann": 1, "Bob": 1}).players.filter(code="1B").update(withdrawn=True)
    day.car(rally, Cyril=1)
    rally.cars.filter(number=2).update(withdrawn=True)
    day.draw(rally, "1A", "4 5")
    page = html("all")
    assert "&lt;b&gt;Ann" in page
    assert not re.search(r"<b>Ann|>Bob|>Cyril", page)


def test_passes_print_together_or_alone_and_never_when_revoked(html, rally, monitor, dealer):
    lost = PassFactory(rally=rally, name="Lou", checkpoint=2)
    set_revoked(lost, True, by=OLIVE)
    paths = [monitor.held.get_absolute_url(), dealer.held.get_absolute_url()]
    assert qr_paths(html("passes")) == paths
    assert qr_paths(html("passes", checkpoint=1)) == paths[:1]
    assert qr_paths(html("passes", holder=dealer.held.pk)) == paths[1:]
    assert qr_paths(html("passes", holder=lost.pk)) == []


def test_the_poster_warns_while_registration_is_closed(html, rally):
    assert qr_paths(html("poster")) == [url("register", rally)]
    assert "Registration by phone is closed" in html("poster")


def test_the_score_sheet_has_the_columns_that_the_house_rules_need(paper, olive):
    assert "Checkpoint Score Place 1 2" in paper("score-sheet")
    run = RallyFactory(organizer=olive, name="Run", game="poker", cards_per_stop=[4, 1], extra="swap")
    assert "Checkpoint Redraw Extra Score Place 1 (4 cards) 2" in paper("score-sheet", run)


def test_the_tie_break_sheet_names_who_is_due_once_no_card_is_missing(html, paper, rally):
    day.car(rally, Ann=2, Bob=1, Cyril=1)
    day.draw(rally, "1A", "4 5", "K 9")
    day.draw(rally, "1B", "A 8")
    assert "Ann" not in paper("tie-break")
    day.draw(rally, "1C", "2 2")
    assert paper("tie-break", spare_rows=0).endswith("1A Ann 1 for 1st 1 2 1B Bob 1 for 1st 1")
    assert len(boxes(html("tie-break", spare_rows=0))) == 6


@pytest.mark.parametrize(("ties", "cards"), [("high_card", 1), ("new_hand", 20), ("split", 0)])
def test_a_spare_tie_break_row_follows_the_house_rule(html, olive, ties, cards):
    assert (
        len(
            boxes(
                html(
                    "tie-break",
                    RallyFactory(organizer=olive, name="Run", game="poker", ties=ties),
                    spare_rows=1,
                )
            )
        )
        == cards
    )


def test_results_say_why_they_are_not_final_until_they_are_published(paper, rally):
    day.car(rally, Ann=1, Bob=1)
    day.draw(rally, "1A", "4 5")
    assert "Not final: cards are still to come" in paper("results")
    day.draw(rally, "1B", "A 8")
    assert "Not final: a tie-break is still to be drawn" in paper("results")
    Rally.objects.update(tie_break_open=True)
    day.draw(rally, "1A", "2 2", tie_break=1)
    day.draw(rally, "1B", "K 7", tie_break=1)
    assert "Not final: the organizer has yet to publish them" in paper("results")
    Rally.objects.update(stage=Stage.PUBLISHED)
    assert "Not final" not in paper("results")
    assert "1 1B Bob A 8 = 9 Tie-break 1: K 7 = 7 $20 1st place" in paper("results")


def test_results_keep_surnames_off_unless_the_organizer_asks(paper, rally):
    change_settings(rally, {"short_names": True}, by=OLIVE)
    day.car(rally, **{"Ann Lee": 1})
    day.draw(rally, "1A", "4 5")
    assert "Ann L. " in paper("results")
    assert "Ann Lee" in paper("results", full_names="on")


def test_a_large_rally_prints_in_batches_that_leave_no_car_out(html, paper, rally, monkeypatch):
    monkeypatch.setattr(job, "CARS_AT_ONCE", 2)
    for name in "Ann", "Bob", "Cyril":
        day.car(rally, **{name: 1})
    assert '?first=3">go on from car 3' in html("all")
    assert "Cyril" not in paper("all")
    rest = paper("all", first=3)
    assert ("Cyril" in rest, "Bob" in rest, "The rules" in rest) == (True, False, False)
    assert "go on from" not in html("all", first=3)


def test_a_bad_choice_says_what_is_wrong_and_an_unknown_sheet_is_not_found(html, organizer, rally):
    assert "Write 9 or more" in html("tickets", first=9, last=2)
    assert "not one of the available choices" in html("check-sheets", checkpoint=3)
    assert organizer.get(url("print_sheet", rally, "menu")).status_code == 404


def test_ten_cars_take_no_more_queries_than_one(html, rally):
    def queries():
        with CaptureQueriesContext(connection) as made:
            html("all")
        return len(made)

    day.car(rally, Ann=2)
    day.draw(rally, "1A", "4 5")
    one = queries()
    for _ in range(9):
        day.car(rally, Bob=2, Cy=1)
    assert queries() == one


@pytest.mark.parametrize(
    "sheet", ["sign-in", "tickets", "check-sheets", "score-sheet", "tie-break", "results"]
)
def test_everyone_in_a_joint_player_is_named_in_full(rally, paper, sheet):
    names = [f"{first} Featherstonehaugh-Cholmondeley" for first in ("Annabel", "Bartholomew", "Cy", "Di")]
    day.car(rally, Ann=1)
    day.car(rally, Bob=1)
    rally.players.filter(code="1A").update(name=" & ".join(names))
    day.draw(rally, "1A", "4 5")
    day.draw(rally, "2A", "4 5")
    assert " &amp; ".join(names) in paper(sheet)


def test_each_place_of_a_zone_has_its_own_poster_or_its_own_sheet_and_pass(html, paper, rally):
    bakery, _, books, toys = zone(rally, 1, "Bakery", "Florist", "Books", "Toys", posters=["Bakery", "Toys"])
    scans = [url("scan_stop", rally, site.place.poster_token) for site in (bakery, toys)]
    assert qr_paths(html("stop-posters")) == scans
    assert qr_paths(html("stop-posters", checkpoint=1, place=toys.key)) == scans[1:]
    assert "Checkpoint 1 Toys" in paper("stop-posters")
    assert re.findall(r"Checkpoint 1: (\w+)", paper("check-sheets")) == ["Florist", "Books"]
    assert "Checkpoint 2" in paper("check-sheets", checkpoint=2, place=toys.key)
    pass_at(books)
    assert "Monitor at checkpoint 1: Books." in paper("passes")


def test_with_stamps_the_road_has_ticks_and_the_dealer_has_the_cards(html, paper, olive):
    settings = {"cards_per_stop": [2, 2, 1], "max_hands": 2, "finish_is_checkpoint": True, "repeats": "stand"}
    run = RallyFactory(organizer=olive, game="poker", collects="stamps", **settings)
    zone(run, 2, "Mill", posters=["Mill"])
    day.car(run, Ann=2)
    assert len(boxes(html("check-sheets", run, spare_rows=0))) == 2
    assert len(boxes(html("dealer-sheet", run, spare_rows=0))) == 10
    assert "Scan to get your stamp" in paper("stop-posters", run)
    assert '"stamp-boxes"><span>1</span><span>2</span></p>' in html("tickets", run)
    assert paper("score-sheet", run) == paper("dealer-sheet") == ""


def test_with_tokens_the_checkpoints_have_no_paper(html, rally):
    change_settings(rally, {"collects": "tokens"}, by=OLIVE)
    assert all("need no paper" in html(sheet) for sheet in ("check-sheets", "stop-posters"))
    assert qr_paths(html("passes")) == []


def test_a_finish_that_is_a_checkpoint_has_a_sheet_for_the_dealer(paper, rally):
    change_settings(rally, {"finish_is_checkpoint": True}, by=OLIVE)
    assert re.search("Checkpoint 2: the finish .* Dealer", paper("check-sheets"))


def test_a_motorcycle_dice_run_has_a_box_for_each_die_and_no_car_or_card(html, paper, olive):
    run = RallyFactory(
        organizer=olive, game="dice", travel="motorcycles", cards_per_stop=[7] * 20, max_hands=1
    )
    zone(run, 2, "Mill", posters=["Mill"])
    PassFactory(rally=run, checkpoint=1)
    PassFactory(rally=run)
    day.car(run, Ann=1)
    assert len(boxes(html("check-sheets", run, checkpoint=1, spare_rows=0))) == 7
    assert len(boxes(html("score-sheet", run, spare_rows=0))) == 140
    assert "7 dice for each hand, in the order rolled. Write 1 to 6 for each die." in paper(
        "check-sheets", run
    )
    for sheet in [
        "poster",
        "tickets",
        "car-numbers",
        "passes",
        "check-sheets",
        "stop-posters",
        "score-sheet",
        "tie-break",
    ]:
        assert not re.findall(r"(?i)\b(?:cars?|drive\w*|cards?|draw\w*|deck)\b", paper(sheet, run)), sheet

import pytest

from checkpoints.standings import compute_standings
from finish.payouts import pay_prize, take_back_prize
from office.records.treasurer import treasurers_report
from rally.changes import Refused
from rally.money import money_summary
from rally.prizes import plan_prizes, remove_prize, save_prize
from rally.setup import change_settings
from scoring.prizes import Award
from tests import day
from tests.day import OLIVE, url
from tests.factories import PrizeFactory, RallyFactory
from tests.finish.pages import confirm, publish
from tests.money.books import button, press


def change_first_prize(rally, **values):
    prize = rally.prizes.first()
    vars(prize).update(values)
    save_prize(prize, by=OLIVE)


@pytest.fixture
def field(rally):
    """Ann has 9 and Bob 8. Each has paid $30."""
    change_settings(rally, {"first_hand": 3000}, by=OLIVE)
    for name, hand in {"Ann": "4 5", "Bob": "K 8"}.items():
        day.draw(rally, f"{day.car(rally, **{name: 1}).number}A", hand)
    return rally


def test_a_surplus_is_taken_back_once_from_two_tabs(field, organizer):
    publish(organizer, field)
    pay_prize(field.players.first(), "cash", by=OLIVE)
    change_first_prize(field, amount=1000)
    for tab in [button(organizer, url("result", field), "I have it back") for _ in range(2)]:
        press(organizer, tab)
    assert money_summary(field).prizes == {"cash": 1000}


def test_a_removed_first_prize_is_pointed_out_and_offered_again(rally, organizer):
    remove_prize(rally.prizes.first(), by=OLIVE)
    assert "There is no prize for 1st place" in organizer.get(url("prizes", rally)).text
    page = press(organizer, button(organizer, url("edit_prize", rally), "Save"), amount="25")
    assert "There is no prize for" not in page.text
    assert list(rally.prizes.values_list("place", "amount")) == [(1, 2500), (2, 1000)]


def test_a_sponsors_prize_comes_neither_from_the_box_nor_from_what_was_raised(field, organizer, client):
    change_first_prize(field, amount=100000, sponsor="Hill Motors")
    change_settings(field, {"cause": "the hospice"}, by=OLIVE)
    publish(organizer, field)
    for player in field.players.all():
        pay_prize(player, "cash", by=OLIVE)
    report = treasurers_report(field)
    assert (report.totals.cash_box, plan_prizes(field).promised) == (5000, 1000)
    assert report.sections["Sponsors’ prizes"][0] == ("Paid", 100000)
    assert report.club_sums[-1] == ("Raised for the hospice", 5000)
    for shown in (False, True):
        change_settings(field, {"show_raised": shown}, by=OLIVE)
        for page in (client.get(url("front_page", field)), organizer.get(url("big_screen", field))):
            assert ("<b>$50</b> raised so far for the hospice" in page.text) == shown


def test_after_a_correction_a_sponsors_money_goes_back_and_the_clubs_is_paid(field, organizer):
    change_first_prize(field, amount=100000, sponsor="Hill Motors")
    publish(organizer, field)
    pay_prize(ann := field.players.first(), "cash", by=OLIVE)
    fields = {"card": "3", "player": "1A", "hand": 1, "reason": "misread"}
    confirm(organizer, organizer.post(url("mend_draw", field, field.draws.get(card="5").pk), fields))
    take_back_prize(ann, by=OLIVE)
    pay_prize(ann, "cash", by=OLIVE)
    assert (money_summary(field).sponsored, money_summary(field).prizes) == (0, {"cash": 1000})


def test_a_split_prize_keeps_the_sponsors_part_apart(olive):
    run = RallyFactory(organizer=olive, game="poker", ties="split")
    run.prizes.all().delete()
    PrizeFactory(rally=run, place=1, amount=1001, sponsor="Hill Motors")
    PrizeFactory(rally=run, place=2, amount=500)
    for name in ("Ann", "Bob"):
        day.draw(run, f"{day.car(run, **{name: 1}).number}A", "2H 5H 9H KH 3C")
    assert [row.awards for row in compute_standings(run).rows] == [
        [Award("1st place, shared", 751, sponsored=501)],
        [Award("1st place, shared", 750, sponsored=500)],
    ]


def test_a_share_of_the_pot_has_no_sponsor(rally):
    with pytest.raises(Refused, match="the club’s money"):
        PrizeFactory(rally=rally, place=3, share=10, sponsor="Hill Motors")

import pytest
from django.urls import reverse

from rally.models import Rally
from rally.prizes import plan_prizes
from rally.setup import rules_of
from scoring.rules import Rules
from tests import day
from tests.day import url
from tests.factories import RallyFactory

POKER_RULES = {
    "checkpoints": 5,
    "max_hands": 5,
    "repeats": "redraw",
    "missed": "finish",
    "ties": "high_card",
    "extra": "none",
}


@pytest.fixture
def run(olive):
    return RallyFactory(organizer=olive, name="Poker run", game="poker")


def test_a_name_and_a_date_make_a_rally_with_the_clubs_rules_once(organizer):
    for _ in range(2):
        organizer.post(
            reverse("new_rally"), {"name": "Spring Run", "date": "2027-04-04", "time_zone": "Europe/London"}
        )
    rally = Rally.objects.get(name="Spring Run")
    assert (rally.slug, rally.time_zone, rules_of(rally)) == ("spring-run", "Europe/London", Rules())


def test_a_baccarat_organizer_is_asked_nothing_about_poker(rally, organizer):
    form = organizer.get(url("house_rules", rally)).context["form"]
    assert [box.name for box in (*form.route(), *form.usual())] == ["checkpoints", "max_hands"]
    folded = {box.name for fold in form.folds() for box in fold.boxes}
    assert folded == {"collects", "finish_is_checkpoint", "cut_off", "must_be_present"}
    assert not any(fold.open for fold in form.folds())


def test_baccarat_can_have_a_third_checkpoint(rally, organizer):
    organizer.post(url("house_rules", rally), {"checkpoints": 3, "max_hands": 5})
    assert [one.number for one in rally.checkpoints.all()] == [1, 2, 3]


def test_the_game_is_frozen_while_a_card_counts(run, organizer):
    day.car(run, Ann=1)
    day.draw(run, "1A", "KH ? ? ? ?")
    organizer.post(url("house_rules", run), {**POKER_RULES, "ties": "split", "cut_off": "16:00"})
    run.refresh_from_db()
    assert (run.ties, f"{run.cut_off}") == ("high_card", "16:00:00")


def test_a_poker_hand_of_three_cards_cannot_be_chosen(run, organizer):
    assert "makes 3 cards" in organizer.post(url("house_rules", run), {**POKER_RULES, "checkpoints": 3}).text


def test_goods_can_be_among_split_prizes_and_go_by_lot(run, organizer):
    organizer.post(url("edit_prize", run), {"kind": "place", "place": 3, "goods": "a hamper"})
    organizer.post(url("house_rules", run), {**POKER_RULES, "ties": "split"})
    assert "the goods go by lot" in organizer.get(url("rules", run)).text


def test_shares_cannot_pass_the_whole_pot(rally, organizer):
    organizer.post(url("edit_prize", rally), {"kind": "place", "place": 3, "share": 60})
    assert "110% of the pot" in organizer.post(url("edit_prize", rally), {"kind": "worst", "share": 50}).text


def test_the_plan_sets_the_fees_against_the_prizes_that_are_unlocked(rally, organizer):
    organizer.post(url("edit_prize", rally), {"kind": "place", "place": 3, "amount": "5", "min_players": 3})
    day.car(rally, Ann=5, Bob=5)
    assert "Needs 1 more player" in organizer.get(url("home", rally)).text
    assert plan_prizes(rally).shortfall == 3000 - 1400
    day.car(rally, Cy=1)
    assert "Unlocked" in organizer.get(url("prizes", rally)).text
    assert plan_prizes(rally).shortfall == 3500 - 1700


def test_prices_keep_their_figure_in_a_currency_without_cents(rally, organizer):
    organizer.post(
        url("prices", rally), {"first_hand": "300", "further_hand": "100", "car_fee": "0", "currency": "jpy"}
    )
    assert "A first hand is ¥300, and each one after it ¥100" in organizer.get(url("rules", rally)).text


def test_the_rules_page_is_written_from_a_baccarat_rallys_settings(rally, client):
    page = client.get(url("rules", rally)).text
    for words in ("You can have 5, for $7", "1st place:</b> $20", "a sum of 10 counts 0", "draws a new hand"):
        assert words in page
    assert "flush" not in page


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({}, "you draw a replacement at the finish"),
        ({"repeats": "stand"}, "even with a rank repeated"),
        ({"missed": "out"}, "missed a checkpoint is out"),
        ({"missed": "short"}, "any kicker beats none"),
        ({"ties": "split"}, "share equally"),
        ({"extra": "swap"}, "name the card that it replaces"),
        (
            {"checkpoints": 3, "cards_1": 3, "cards_3": 3},
            "3 at checkpoint 1, 1 at checkpoint 2, 3 at checkpoint 3",
        ),
        ({"cut_off": "16:30"}, "Be at the finish by 16:30"),
        ({"must_be_present": "on"}, "You must be at the finish to win"),
    ],
)
def test_each_house_rule_reaches_the_rules_page(run, organizer, client, setting, words):
    assert organizer.post(url("house_rules", run), POKER_RULES | setting).status_code == 302
    assert words in client.get(url("rules", run)).text


def test_a_door_prize_sent_twice_is_one_prize_and_a_second_like_it_is_another(rally, organizer):
    for door in (1, 1, 2):
        organizer.post(url("edit_prize", rally), {"kind": "door", "goods": "a cap", "door": door})
    assert [prize.place for prize in rally.prizes.filter(kind="door")] == [1, 2]


def test_a_change_of_currency_logs_each_price_in_its_own_and_refuses_one_too_large(rally, organizer):
    prices = {"further_hand": "1", "car_fee": "0"}
    page = organizer.post(url("prices", rally), {**prices, "first_hand": "9999999", "currency": "KWD"})
    assert "too large an amount in KWD" in page.text
    organizer.post(url("prices", rally), {**prices, "first_hand": "3", "currency": "JPY"})
    assert rally.log.get(action="first hand changed").detail == "$3 → ¥3"


@pytest.mark.parametrize("date", ["0027-04-04", "9999-12-31"])
def test_a_slip_in_the_year_is_named(organizer, date):
    assert "can’t be right" in organizer.post(reverse("new_rally"), {"name": "Spring Run", "date": date}).text

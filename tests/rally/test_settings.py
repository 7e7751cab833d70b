"""The set-up forms, and settings that follow each other or can't go together."""

import pytest

from rally.changes import Refused
from rally.models import OtherPlace
from rally.setup import change_checkpoint, change_settings
from rally.words import TRAVEL
from tests import day
from tests.day import OLIVE, url
from tests.factories import ExtraCardFactory, PassFactory, RallyFactory
from tests.forms.sending import buttons_on
from tests.rally.test_setup import POKER_RULES


@pytest.fixture
def run(olive):
    return RallyFactory(organizer=olive, name="Poker run", game="poker")


@pytest.fixture
def dice(olive):
    return RallyFactory(organizer=olive, name="Dice run", game="dice")


def save(client, page, rally, **typed):
    answer = buttons_on(client.get(url(page, rally)))[-1].press(client, **typed)
    rally.refresh_from_db()
    return answer


def change(rally, **settings):
    change_settings(rally, settings, by=OLIVE)


def test_the_waiver_follows_the_way_of_travelling_until_the_club_edits_it(rally, organizer):
    save(organizer, "details", rally, travel="boats")
    assert rally.waiver == TRAVEL["boats"].waiver
    save(organizer, "details", rally, travel="sleds", waiver="Mind the ice.")
    save(organizer, "details", rally, travel="horses")
    assert (rally.travel, rally.waiver) == ("horses", "Mind the ice.")


def test_posts_in_the_old_shape_leave_the_newer_settings_alone(run, organizer):
    newer = {"travel": "boats", "country": "CA", "signers": "everyone", "asks_emergency_contact": True}
    newer |= {"collects": "tokens", "finish_is_checkpoint": True, "extra_cards": 3}
    newer |= {"five_of_a_kind": "below_royal_flush"}
    change(run, repeats="stand", **newer)
    details = {"name": "Renamed", "date": run.date, "time_zone": "UTC", "waiver": "Ours."}
    organizer.post(url("details", run), details)
    organizer.post(url("house_rules", run), POKER_RULES | {"repeats": "stand", "max_hands": 2})
    run.refresh_from_db()
    assert (run.name, run.max_hands) == ("Renamed", 2)
    assert {name: getattr(run, name) for name in newer} == newer


def test_the_newer_ticks_can_be_taken_off_again(run, organizer):
    change(run, asks_emergency_contact=True, finish_is_checkpoint=True)
    save(organizer, "details", run, asks_emergency_contact=[])
    save(organizer, "house_rules", run, finish_is_checkpoint=[])
    assert (run.asks_emergency_contact, run.finish_is_checkpoint) == (False, False)


def test_one_number_serves_twenty_checkpoints_but_for_the_exceptions(dice, organizer):
    save(organizer, "house_rules", dice, checkpoints="20", cards_each="3", cards_20="7", wins="low")
    assert (dice.cards_per_stop, dice.wins, dice.checkpoints.count()) == ([3] * 19 + [7], "low", 20)
    assert organizer.get(url("house_rules", dice)).context["form"].exceptions().open
    save(organizer, "house_rules", dice, cards_each="2")
    assert dice.cards_per_stop == [2] * 19 + [7]


def test_a_dice_run_is_offered_only_its_own_choices(dice, organizer):
    fields = organizer.get(url("house_rules", dice)).context["form"].fields
    assert not fields.keys() & {"repeats", "extra", "extra_cards", "five_of_a_kind"}
    assert [label for _, label in fields["ties"].choices] == ["A roll-off", "Split the prizes"]


def test_with_stamps_a_missed_checkpoint_puts_the_hand_out_unless_the_club_chooses(run, organizer):
    save(organizer, "house_rules", run, collects="stamps")
    assert run.missed == "out"
    save(organizer, "house_rules", run, collects="cards")
    assert run.missed == "finish"
    save(organizer, "house_rules", run, collects="tokens", missed_stamp="finish")
    save(organizer, "house_rules", run, max_hands="2")
    assert (run.collects, run.missed) == ("tokens", "finish")


def test_in_a_game_without_house_rules_the_missed_checkpoint_follows_the_stamps(rally, organizer):
    for collects, missed in ("stamps", "out"), ("tokens", "out"), ("cards", "finish"):
        save(organizer, "house_rules", rally, collects=collects)
        assert (rally.collects, rally.missed) == (collects, missed)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"five_of_a_kind": "below_royal_flush"}, "Let a repeated card stand"),
        ({"wins": "low"}, "“The lowest” is not a rule of a poker run"),
        ({"game": "dice"}, "is not a rule of a dice run"),
        ({"cards_per_stop": [7, 7, 7]}, "That makes 21 cards"),
        ({"cards_per_stop": [8]}, "1 to 7 cards"),
        ({"cards_per_stop": []}, "1 to 20 checkpoints"),
        ({"cards_per_stop": [5], "finish_is_checkpoint": True}, "can’t be the only checkpoint"),
        ({"extra_cards": 6}, "1 to 5 extra cards"),
        ({"travel": "kites"}, "is not one of cars, motorcycles"),
        ({"country": "XX"}, "not a country’s code"),
    ],
)
def test_settings_that_cannot_go_together_are_refused_with_the_reason(run, settings, reason):
    with pytest.raises(Refused, match=reason):
        change(run, **settings)


def test_a_refusal_comes_back_with_what_was_chosen_in_sight(run, organizer):
    page = save(organizer, "house_rules", run, five_of_a_kind="below_straight_flush")
    assert "Let a repeated card stand" in page.text
    assert buttons_on(page)[-1].shows("five_of_a_kind") == ["below_straight_flush"]
    assert [fold.title for fold in page.context["form"].folds() if fold.open] == ["The same card twice"]


@pytest.mark.parametrize(
    ("settings", "why"),
    [({"collects": "tokens"}, "With tokens"), ({"finish_is_checkpoint": True}, "As the finish")],
)
def test_no_pass_or_poster_is_left_where_nobody_would_use_it(run, settings, why):
    issued, last = PassFactory(rally=run, checkpoint=5), run.checkpoints.get(number=5)
    with pytest.raises(Refused, match=f"{why}.* Mona has a pass for checkpoint 5"):
        change(run, **settings)
    issued.delete()
    shop = OtherPlace.objects.create(checkpoint=last, number=2, unmanned=True)
    with pytest.raises(Refused, match=f"{why}.* Checkpoint 5 has a poster"):
        change(run, **settings)
    shop.delete()
    change(run, **settings)
    with pytest.raises(Refused, match=why):
        change_checkpoint(last, {"unmanned": True}, by=OLIVE)


def test_a_shorter_route_cannot_make_a_monitors_checkpoint_the_finish(run):
    change(run, finish_is_checkpoint=True)
    PassFactory(rally=run, checkpoint=4)
    with pytest.raises(Refused, match="As the finish, checkpoint 4"):
        change(run, cards_per_stop=[2, 1, 1, 1])


def test_the_limit_on_extra_cards_cannot_go_below_what_is_sold(run):
    change(run, extra="add", extra_cards=3)
    player = day.car(run, Ann=1).players.get()
    for number in (1, 2):
        ExtraCardFactory(player=player, number=number)
    for lower in {"extra_cards": 1}, {"extra": "none"}:
        with pytest.raises(Refused, match="has bought 2 extra cards for hand 1"):
            change(run, **lower)
    change(run, extra_cards=2)


def test_the_log_tells_of_a_change_in_the_events_words(dice):
    change(dice, travel="motorcycles", car_fee=500, cards_per_stop=[2, 3], ties="split", must_be_present=True)
    assert set(dice.log.exclude(action="rally created").values_list("action", "detail")) == {
        ("way of travelling changed", "Cars → Motorcycles"),
        ("waiver changed", ""),
        ("bike fee changed", "$0 → $5"),
        ("dice per stop changed", "5, 5, 5, 5, 5 → 2, 3"),
        ("ties changed", "A roll-off → Split the prizes"),
        ("must be present changed", "no → yes"),
    }


@pytest.mark.parametrize(
    ("page", "setting"),
    [
        ("details", {"signers": "nobody"}),
        ("details", {"cause": "the hospice"}),
        ("prices", {"member_first_hand": 0}),
        ("prices", {"car_fee": 100}),
        ("house_rules", {"collects": "stamps"}),
    ],
)
def test_a_rare_setting_is_folded_away_until_it_is_in_use(rally, organizer, page, setting):
    def unfolded():
        folds = organizer.get(url(page, rally)).context["form"].folds()
        return {box.name for fold in folds if fold.open for box in fold.boxes}

    assert unfolded() == set()
    change(rally, **setting)
    assert unfolded() >= setting.keys()

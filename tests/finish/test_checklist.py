"""Home says what is left to set up, and then what to do next."""

from datetime import date

from checkpoints.standings import compute_standings
from finish.next_step import next_step
from rally.kinds import kinds
from rally.models import OtherPlace, Stage
from rally.setup import change_settings, create_event
from rally.stages import move_to
from tests import day
from tests.day import OLIVE, url
from tests.factories import PassFactory, PrizeFactory
from tests.finish.pages import go_ahead
from tests.forms.sending import buttons_on


def event(olive, kind):
    return create_event(olive, {"name": "Run", "date": date(2027, 4, 4)}, kinds()[kind])


def to_do(organizer, rally):
    return {task.title: task for task in organizer.get(url("home", rally)).context["to_do"]}


def test_a_new_rally_has_a_checklist_and_no_warnings_and_each_task_can_be_done(rally, organizer):
    assert "Needs attention" not in organizer.get(url("home", rally)).text
    assert list(to_do(organizer, rally)) == ["The finish", "Checkpoints", "Monitors"]
    change_settings(rally, {"finish_address": "The Swan"}, by=OLIVE)
    rally.checkpoints.update(place="The mill")
    PassFactory(rally=rally, checkpoint=1)
    assert [task.address for task in to_do(organizer, rally).values()] == [url("new_pass", rally) + "?job=2"]
    PassFactory(rally=rally, checkpoint=2)
    assert "all done" in organizer.get(url("home", rally)).text


def test_tokens_need_a_dealer_and_no_monitor(olive, organizer):
    ride = event(olive, "horses")
    assert list(to_do(organizer, ride)) == ["The finish", "Checkpoints", "A dealer"]
    PassFactory(rally=ride)
    assert "A dealer" not in to_do(organizer, ride)
    move_to(ride, Stage.ROAD, by=OLIVE)
    page = organizer.get(url("home", ride)).text
    assert ("The horses are on the trail." in page, "Needs attention" in page) == (True, False)


def test_each_place_of_a_zone_needs_its_own_poster_or_pass(olive, organizer):
    walk = event(olive, "walk")
    zone = walk.checkpoints.first()
    OtherPlace.objects.create(checkpoint=zone, number=2, unmanned=True)
    assert "Monitors" not in to_do(organizer, walk)
    manned = OtherPlace.objects.create(checkpoint=zone, number=3)
    PassFactory(rally=walk, checkpoint=1)
    tasks = to_do(organizer, walk)
    assert (tasks["Posters"].news[:10], "Monitors" in tasks) == ("6 to print", True)
    assert organizer.get(tasks["Posters"].address).status_code == 200
    walk.passes.update(place=manned)
    assert "Monitors" not in to_do(organizer, walk)


def test_posters_are_ticked_off_as_they_are_printed_and_a_new_one_opens_the_task_again(olive, organizer):
    walk = event(olive, "walk")

    def press_the_button(query=""):
        sheet = organizer.get(url("print_sheet", walk, "stop-posters") + query)
        next(one for one in buttons_on(sheet) if one.route == "tick_posters").press(organizer)
        task = to_do(organizer, walk).get("Posters")
        return task and task.news[:10]

    assert press_the_button("?checkpoint=2") == "4 to print"
    assert press_the_button() is None
    assert press_the_button("?checkpoint=2") == "1 to print"  # not printed after all
    assert press_the_button() is None
    OtherPlace.objects.create(checkpoint=walk.checkpoints.first(), number=2, unmanned=True)
    assert to_do(organizer, walk)["Posters"].news.startswith("1 to print")


def test_an_extra_card_without_a_price_and_a_skipped_place_are_still_to_do(olive, organizer):
    run = event(olive, "poker")
    change_settings(run, {"extra": "add"}, by=OLIVE)
    PrizeFactory(rally=run, place=4, amount=100)
    assert {"Prices", "Prizes"} <= to_do(organizer, run).keys()


def test_real_trouble_shows_beside_the_checklist_and_outlasts_it(rally, organizer):
    day.car(rally, Ann=1, pays="")
    page = organizer.get(url("home", rally)).text
    assert ("Not paid" in page, "Before the start" in page) == (True, True)
    move_to(rally, Stage.ROAD, by=OLIVE)
    page = organizer.get(url("home", rally)).text
    assert ("Checkpoints 1 and 2 have no monitor’s pass" in page, "Before the start" in page) == (True, False)


def test_an_award_that_is_not_given_yet_is_the_next_step(rally, organizer):
    PrizeFactory(rally=rally, kind="judged", name="Best of Show")
    day.car(rally, Ann=1)
    day.draw(rally, "1A", "4 5")
    go_ahead(organizer, rally)
    rally.refresh_from_db()
    assert next_step(rally, compute_standings(rally))[1:3] == ("Give the awards", "tie_break")

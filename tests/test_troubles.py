"""Troubles that users of tools like this one have reported. Each test is what happens here instead."""

import csv
import io

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from finish.exports import check_sheet_csv
from rally.setup import change_settings, rules_of
from scoring.sheet_reader import read_sheet
from tests import day
from tests.day import OLIVE, url
from tests.factories import DrawFactory, PassFactory
from tests.finish.pages import go_ahead, publish


def a_draw(hand, card, player="1A"):
    return DrawFactory(player=player, hand=hand, card=card)


def statuses(answer):
    return [result["status"] for result in answer.json()["results"]]


def counting(rally):
    return sorted(rally.slots.values_list("player__code", "hand", "draw__card"))


def test_resending_a_batch_changes_nothing(rally, player, monitor):
    batch = [a_draw(1, "K"), a_draw(2, "9")]
    assert monitor.post("draws", draws=batch).json() == monitor.post("draws", draws=batch).json()
    assert rally.draws.count() == 2


def test_one_bad_entry_gets_its_own_final_answer(rally, player, monitor):
    batch = [a_draw(1, "K"), a_draw(2, "eleven"), a_draw(2, "9")]
    assert statuses(monitor.post("draws", draws=batch)) == ["counted", "refused", "counted"]


def test_two_phones_that_took_the_same_person_are_both_kept_for_the_organizer(
    rally, player, monitor, organizer
):
    monitor.send("1A", 1, "K")
    day.Phone(monitor.held, "spare").send("1A", 1, "9")
    (case,) = organizer.get(url("review", rally)).context["held_cards"]
    assert (case.rival.card, case.held.card) == ("K", "9")


def test_007_matches_7(rally, monitor, organizer):
    day.car(rally, Bob=1)
    day.car(rally, number=7, Ann=1)
    assert monitor.send("007", 1, "K")["status"] == "counted"
    assert organizer.get(url("cars", rally), {"q": "007"}).url == url("car", rally, 7)


def test_a_card_against_the_wrong_number_moves_and_its_history_shows(rally, player, monitor, organizer):
    day.car(rally, Bob=1)
    monitor.send("2A", 1, "K", replaces=monitor.send("1A", 1, "K")["id"])
    assert counting(rally) == [("2A", 1, "K")]
    assert "Replaced" in organizer.get(url("player", rally, "1A")).text
    assert "Card moved away" in organizer.get(url("log", rally), {"q": "1A"}).text


def test_undo_takes_a_card_out_of_the_result(rally, player, monitor):
    day.draw(rally, "1A", "? 5")
    recorded = monitor.send("1A", 1, "4")
    assert day.places(rally)["1A"][0] == 1
    monitor.send("1A", 1, None, replaces=recorded["id"])
    assert day.places(rally)["1A"][0] is None


def test_a_withdrawn_players_later_cards_count_again_on_reinstatement(rally, player, organizer):
    organizer.post(url("withdraw", rally, 1, "1A"))
    day.draw(rally, "1A", "4 5", "2 2")
    assert day.places(rally) == {}
    organizer.post(url("withdraw", rally, 1, "1A") + "?reinstate", {"reason": "withdrawn in error"})
    assert day.places(rally) == {"1A": (1, "$20")}


def test_times_show_in_the_rallys_zone(rally, player, monitor, organizer):
    change_settings(rally, {"time_zone": "America/New_York"}, by=OLIVE)
    monitor.send("1A", 1, "K", at="2026-09-20T18:03:11Z")
    rally.log.update(at="2026-09-20T18:03:11Z")
    for page in (url("player", rally, "1A"), url("log", rally)):
        assert "14:03:11" in organizer.get(page).text


def test_a_bad_import_is_told_by_row_and_none_of_it_is_applied(rally, organizer):
    roster = SimpleUploadedFile("roster.csv", b"Name,Hands\nAnn Lee,2\nBob Roy,seven hundred\n")
    page = organizer.post(url("import_roster", rally), {"file": roster})
    assert "Row 3, Hands" in page.text
    assert not rally.cars.exists()


def test_a_name_with_a_comma_survives_a_round_trip(rally):
    names = ['Lee, Ann "Annie"', "=1+1", "Hélène; Ito"]
    day.car(rally, **dict.fromkeys(names, 1))
    rally.refresh_from_db()
    exported = check_sheet_csv(rally)
    assert [entry.name for entry in read_sheet(exported.encode(), rules_of(rally))[0]] == names
    assert not any(cell.startswith("=") for row in csv.reader(io.StringIO(exported)) for cell in row)


def test_one_checkpoints_sheet_prints_alone(rally, player, organizer):
    page = organizer.get(url("print_sheet", rally, "check-sheets"), {"checkpoint": 2}).text
    paper = page.partition("</form>")[2].rpartition("</select>")[2]
    assert ("Checkpoint 2" in paper, "Checkpoint 1" in paper) == (True, False)


def test_a_spare_phone_only_scans_a_pass(rally, player):
    held = PassFactory(rally=rally, name="Mona", checkpoint=1)
    assert Client().get(held.get_absolute_url()).status_code == 200
    assert day.Phone(held, "spare").send("1A", 1, "K")["status"] == "counted"


def test_results_stay_hidden_until_published_and_closing_the_rally_can_be_undone(
    rally, player, organizer, client
):
    def shown():
        return "Ann" in client.get(url("results", rally)).text

    day.draw(rally, "1A", "4 5", "2 2")
    assert not shown()
    publish(organizer, rally)
    assert shown()
    organizer.post(url("change_stage", rally), {"stage": "finish", "was": "published"})
    assert not shown()


def test_removing_a_car_can_be_undone(rally, player, organizer):
    organizer.post(url("withdraw", rally, 1))
    assert "1A" not in day.places(rally)
    organizer.post(url("withdraw", rally, 1) + "?reinstate")
    assert "1A" in day.places(rally)


def test_a_correction_does_not_silently_change_a_finished_play_off(rally, organizer, dealer):
    day.car(rally, Ann=1, Bob=1)
    for code in ("1A", "1B"):
        day.draw(rally, code, "4 5")
    go_ahead(organizer, rally)
    day.draw(rally, "1A", "K 8", tie_break=1)
    day.draw(rally, "1B", "K 7", tie_break=1)
    fields = {"card": "9", "player": "1B", "hand": 1, "reason": "misread"}
    page = organizer.post(url("mend_draw", rally, rally.draws.get(card="7").pk), fields)
    assert "from 2nd, <b>$10</b> to 1st, <b>$20</b>" in " ".join(page.text.split())
    assert day.places(rally)["1A"] == (1, "$20")

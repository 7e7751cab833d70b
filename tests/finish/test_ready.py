from checkpoints.standings import compute_standings
from finish.readiness import readiness
from tests import day
from tests.day import url
from tests.finish.pages import REASON, go_ahead, looked_at_result, publish


def still_open(rally):
    return readiness(rally, compute_standings(rally)).summary


def test_everything_that_is_open_is_listed(field, organizer, monitor):
    day.car(field, signed=False, pays="", Di=1)
    monitor.send("1A", 1, "7")
    summary = "1 held card, 2 missing cards, 2 open checkpoints, 1 unsigned car, 1 unpaid car"
    assert still_open(field) == summary
    page = organizer.get(url("ready", field)).text
    for words in (
        "1 card is held",
        "4A Di",
        "Mona’s phone",
        "Last heard",
        "Not closed",
        "Not signed",
        "Not paid",
    ):
        assert words in page


def test_a_closed_phone_and_a_finished_paper_sheet_leave_nothing_open(field, organizer, monitor):
    monitor.post("close", ids=[])
    organizer.post(url("close_checkpoint", field, 2))
    assert still_open(field) == ""
    assert "3 cars aren’t" in organizer.get(url("ready", field)).text
    assert "No tie touches a prize" in go_ahead(organizer, field, reason="").text


def test_going_ahead_regardless_takes_a_reason(field, organizer):
    assert "Give a reason" in go_ahead(organizer, field, reason="").text
    field.refresh_from_db()
    assert not field.tie_break_open


def test_going_ahead_logs_the_reason_and_gives_up_the_missing_cards(field, organizer):
    day.car(field, Di=2)
    day.draw(field, "4A", "9 ?", "3 3")
    assert day.places(field)["1A"] == (1, "")
    go_ahead(organizer, field)
    assert day.places(field) == {"1A": (1, "$20"), "2A": (2, "$10"), "4A": (3, ""), "3A": (4, "")}
    entry = field.log.get(action="went ahead")
    assert (entry.detail, entry.reason) == ("1 missing card, 2 open checkpoints", REASON)


def test_a_reason_does_not_cover_what_opened_after_the_organizer_looked(field, organizer):
    seen = organizer.get(url("ready", field)).context["open"].fingerprint
    day.car(field, Di=1)
    page = organizer.post(url("go_ahead", field), {"seen": seen, "usual": REASON}, follow=True)
    assert "has changed since you looked" in page.text
    assert not field.players.filter(gave_up=True).exists()


def test_going_back_a_stage_awaits_the_missing_cards_again(field, organizer):
    day.car(field, Di=1)
    go_ahead(organizer, field)
    organizer.post(url("change_stage", field), {"stage": "road", "was": "finish"})
    assert "2 missing cards" in still_open(field)


def test_publishing_is_refused_if_the_standings_changed_since_the_organizer_looked(field, organizer):
    looked = looked_at_result(organizer, field)
    day.car(field, Di=1)
    day.draw(field, "4A", "3 4")
    assert "standings have changed" in organizer.post(url("publish", field), looked, follow=True).text
    publish(organizer, field)
    assert field.published


def test_a_tie_for_a_prize_cannot_be_published(tied, organizer):
    assert url("publish", tied) not in organizer.get(url("result", tied)).text
    forged = {"standings_seen": compute_standings(tied).fingerprint, "next": url("result", tied)}
    assert "isn’t settled" in organizer.post(url("publish", tied), forged, follow=True).text
    assert not tied.published


def test_publishing_with_something_open_takes_a_reason(field, organizer):
    looked = looked_at_result(organizer, field) | {"usual": ""}
    assert "Still open: 2 open checkpoints" in organizer.post(url("publish", field), looked, follow=True).text


def test_a_stale_home_page_cannot_take_the_rally_backwards(field, organizer):
    publish(organizer, field)
    organizer.post(url("change_stage", field), {"stage": "road", "was": "sign_in"})
    field.refresh_from_db()
    assert field.published


def test_home_names_the_next_step_all_day(rally, organizer):
    def step():
        return organizer.get(url("home", rally)).context["step"].label

    assert step() == "Sign in the first car"
    day.car(rally, Ann=1, Bob=1)
    assert step() == "Start the rally"
    organizer.post(url("change_stage", rally), {"stage": "road"})
    assert step() == "Open the finish desk"
    organizer.post(url("change_stage", rally), {"stage": "finish"})
    day.draw(rally, "1A", "4 5")
    day.draw(rally, "1B", "4 5")
    assert step() == "Ready to finish?"
    go_ahead(organizer, rally)
    assert step() == "Play the tie-break"
    day.draw(rally, "1A", "4 4", tie_break=1)
    day.draw(rally, "1B", "4 3", tie_break=1)
    assert step() == "Check and publish the result"
    publish(organizer, rally)
    assert step() == "Pay the prizes"
    for code in ("1A", "1B"):
        organizer.post(url("pay_prize", rally, code), {"method": "cash"})
    assert step() == "Reports and exports"


def test_home_goes_by_the_cards_when_the_start_was_forgotten(field, organizer):
    assert organizer.get(url("home", field)).context["step"].label == "Ready to finish?"


def test_a_refund_that_the_club_owes_needs_attention(rally, player, organizer):
    organizer.post(url("withdraw", rally, 1))
    assert "Owed a refund" in organizer.get(url("home", rally)).text
    assert "Still to refund" in organizer.get(url("money", rally)).text

from django.test import Client

from rally.models import Stage
from rally.setup import change_checkpoint
from rally.stages import move_to
from rally.web.ticket_links import short_code
from tests import day
from tests.day import OLIVE, ticket, url
from tests.finish.pages import go_ahead, publish


def test_a_ticket_spells_out_the_sum_and_says_what_is_to_come(rally, player, client):
    day.draw(rally, "1A", "7 8", "K ?")
    page = client.get(ticket(rally, "1A")).text
    for words in (
        "7 + 8 = 15, counts 5",
        "Still to come: checkpoint 2",
        "has paid $4",
        "Lost? Head for the finish",
    ):
        assert words in page


def test_it_tells_of_a_tie_break_only_once_that_is_on_and_of_the_place_only_at_the_end(
    tied, organizer, client
):
    assert "tie-break" not in client.get(ticket(tied, "1A")).text.lower()
    go_ahead(organizer, tied)
    assert "draw 2 new hands" in client.get(ticket(tied, "1A")).text
    day.draw(tied, "1A", "4 4", "A A", tie_break=1)
    day.draw(tied, "2A", "K 7", tie_break=1)
    assert "$20" not in client.get(ticket(tied, "1A")).text
    publish(organizer, tied)
    page = client.get(ticket(tied, "1A")).text
    assert "You came 1st" in page
    assert "$20" in page


def test_one_ticket_does_not_open_another(field, client):
    assert client.get(ticket(field, "1A").replace("1A-", "2A-")).status_code == 404


def test_a_ticket_printed_ahead_says_to_keep_it(rally, client):
    assert "hasn’t entered this ticket yet" in client.get(ticket(rally, "40A")).text


def test_a_short_code_is_read_as_people_type_it(field, client):
    typed = "00" + short_code(field, "1A").lower().replace("-", " ").replace("0", "o")
    assert client.post(url("find_ticket", field), {"code": typed}).url == ticket(field, "1A")


def test_guessing_at_one_car_does_not_lock_out_the_car_park(field, client):
    for guess in range(10):
        assert (
            "No ticket has that code"
            in client.post(url("find_ticket", field), {"code": f"1-{guess}UUUUU"}).text
        )
    for spelling in (short_code(field, "1A"), "#0" + short_code(field, "1A")):
        assert "too many tries" in client.post(url("find_ticket", field), {"code": spelling}).text
    assert client.post(url("find_ticket", field), {"code": short_code(field, "2A")}).status_code == 302


def poster(rally):
    checkpoint = rally.checkpoints.first()
    change_checkpoint(checkpoint, {"unmanned": True}, by=OLIVE)
    move_to(rally, Stage.ROAD, by=OLIVE)
    return url("scan_stop", rally, checkpoint.poster_token)


def test_a_poster_deals_once_to_each_ticket_that_the_phone_has_opened(rally, client):
    day.car(rally, Ann=2, Bob=1)
    scan = poster(rally)
    client.get(ticket(rally, "1A"))
    assert client.post(url("find_ticket", rally), {"code": short_code(rally, "1B"), "next": scan}).url == scan
    for code in ("1A", "1A", "1B"):
        page = client.post(scan, {"code": code}, follow=True)
    assert page.text.count("data-face-down") == rally.draws.count() == 3


def test_a_poster_deals_and_shows_nothing_without_the_ticket(rally, player):
    page = Client().post(poster(rally), {"code": "1A"}, follow=True)
    assert "Who is drawing?" in page.text
    assert not rally.draws.exists()


def test_a_car_that_only_registered_cannot_enter_itself_at_a_poster(rally, player, client):
    scan = poster(rally)
    rally.cars.update(arrived=False)
    client.get(ticket(rally, "1A"))
    assert "checked in" in client.post(scan, {"code": "1A"}, follow=True).text
    assert not rally.draws.exists()

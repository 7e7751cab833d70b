from datetime import timedelta

import pytest
from django.utils import timezone

from checkpoints.devices import give_up_on
from checkpoints.models import Device
from checkpoints.progress import checkpoint_states, stranded_phones
from rally.amendments import set_withdrawn
from rally.setup import change_checkpoint
from tests import day
from tests.checkpoints.cards import card, send

pytestmark = pytest.mark.usefixtures("player")


def close(phone, *draws):
    answer = phone.post("close", ids=[draw["id"] for draw in draws]).json()
    return answer["closed"], answer["missing"]


def closed(rally):
    return [state.closed for state in checkpoint_states(rally)]


def test_a_phone_closes_only_when_the_server_has_all_of_its_draws(rally, monitor):
    king, five = card("1A", 1, "K"), card("1A", 2, "5")
    send(monitor, king)
    assert close(monitor, king, five) == (False, [five["id"]])
    assert closed(rally) == [False, False]
    send(monitor, five)
    assert close(monitor, king, five) == (True, [])
    assert closed(rally) == [True, False]


def test_a_later_draw_reopens_the_phone_but_a_resend_does_not(rally, monitor):
    king = card("1A", 1, "K")
    send(monitor, king)
    close(monitor, king)
    send(monitor, king)
    assert closed(rally)[0]
    send(monitor, card("1A", 2, "5"))
    assert not closed(rally)[0]


def test_two_phones_on_one_pass_must_both_close(rally, monitor):
    spare = day.Phone(monitor.held, "spare")
    spare.sheet()
    close(monitor)
    assert not closed(rally)[0]
    give_up_on(Device.objects.get(name="spare"), True, by=day.OLIVE)
    assert closed(rally)[0]


def test_a_request_need_not_name_its_device(rally, monitor):
    king = card("1A", 1, "K")
    monitor.client.post("/api/v1/draws", {"draws": [king]}, "application/json")
    assert monitor.client.post("/api/v1/close", {"ids": [king["id"]]}, "application/json").json()["closed"]
    assert closed(rally)[0]


def test_closing_with_something_that_is_no_id_gets_400(monitor):
    assert monitor.post("close", ids=["seven"]).status_code == 400


def test_a_checkpoint_with_no_phone_is_open_until_the_organizer_closes_it(rally):
    change_checkpoint(rally.checkpoints.get(number=2), {"closed": True}, by=day.OLIVE)
    assert closed(rally) == [False, True]


def test_a_phones_heartbeat_is_noted_once_a_minute_and_raises_no_version(rally, monitor):
    def after_asking():
        monitor.sheet()
        rally.refresh_from_db()
        return rally.version, Device.objects.get().last_heard

    version, heard = after_asking()
    assert after_asking() == (version, heard)
    Device.objects.update(last_heard=timezone.now() - timedelta(seconds=61))
    same_version, later = after_asking()
    assert same_version == version and later > heard


def test_an_unchanged_sheet_is_not_sent_again(monitor):
    sheet = monitor.sheet()
    since = {"since": f"{sheet['epoch']}.{sheet['version']}"}
    assert monitor.client.get("/api/v1/sheet", since).json() == {"unchanged": True, "epoch": sheet["epoch"]}
    send(monitor, card("1A", 1, "K"))
    assert monitor.client.get("/api/v1/sheet", since).json()["draws"][0]["card"] == "K"


def test_progress_leaves_out_withdrawn_players(rally):
    bob = day.car(rally, Bob=3).players.get()
    day.draw(rally, "1A", "4 5", "K ?")
    day.draw(rally, "2A", "4 5")
    set_withdrawn(bob, True, by=day.OLIVE, reason="Broke down")
    assert [(state.drawn, state.expected) for state in checkpoint_states(rally)] == [(2, 2), (1, 2)]


def test_an_open_phone_is_stranded_when_the_servers_address_changes(rally, monitor):
    monitor.sheet()
    Device.objects.update(address="http://old.example:8000")
    assert stranded_phones(checkpoint_states(rally), "http://old.example:8000") == []
    assert stranded_phones(checkpoint_states(rally), "http://new.example:8000") == [Device.objects.get()]
    close(monitor)
    assert stranded_phones(checkpoint_states(rally), "http://new.example:8000") == []

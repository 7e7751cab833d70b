"""The organizer's ways in: the paper grid, an uploaded sheet and a phone's hand-over."""

import json
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from checkpoints.models import Device
from checkpoints.progress import checkpoint_states
from checkpoints.review import mend_draw, strike_draw
from tests import day
from tests.day import url
from tests.factories import CarFactory


def type_line(organizer, rally, line):
    return organizer.post(url("paper_line", rally, 1), {"line": line})


def test_a_typed_line_fills_the_hands_in_order_and_typing_it_again_changes_nothing(rally, player, organizer):
    assert "Saved" in type_line(organizer, rally, "1a k 9").text
    assert "Already here" in type_line(organizer, rally, "001 K 9").text
    assert sorted(rally.slots.values_list("hand", "draw__card")) == [(1, "K"), (2, "9")]


@pytest.mark.parametrize(
    ("line", "message"),
    [("1a k 11", "is not a card"), ("1a k 9 3", "draws 2 here"), ("5a k", "no player 5A")],
)
def test_a_wrong_line_is_named_and_none_of_it_is_stored(rally, player, organizer, line, message):
    answer = type_line(organizer, rally, line)
    assert (answer.status_code, message in answer.text) == (422, True)
    assert not rally.draws.exists()


def test_a_line_that_clashes_is_held_and_says_so(rally, player, organizer):
    type_line(organizer, rally, "1a k")
    assert "Held: that hand already has another card" in type_line(organizer, rally, "1a q").text


def test_the_grid_names_who_is_still_short_before_the_sheet_is_closed(rally, player, organizer):
    day.car(rally, Bob=1, Cy=1)
    type_line(organizer, rally, "1a k")
    type_line(organizer, rally, "2a 9")
    assert "Still short of a card here: 1A, 2B." in organizer.get(url("paper_grid", rally, 1)).text


def upload(organizer, rally, text, **fields):
    file = SimpleUploadedFile("sheet.csv", text.encode())
    return organizer.post(url("upload_sheet", rally), {"file": file, **fields}, follow=True)


def test_an_upload_is_previewed_before_anything_is_stored(rally, player, organizer):
    type_line(organizer, rally, "1a k")
    sheet = "Sunday\n\nPlayer;Checkpoint 1;Checkpoint 2\nann;king;9\nAnn;4;\n"
    assert "Cards: 2 new, 1 already here" in upload(organizer, rally, sheet).text
    assert rally.draws.count() == 1
    assert "The cards are in: 2 new" in upload(organizer, rally, sheet, confirm="").text
    assert "The cards are in: 3 already here" in upload(organizer, rally, sheet, confirm="").text
    assert rally.slots.count() == 3


def test_an_upload_with_a_wrong_card_stores_none_of_it(rally, player, organizer):
    page = upload(organizer, rally, "Player,Checkpoint 1\nAnn,K\nAnn,11\n", confirm="")
    assert "Row 3, Checkpoint 1" in page.text
    assert not rally.draws.exists()


def test_an_upload_accounts_for_every_row_and_any_can_be_left_out(rally, player, organizer):
    sheet = 'Player,Checkpoint 1,Notes\nAnn,K,\nZed,4,"late\nAnn,9,\nTotal,3,\n'
    page = upload(organizer, rally, sheet)
    assert "2 read, 1 left out, 1 with a problem" in page.text
    assert "Row 3: a quote" in page.text
    assert (
        "The cards are in: 2 new" in upload(organizer, rally, sheet, rows_to_leave_out="3", confirm="").text
    )


def test_a_hand_over_goes_in_once_as_text_or_as_a_file(rally, player, organizer, monitor):
    draw = {"id": str(uuid4()), "player": "1A", "hand": 1, "card": "K"}
    who = {"pass": monitor.held.pk, "monitor": "Mona", "checkpoint": 1, "device": "phone"}
    text = json.dumps({"cardrally": 1, "rally": rally.slug, **who, "draws": [draw]})
    assert "1 new" in organizer.post(url("handover", rally), {"text": f"Here: {text}"}, follow=True).text
    file = SimpleUploadedFile("cards.txt", text.encode("utf-16"))
    assert "1 already here" in organizer.post(url("handover", rally), {"file": file}, follow=True).text
    assert "only part of one" in organizer.post(url("handover", rally), {"text": text[:40]}).text
    assert rally.draws.get().recorded_by == "Mona"


def test_the_organizer_is_told_of_phones_stranded_under_an_old_address(rally, organizer, monitor):
    monitor.sheet()
    assert "address has changed" not in organizer.get(url("home", rally)).text
    Device.objects.update(address="http://old-hotspot.test:8000")
    for page in ("home", "checkpoints"):
        assert "address has changed" in organizer.get(url(page, rally)).text
    organizer.post(url("close_phone", rally, Device.objects.get().pk))
    assert "address has changed" not in organizer.get(url("home", rally)).text


def test_an_upload_says_that_a_card_was_struck_or_corrected_since(rally, player, organizer):
    sheet = "Player,Checkpoint 1,Checkpoint 2\nAnn,K,9\nAnn,4,\n"
    upload(organizer, rally, sheet, confirm="")
    strike_draw(rally.draws.get(card="K"), by=day.OLIVE, reason="misread")
    mend_draw(rally.draws.get(card="9"), player=player, hand=1, card="8", by=day.OLIVE, reason="misread")
    words = "1 already here, 1 struck or dismissed earlier, and left out, 1 corrected earlier"
    assert words in upload(organizer, rally, sheet).text
    assert words in upload(organizer, rally, sheet, confirm="").text


def test_an_upload_warns_first_of_a_car_that_the_desk_has_not_seen(rally, organizer):
    CarFactory(rally=rally, hands={"Ann": 1}, expected=True)
    assert "hasn’t checked in car 1" in upload(organizer, rally, "Player,Checkpoint 1\nAnn,K\n").text
    assert not rally.cars.get().arrived


def test_the_whole_sheet_is_one_state_on_every_page_and_can_be_reopened(rally, player, organizer, monitor):
    def closed():
        pages = [
            organizer.get(url("paper_grid", rally, 1)).text,
            organizer.get(url("checkpoints", rally)).text,
        ]
        return [(">Closed<" in page, "Reopen" in page) for page in pages]

    monitor.sheet()
    organizer.post(url("close_checkpoint", rally, 1))
    assert closed() == [(False, True)] * 2
    monitor.post("close", ids=[])
    assert closed() == [(True, True)] * 2
    organizer.post(url("close_checkpoint", rally, 1), {"reopen": 1})
    assert not rally.checkpoints.get(number=1).closed


def test_an_organizer_who_only_looks_at_a_sheet_opens_nothing(rally, player, organizer, monitor):
    monitor.post("close", ids=[])
    organizer.get(url("open_sheet", rally, 1))
    own = day.Phone(rally.passes.get(holder__isnull=False), "laptop")
    own.sheet()
    assert checkpoint_states(rally)[0].closed
    own.send("1A", 1, "K")
    assert not checkpoint_states(rally)[0].closed

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from finish.payouts import must_settle_up
from rally.changes import Refused
from rally.entries import Signed, sign_waiver
from rally.models import Signature, Stage
from rally.registration.registering import set_registration
from rally.setup import change_settings
from rally.signing.mending import set_minor
from rally.stages import move_to
from tests import day
from tests.day import OLIVE, url
from tests.rally.signing.people import person, sign, sign_the_family, waiting

TIM = {"name_0": "Ann Lee", "plays_0": "1", "name_1": "Tim Lee", "under_18_1": "on"}


def test_a_car_is_cleared_only_by_its_last_signature(everyone, family):
    sign("Ann")
    assert family.lacks == ["Bob Lee's signature", "a guardian's signature for Tim Lee"]
    sign("Bob")
    assert (everyone.cars.unsigned().numbers(), must_settle_up(family)) == ([1], True)
    sign("Tim", guardian="Gwen Ash")
    assert (everyone.cars.unsigned().numbers(), must_settle_up(family), family.lacks) == ([], False, [])


@pytest.mark.parametrize(("signers", "left"), [("nobody", [1, 2]), ("driver", [1]), ("everyone", [])])
def test_starting_the_rally_follows_the_setting(rally, family, signers, left):
    sign("Ann")
    day.car(rally, Cy=1, signed=False)
    change_settings(rally, {"signers": signers}, by=OLIVE)
    move_to(rally, Stage.ROAD, by=OLIVE)
    assert rally.cars.filter(has_left=True).numbers() == left
    assert rally.cars.unsigned().numbers() == [number for number in (1, 2) if number not in left]


def test_changing_the_setting_and_back_loses_no_signature(rally, family):
    sign_the_family()
    for signers in ("nobody", "driver", "everyone"):
        change_settings(rally, {"signers": signers}, by=OLIVE)
        assert family.signed


def test_a_driver_who_is_a_minor_needs_a_guardian_too(family):
    set_minor(person("Ann"), True, by=OLIVE)
    with pytest.raises(Refused, match="Ann Lee is under 18"):
        sign_waiver(family, Signed(Signature.Kind.PAPER), by=OLIVE)
    sign_waiver(family, Signed(Signature.Kind.PAPER, guardian="Gwen Ash"), by=OLIVE)
    assert waiting(family) == ["Bob Lee", "Tim Lee"]


@pytest.mark.parametrize("name", ["Ann", "Bob"])
def test_marking_someone_who_signed_as_a_minor_can_be_undone(rally, family, desk_helper, name):
    sign_the_family()
    mark = url("mark_minor", rally, 1, person(name).pk)
    desk_helper.post(mark, {"minor": "yes"})
    assert waiting(family) == [f"{name} Lee"]
    desk_helper.post(mark, {"minor": "no"})
    assert waiting(family) == []


def test_a_guardian_cannot_stand_for_an_adult(family):
    sign_the_family()
    set_minor(person("Tim"), False, by=OLIVE)
    assert waiting(family) == ["Tim Lee"]
    sign("Tim")
    assert family.signed


def test_the_desks_form_takes_each_way_of_signing(everyone, desk_helper):
    more = {"name_3": "Bob Lee", "on_paper_3": "on", "name_4": "Cy Park", "typed_name_5": "Nobody's seat"}
    signatures = {"typed_name": "Ann Lee", "strokes_1": "M1 2L3 4", "guardian_name_1": "Gwen Ash"}
    page = desk_helper.post(url("sign_in", everyone), TIM | signatures | more, follow=True)
    kinds = [person(name).signature.kind for name in ("Ann", "Tim", "Bob")]
    assert kinds == ["typed", "drawn", "paper"] and waiting(everyone.cars.get()) == ["Cy Park"]
    assert "by their guardian Gwen Ash" in page.text
    assert "Not signed: Cy Park<" in desk_helper.get(url("cars", everyone)).text
    assert "Gwen" not in repr(list(everyone.log.values()))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"on_paper_1": "on"}, "Tim Lee is under 18, so a parent or guardian signs"),
        ({"on_paper_1": "on", "guardian_name_1": "tim lee"}, "That is Tim Lee’s own name"),
        ({"typed_name_1": "Tim Lee", "guardian_name_1": "Gwen Ash"}, "types their own name"),
        ({"strokes_1": "<script>"}, "come through"),
    ],
)
def test_a_minors_own_signature_is_refused_and_the_rest_is_kept(everyone, desk_helper, fields, message):
    page = desk_helper.post(url("sign_in", everyone), {**TIM, "strokes": "M1 2L3 4", **fields})
    assert message in page.text and "M1 2L3 4" in page.text and not everyone.cars.exists()


def test_those_who_register_can_sign_later_but_not_on_paper(everyone, client):
    set_registration(everyone, by=OLIVE, open=True)
    form = {**TIM, "on_paper": "on", "guardian_name_1": "Gwen Ash"}
    page = client.post(url("register", everyone), form, follow=True)
    assert "Ann Lee, Tim Lee (by a guardian)" in page.text and "/sign/1-" in page.text
    assert person("Tim").guardian == "Gwen Ash"


def test_where_nobody_signs_no_page_speaks_of_it(rally, organizer, client):
    day.car(rally, Cy=1)
    change_settings(rally, {"signers": "nobody"}, by=OLIVE)
    set_registration(rally, by=OLIVE, open=True)
    pages = [
        client.get(url("register", rally)),
        client.post(url("register", rally), {"name_0": "Ann", "plays_0": "1"}, follow=True),
        organizer.post(url("sign_in", rally), {"name_0": "Bob", "plays_0": "1"}, follow=True),
        *(organizer.get(url(name, rally)) for name in ("sign_in", "registration", "erase_details")),
        organizer.get(url("cars", rally), {"unsettled": ""}),
        organizer.get(url("car", rally, 1)),
        organizer.get(url("sign", rally, 3), follow=True),
        organizer.get(url("print_sheet", rally, "sign-in")),
        client.get(day.ticket(rally, "3A")),
    ]
    assert rally.cars.count() == 3
    for page in pages:
        text = re.sub(r"(?i)sign(ed)?( the car)?[- ]in\b", "", strip_tags(page.text))
        assert page.status_code == 200 and not re.findall(r"(?i).*(?:\bsign|own risk).*", text)


def test_the_sheet_has_a_line_for_each_person(rally, family, organizer):
    sign("Tim", guardian="Gwen Ash")
    change_settings(rally, {"waiver": "New words."}, by=OLIVE)
    sheet = organizer.get(url("print_sheet", rally, "sign-in"), {"spare_rows": 0}).text
    assert re.findall(r'"signs">\s*<div>([^<]+)', sheet) == ["Ann Lee", "Bob Lee", "Tim Lee"]
    assert "Guardian: Gwen Ash" in sheet and "earlier wording was signed for Tim Lee (car 1)" in sheet


def test_more_cars_take_no_more_queries(rally, family, organizer):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for address in (url("cars", rally), url("home", rally), url("print_sheet", rally, "sign-in")):
                organizer.get(address)
        return len(made)

    few = queries()
    for number in range(4):
        day.car(rally, **{f"Driver {number}": 1, f"Passenger {number}": 0})
    assert queries() <= few

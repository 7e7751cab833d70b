from rally.amendments import change_details
from rally.models import Stage
from rally.passengers import remove_passenger, split_player
from rally.roster.importing import import_roster
from rally.setup import change_settings
from rally.signing.mending import set_minor
from rally.stages import move_to
from tests import day
from tests.day import OLIVE, url
from tests.forms.sending import buttons_on
from tests.rally.roster.lists import read
from tests.rally.signing.people import person, sign, sign_the_family, waiting


def button(page, label):
    return next(one for one in buttons_on(page) if one.control.label.startswith(label))


def rename(client, rally, **names):
    typed = {f"name_{person(old).pk}": new for old, new in names.items()}
    return button(client.get(url("car_details", rally, 1)), "Save").press(client, **typed)


def test_a_respelling_keeps_the_signature(rally, family, desk_helper):
    sign_the_family()
    assert rename(desk_helper, rally, Ann="Anne Lee", Tim="Timothy Lee").status_code == 302
    assert family.signed


def test_quite_another_name_is_asked_about(rally, family, desk_helper):
    sign_the_family()
    bob, tim = person("Bob").pk, person("Tim").pk
    page = rename(desk_helper, rally, Bob="Robert Lee", Tim="Zoe Park")
    assert page.text.count("Is this the same person?") == 2 and person("Bob").name == "Bob Lee"
    button(page, "Save").press(desk_helper, **{f"same_{bob}": "yes", f"same_{tim}": "no"})
    assert (waiting(family), person("Zoe").guardian, person("Robert").signature.mark) == (
        ["Zoe Park"],
        "",
        "Bob",
    )


def test_signatures_and_ages_follow_a_change_of_driver(rally, family, desk_helper):
    sign("Tim", guardian="Gwen Ash")
    signed_at = person("Tim").signature.signed_at
    rename(desk_helper, rally, Ann="Tim Lee", Tim="Ann Lee")
    tim = person("Tim")
    assert (tim.is_driver, tim.minor, tim.guardian, tim.signature.signed_at) == (
        True,
        True,
        "Gwen Ash",
        signed_at,
    )
    assert waiting(family) == ["Bob Lee", "Ann Lee"] and not person("Ann").minor


def test_a_passenger_replaced_while_only_drivers_signed_has_not_signed(rally, family):
    sign_the_family()
    change_settings(rally, {"signers": "driver"}, by=OLIVE)
    change_details(family, {person("Bob").pk: "Zoe Park"}, description="", phone="", by=OLIVE)
    change_settings(rally, {"signers": "everyone"}, by=OLIVE)
    assert waiting(family) == ["Zoe Park"]


def test_where_only_the_driver_signs_another_name_brings_a_reminder(rally, desk_helper):
    car = day.car(rally, Ann=1)
    assert "still counts" not in desk_helper.get(rename(desk_helper, rally, Ann="Anne").url).text
    assert "Anne’s signature still counts" in desk_helper.get(rename(desk_helper, rally, Ann="Zoe").url).text
    assert car.signed


def test_passengers_come_and_go(rally, family, desk_helper):
    sign_the_family()
    split_player(person("Bob"), 2, by=OLIVE)
    assert family.signed
    desk_helper.post(url("add_passenger", rally, 1), {"name": "Zoe Park", "plays": "0", "minor": "on"})
    assert family.lacks == ["a guardian's signature for Zoe Park"]
    remove_passenger(person("Zoe"), played_as="", by=OLIVE)
    assert family.signed


def test_a_corrected_list_keeps_signatures_and_a_minor_who_moves_stays_one(everyone):
    import_roster(everyone, read("Car,Name,Hands\n1,Ann Lee,1\n1,Tim Lee,1\n2,Cy Park,1"), by=OLIVE)
    set_minor(person("Tim"), True, by=OLIVE)
    sign("Ann", "Cy")
    import_roster(everyone, read("Car,Name,Hands\n1,Ann Lee,3\n2,Cy Park,1\n2,Tim Lee,1"), by=OLIVE)
    first, second = everyone.cars.all()
    assert first.signed and second.lacks[1:] == ["a guardian's signature for Tim Lee"]


def test_an_old_page_takes_back_only_the_signature_that_it_showed(rally, family, desk_helper):
    sign_the_family()
    take_back = button(desk_helper.get(url("take_back_signature", rally, 1, person("Bob").pk)), "Take it")
    take_back.press(desk_helper)
    assert waiting(family) == ["Bob Lee"]
    sign("Bob")
    assert "a newer signature" in take_back.press(desk_helper).text and family.signed


def test_once_the_car_has_left_taking_back_needs_an_organizer_and_a_reason(rally, organizer, desk_helper):
    car = day.car(rally, Ann=1)
    move_to(rally, Stage.ROAD, by=OLIVE)
    take_back = button(organizer.get(url("take_back_signature", rally, 1, person("Ann").pk)), "Take it")
    assert "only an organizer" in take_back.press(desk_helper, reason="Wrong car").text
    assert "Give a reason" in take_back.press(organizer).text and car.signed
    take_back.press(organizer, reason="Wrong car")
    assert not car.signed


def test_one_tap_records_a_known_guardians_signature_on_paper(rally, family, desk_helper):
    family.people.filter(minor=True).update(guardian="Gwen Ash")
    *_, for_tim = (one for one in buttons_on(desk_helper.get(url("car", rally, 1))) if one.route == "sign")
    for_tim.press(desk_helper)
    assert waiting(family) == ["Ann Lee", "Bob Lee"]

from rally.amendments import renumber_car, set_withdrawn
from rally.passengers import remove_passenger
from rally.setup import change_settings
from rally.signing.links import signing_path
from rally.web.ticket_links import signing_token, ticket_token
from tests import day
from tests.day import OLIVE, url
from tests.factories import RallyFactory
from tests.forms.sending import buttons_on
from tests.open_pages import OpenPage
from tests.rally.signing.people import person, sign, sign_the_family, waiting


def pad(client, rally, name):
    (button,) = buttons_on(client.get(signing_path(rally, 1), {"person": person(name).pk}))
    return button


def test_the_link_shows_its_own_cars_names_and_nothing_more(rally, family, client):
    day.car(rally, Cy=1, signed=False)
    sign("Tim", guardian="Gwen Ash")
    page = client.get(signing_path(rally, 1)).text
    assert all(text in page for text in ("Ann Lee", "Tim Lee", "at my own risk"))
    assert not any(text in page for text in ("Cy<", "Gwen", "555-0142", ticket_token(rally, "1A")))
    client.post(f"{signing_path(rally, 1)}?person={person('Cy').pk}", {"typed_name": "Cy"})
    assert rally.cars.unsigned().numbers() == [1, 2] and not person("Ann").signature


def test_no_other_secret_opens_it(olive, rally, family, client):
    day.car(rally, Cy=1)
    other = signing_token(RallyFactory(organizer=olive, name="Other"), 1)
    for token in (other, ticket_token(rally, "1A"), f"2{signing_token(rally, 1)[1:]}", "9" * 5000):
        assert client.get(url("sign_by_phone", rally, token)).status_code == 404


def test_a_second_phone_cannot_replace_a_signature(rally, family, client):
    first, second = pad(client, rally, "Bob"), pad(client, rally, "Bob")
    first.press(client, typed_name="Bob Lee")
    answer = second.press(client, typed_name="Someone", under_18="on", guardian_name="Someone")
    assert "already a signature for Bob Lee" in client.get(answer.url).text
    assert (person("Bob").signature.mark, person("Bob").minor) == ("Bob Lee", False)


def test_a_guardian_can_say_that_someone_is_a_minor_but_not_the_reverse(rally, family, client):
    pad(client, rally, "Bob").press(client, under_18="on", guardian_name="Gwen Ash", typed_name="Gwen Ash")
    assert person("Bob").minor
    assert "Give their name" in pad(client, rally, "Tim").press(client, strokes="M1 2L3 4").text
    assert waiting(family) == ["Ann Lee", "Tim Lee"]


def test_a_phone_cannot_vouch_for_paper(rally, family, client):
    page = client.post(pad(client, rally, "Ann").address, {"on_paper": "on"})
    assert "Sign in the box, or type your name" in page.text and not person("Ann").signature


def test_a_wording_that_changed_is_shown_before_it_is_signed(rally, family, client):
    old = pad(client, rally, "Ann")
    change_settings(rally, {"waiver": "New words."}, by=OLIVE)
    page = old.press(client, typed_name="Ann Lee")
    assert "Read it again" in page.text and not person("Ann").signature
    buttons_on(page)[0].press(client)
    assert person("Ann").signature.waiver == "New words."


def test_a_page_for_someone_who_was_removed_signs_for_nobody_else(rally, family, client):
    old = pad(client, rally, "Tim")
    remove_passenger(person("Tim"), played_as="", by=OLIVE)
    answer = old.press(client, guardian_name="Gwen Ash", typed_name="Gwen Ash")
    assert "nothing was signed" in client.get(answer.url).text
    assert waiting(family) == ["Ann Lee", "Bob Lee"]


def test_the_link_outlasts_a_new_number_but_not_a_withdrawal(rally, family, client):
    renumber_car(family, 30, by=OLIVE)
    assert "Sign for car 30" in client.get(signing_path(rally, 1)).text
    set_withdrawn(family, True, by=OLIVE)
    page = client.get(signing_path(rally, 1)).text
    assert "is withdrawn" in page and "Ann Lee" not in page


def test_where_only_the_driver_signs_the_link_opens_on_the_pad(rally, client, desk_helper):
    car = day.car(rally, Ann=1, Bob=1, signed=False)
    assert signing_path(rally, 1) in desk_helper.get(url("car", rally, 1)).text
    page = client.get(signing_path(rally, 1))
    assert "Bob" not in page.text and "Under 18" not in page.text
    buttons_on(page)[0].press(client, typed_name="Ann")
    assert car.signed


def test_an_open_ticket_has_the_link_until_the_last_has_signed(rally, family, monitor):
    ticket = OpenPage(day.ticket(rally, "1A"))
    monitor.send("1A", 1, "K")
    ticket.poll()
    assert "Still to sign" in ticket.text
    sign_the_family()
    ticket.poll()
    assert "Still to sign" not in ticket.text

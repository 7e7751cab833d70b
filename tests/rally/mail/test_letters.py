"""What is sent, and to whom."""

from datetime import timedelta
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from office.records.erasing import details_held, erase_details
from rally.amendments import check_in, renumber_car, set_withdrawn
from rally.mail.announcing import announce
from rally.mail.outbox import unconfirmed
from rally.models import Letter, Person, Rally, Stage
from rally.roster.importing import import_roster
from rally.setup import change_settings
from tests import day
from tests.day import OLIVE, url
from tests.events.club import press
from tests.factories import PASSWORD, RallyFactory
from tests.post_office import link_in, text_in
from tests.rally.mail.riders import register
from tests.rally.roster.lists import read

LIST = "Name,Email\nAnn Lee,ann@home.test\nBob Roy,bob@home.test\nCy Park,\n"


def follow(link):
    return Client().get(urlsplit(link).path, follow=True)


def ask_for_tickets(rally, address):
    return Client().post(url("lost_ticket", rally), {"email": address}).text.replace(address, "")


def test_a_confirmation_has_the_number_the_fee_and_links_that_open(rally, mail):
    change_settings(rally, {"club": "Véhicules, anciens"}, by=OLIVE)
    page = register(rally, name_1="Bob Lee", plays_1="1")
    assert ("A copy is on its way to ann@home.test" in page.text, mail.taken) == (True, [])
    (letter,) = mail.collect()
    assert (letter["To"], letter["Subject"]) == ("ann@home.test", "Sunday rally: you are car 1")
    assert letter["From"] == '"Véhicules, anciens" <rally@club.test>'
    assert "say your number, and pay $7." in text_in(letter)
    assert "Also emailed to ann@home.test" in follow(link_in(letter, "See your entry")).text
    assert urlsplit(link_in(letter, "Ticket 1B")).path == day.ticket(rally, "1B")
    assert follow(link_in(letter, "Add it to your calendar")).text.startswith("BEGIN:VCALENDAR")
    assert mail.collect() == []


def test_with_no_account_nobody_is_asked_for_an_address_or_offered_an_email(rally, client):
    assert "Bookmark this page" in register(rally).text
    pages = [url(name, rally) for name in ("register", "front_page", "find_ticket", "lost_ticket")]
    for address in (*pages, reverse("login"), reverse("forgotten_password")):
        assert "email" not in client.get(address, follow=True).text.lower(), address
    assert (Person.objects.get().email, Letter.objects.count()) == ("", 0)


def test_an_address_is_optional_but_a_mistyped_one_is_asked_for_again(rally, mail):
    assert "That isn’t an email address" in register(rally, email="ann.home.test").text
    assert "Bookmark this page" in register(rally, email="").text
    assert (rally.cars.count(), mail.collect()) == (1, [])


def test_a_form_sent_twice_is_confirmed_once(rally, mail):
    once = uuid4()
    for _ in range(2):
        register(rally, once=once)
        mail.collect()
    assert len(mail.taken) == 1


def test_what_is_rolled_back_sends_nothing(rally, mail):
    with transaction.atomic():
        register(rally)
        assert Letter.objects.count() == 1
        transaction.set_rollback(True)
    assert mail.collect() == []


def test_a_late_letter_says_what_is_true_by_then(rally, mail):
    register(rally)
    register(rally, "Bob Roy", "bob@home.test")
    renumber_car(rally.cars.get(number=1), 40, by=OLIVE)
    set_withdrawn(rally.cars.get(number=2), True, by=OLIVE)
    assert [one["Subject"] for one in mail.collect()] == ["Sunday rally: you are car 40"]


def test_links_never_follow_the_host_that_a_visitor_names(rally, olive, mail, settings):
    settings.ALLOWED_HOSTS, olive.email = ["*"], "olive@home.test"
    olive.save()
    Client(headers={"Host": "elsewhere.test"}).post(reverse("forgotten_password"), {"email": olive.email})
    assert link_in(mail.collect()[0], "Choose").startswith("http://127.0.0.1:")


def test_what_people_typed_stays_text(rally, mail):
    Rally.objects.update(name="<b>Run</b> =?utf-8?q?=0ABcc:_x@home.test?=", club="A\r\nBcc: x@home.test")
    register(rally, "<i>Ann", name_1="Win at prizes.test", plays_1="1")
    (letter,) = mail.collect()
    html = letter.get_body(["html"]).get_content()
    assert (letter["Bcc"], "<i>" in html, "<b>Run" in html) == (None, False, False)
    assert ("for <i>Ann" in text_in(letter), "prizes.test" in html + text_in(letter)) == (True, False)


def test_a_stranger_gets_five_confirmations_a_day_however_the_address_is_spelled(rally, mail):
    spellings = ["vic@gmail.com", "V.ic@gmail.com", "vic+1@gmail.com", "v.i.c+x@googlemail.com"] * 2
    other = RallyFactory()
    for n, address in enumerate(spellings):
        register((rally, other)[n % 2], f"Prank {'abcdefgh'[n]}", address)
    assert (Person.objects.count(), len(mail.collect())) == (8, 5)
    assert unconfirmed(rally) == []
    Letter.objects.update(made_at=timezone.now() - timedelta(hours=25))
    register(rally, "Vic", "vic@gmail.com")
    assert len(mail.collect()) == 1


def test_a_lost_ticket_goes_to_the_entrys_address_and_the_page_tells_nothing(rally, mail):
    import_roster(rally, read(LIST), by=OLIVE)
    check_in(rally.cars.get(number=2), by=OLIVE)
    known, unknown = (ask_for_tickets(rally, one) for one in ("BOB@home.test", "who@home.test"))
    (letter,) = mail.collect()
    assert (known == unknown, letter["To"]) == (True, "bob@home.test")
    assert "Bob Roy" in follow(link_in(letter, "Ticket 2A")).text
    assert "Ann" not in text_in(letter) and "sign-in desk" not in text_in(letter)


def test_tickets_are_sent_again_three_times_a_day_and_once_for_a_double_tap(rally, mail):
    import_roster(rally, read(LIST), by=OLIVE)
    arrived = []
    for _ in range(4):
        ask_for_tickets(rally, "ann@home.test")
        ask_for_tickets(rally, "ann@home.test")
        arrived.append(len(mail.collect()))
    assert arrived == [1, 1, 1, 0]


def test_an_import_sends_nothing_until_the_organizer_asks_and_then_once(rally, organizer, mail):
    import_roster(rally, read(LIST), by=OLIVE)
    assert mail.collect() == []
    organizer.post(url("email_confirmations", rally), {"shown": "1"})
    assert mail.collect() == []
    press(organizer, url("announcements", rally), "Email the confirmations")
    organizer.post(url("email_confirmations", rally), {"shown": "2"})
    assert [one["To"] for one in mail.collect()] == ["ann@home.test", "bob@home.test"]


def test_a_password_link_goes_to_the_address_that_was_given_with_the_password(organizer, mail, client):
    given = {"email": "olive@home.test", "password": "a guess"}
    assert "That isn’t your password" in organizer.post(reverse("own_address"), given).text
    client.post(reverse("forgotten_password"), given)
    assert mail.collect() == []

    organizer.post(reverse("own_address"), given | {"password": PASSWORD})
    for _ in range(5):
        client.post(reverse("forgotten_password"), {"email": "Olive@home.test"})
        mail.collect()
    assert len(mail.taken) == 3
    new = {"new_password1": "a longer drive", "new_password2": "a longer drive"}
    link = urlsplit(link_in(mail.taken[0], "Choose a new password")).path
    assert "My rallies" in press(client, link, "Save the password", **new)


@pytest.mark.parametrize("since", ["another address", "four days"])
def test_a_password_link_that_was_held_up_is_dropped(olive, mail, client, since):
    olive.email = "olive@home.test"
    olive.save()
    client.post(reverse("forgotten_password"), {"email": olive.email})
    if since == "four days":
        Letter.objects.update(made_at=timezone.now() - timedelta(days=4))
    else:
        olive.email = "olive@work.test"
        olive.save()
    assert (mail.collect(), Letter.objects.get().state) == ([], "dropped")


def test_erasing_takes_the_addresses_out_of_the_outbox_too(rally, mail):
    register(rally)
    Person.objects.update(email="")
    Rally.objects.update(stage=Stage.PUBLISHED)
    assert details_held(rally)["Email addresses"] == 1
    erase_details(rally, by=OLIVE)
    assert not Letter.objects.exists()


def test_a_long_name_with_a_comma_is_still_one_sender(rally, mail):
    Rally.objects.update(
        club="American Legion Riders, Post 1234, Department of Oklahoma, Northeastern District"
    )
    register(rally)
    assert [one.addr_spec for one in mail.collect()[0]["From"].addresses] == ["rally@club.test"]


@pytest.mark.parametrize("address", ["vic@ho\xadme.test", "vic@straße.test"])
def test_a_domain_that_has_many_spellings_is_refused(rally, mail, address):
    assert "That isn’t an email address" in register(rally, email=address).text


def test_a_later_entrant_is_told_what_has_been_announced(rally, mail):
    announce(rally, "Rain date: Sunday", by=OLIVE)
    register(rally)
    assert "From the organizer: Rain date: Sunday" in text_in(mail.collect()[0])


def test_a_car_that_gives_the_desk_an_address_gets_its_tickets(rally, desk_helper, mail):
    typed = {"name_0": "Ann Lee", "on_paper": "on", "email": "ann@home.test", "fee_shown": 300}
    press(desk_helper, url("sign_in", rally), "Sign the car in", **typed)
    (letter,) = mail.collect()
    assert ("Ticket 1A" in text_in(letter), "sign-in desk" in text_in(letter)) == (True, False)


def test_the_organizer_is_warned_before_those_who_paid_are_asked_for_more(rally, organizer, mail):
    listed = SimpleUploadedFile(
        "list.csv", b"Name,Email,Paid\nAnn Lee,ann@home.test,2\nBob Roy,b@home.test,3\n"
    )
    page = organizer.post(url("import_roster", rally), {"file": listed, "confirm": "yes"})
    assert "1 car has paid less than the fee" in page.text
    assert "It tells 1 car that there is something to pay" in organizer.get(url("announcements", rally)).text
    press(organizer, url("announcements", rally), "Email the confirmations")
    assert "You have paid $2." in text_in(mail.collect()[0])


def test_after_the_result_nobody_is_sent_to_the_desk(rally, mail):
    import_roster(rally, read(LIST), by=OLIVE)
    Rally.objects.update(stage=Stage.PUBLISHED)
    ask_for_tickets(rally, "ann@home.test")
    assert "desk" not in text_in(mail.collect()[0])

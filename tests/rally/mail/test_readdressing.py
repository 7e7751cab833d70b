import pytest

from rally.mail.announcing import announce
from rally.mail.outbox import confirm_all, unconfirmed
from rally.models import Person, Stage
from rally.roster.importing import import_roster
from rally.stages import move_to
from tests import day
from tests.day import OLIVE, url
from tests.events.club import press
from tests.rally.mail.riders import register
from tests.rally.roster.lists import read


def correct(client, rally, name, address):
    person = Person.objects.get(name=name)
    press(client, url("car_details", rally, person.car.number), "Save", **{f"email_{person.pk}": address})


def arrived(mail):
    return sorted((one["To"], one["Subject"].partition(": ")[2]) for one in mail.collect())


@pytest.mark.parametrize("sent", [True, False])
def test_the_right_address_gets_what_was_meant_for_the_wrong_one(rally, desk_helper, mail, sent):
    register(rally, email="ann@hone.test")
    announce(rally, "Rain", email=True, by=OLIVE)
    if sent:
        mail.collect()
    correct(desk_helper, rally, "Ann Lee", "ann@home.test")
    assert arrived(mail) == [("ann@home.test", "Rain"), ("ann@home.test", "you are car 1")]


def test_two_who_shared_an_address_each_get_their_own(rally, desk_helper, mail):
    register(rally)
    register(rally, "Bob Roy")
    announce(rally, "Rain", email=True, by=OLIVE)
    correct(desk_helper, rally, "Bob Roy", "bob@home.test")
    assert arrived(mail) == [
        ("ann@home.test", "Rain"),
        ("ann@home.test", "you are car 1"),
        ("bob@home.test", "Rain"),
        ("bob@home.test", "you are car 2"),
    ]


def test_an_address_that_has_had_the_announcement_does_not_get_it_again(rally, desk_helper, mail):
    register(rally)
    register(rally, "Bob Roy", "ann@hone.test")
    announce(rally, "Rain", email=True, by=OLIVE)
    mail.collect()
    correct(desk_helper, rally, "Bob Roy", "ann@home.test")
    assert arrived(mail) == [("ann@home.test", "you are car 2")]


def test_an_address_that_is_no_longer_on_an_entry_gets_nothing(rally, desk_helper, mail):
    register(rally)
    cancelling = register(rally, "Bob Roy", "bob@home.test")
    announce(rally, "Rain", email=True, by=OLIVE)
    correct(desk_helper, rally, "Ann Lee", "")
    press(cancelling.client, cancelling.wsgi_request.path, "Cancel this registration")
    assert arrived(mail) == []


def test_an_address_that_an_import_corrected_is_offered_its_confirmation(rally, mail):
    import_roster(rally, read("Name,Email\nAnn Lee,ann@hone.test\n"), by=OLIVE)
    confirm_all(rally, shown="1", by=OLIVE)
    Person.objects.update(email="ann@home.test")
    assert (arrived(mail), [one.to for one in unconfirmed(rally)]) == ([], ["ann@home.test"])


def test_the_desk_cannot_have_the_tickets_of_a_car_that_has_left(rally, desk_helper, mail):
    person = day.car(rally, Ann=1).people.get()
    move_to(rally, Stage.ROAD, by=OLIVE)
    typed = {f"name_{person.pk}": "Ann", f"email_{person.pk}": "des@home.test"}
    assert "only an organizer" in desk_helper.post(url("car_details", rally, 1), typed).text
    assert Person.objects.get().email == ""


def test_a_name_is_corrected_whatever_is_stored_or_left_out_as_the_address(rally, desk_helper):
    person, details = day.car(rally, Ann=1).people.get(), url("car_details", rally, 1)
    Person.objects.update(email="ann at home")
    press(desk_helper, details, "Save", **{f"name_{person.pk}": "Anne"})
    desk_helper.post(details, {f"name_{person.pk}": "Anna"})  # as a program would post
    assert Person.objects.values_list("name", "email").get() == ("Anna", "ann at home")

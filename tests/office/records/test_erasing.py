from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection

from rally.amendments import add_passenger, change_emergency_contact
from rally.entries import Contact, NewPerson, Signed, sign_waiver
from rally.models import Person, Signature, Stage
from rally.models.rally import WAIVER
from rally.roster.importing import import_roster
from rally.setup import change_settings
from rally.signing.signatures import sign_for
from rally.stages import move_to
from tests import day
from tests.day import OLIVE, url
from tests.factories import RallyFactory
from tests.rally.roster.lists import read

PRIVATE = [
    "555-0101",
    "hal@example.org",
    "M12 34L56 78",
    "555-0199",
    "Gwen Ash",
    "M98 76L54 32",
    "Ned Kin",
    "555-0177",
]


def add_details(rally):
    import_roster(rally, read("Car,Name,Phone,Email\n9,Hal,555-0101,hal@example.org"), by=OLIVE)
    sign_waiver(rally.cars.get(number=9), Signed(Signature.Kind.DRAWN, "M12 34L56 78"), by=OLIVE)
    change_settings(rally, {"organizer_phone": "555-0199", "signers": "everyone"}, by=OLIVE)
    add_passenger(car := rally.cars.get(number=9), NewPerson("Tim"), by=OLIVE)
    sign_for(car.people.last(), Signed(Signature.Kind.DRAWN, "M98 76L54 32", "Gwen Ash"), by=OLIVE)
    change_emergency_contact(car, Contact("Ned Kin", "555-0177"), by=OLIVE)


def still_stored():
    """In any table and, for SQLite, anywhere in its files."""
    stored = repr([list(model.objects.values()) for model in apps.get_models()]).encode()
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        stored += b"".join(one.read_bytes() for one in (file, Path(f"{file}-wal")) if one.exists())
    return [text for text in PRIVATE if text.encode() in stored]


@pytest.mark.django_db(transaction=True)
def test_erasing_leaves_no_trace_and_keeps_the_result(finished, organizer):
    add_details(finished)
    places = day.places(finished)
    assert still_stored() == PRIVATE
    organizer.post(url("erase_details", finished), {"sure": "on"})
    assert still_stored() == []
    assert day.places(finished) == places
    assert finished.published
    assert finished.cars.get(number=9).signature.waiver == WAIVER
    assert finished.cars.get(number=9).signed


def test_another_rally_keeps_its_details(olive, finished, organizer):
    add_details(RallyFactory(organizer=olive, name="Other"))
    organizer.post(url("erase_details", finished), {"sure": "on"})
    assert Person.objects.get(name="Hal").email == "hal@example.org"


def test_erasing_takes_a_tick_and_a_finished_rally(finished, organizer):
    add_details(finished)
    assert "Nothing has been erased" in organizer.post(url("erase_details", finished)).text
    move_to(finished, Stage.FINISH, by=OLIVE)
    assert "isn’t finished" in organizer.post(url("erase_details", finished), {"sure": "on"}).text
    assert Person.objects.get(name="Hal").phone == "555-0101"

"""Names as they are typed, imported, shortened and searched for."""

import io

import pytest

from checkpoints.paper import read_upload
from rally.models import Rally
from rally.roster.names import name_key
from rally.web.public_names import public_name
from rally.web.search import matcher
from scoring.sheet_walk import Sheet
from tests import day
from tests.day import url

PERSIAN = "علی\u200cرضا"
FAMILY = "The Lees 👨\u200d👩\u200d👧"
WALES = "Dai 🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.fixture(params=["form", "roster"])
def enter(request, rally, organizer):
    def by_form(name):
        return organizer.post(url("sign_in", rally), {"name_0": name, "plays_0": "1"})

    def by_roster(name):
        file = io.BytesIO(f"Name,Car,Hands\n{name},1,1\n".encode())
        return organizer.post(url("import_roster", rally), {"file": file, "confirm": ""})

    return by_form if request.param == "form" else by_roster


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("\u202eAnn\u200f \u2067Lee\u2069\u061c", "Ann Lee"),
        ("An\u00adn\u2060 \u3164 \u200dLee\u200c", "Ann Lee"),
        ("\u200fדוד כהן\u200e", "דוד כהן"),
        ("Rene\u200b\u0301e", "Renée"),
        (PERSIAN, PERSIAN),
        (FAMILY, FAMILY),
        (WALES, WALES),
    ],
)
def test_a_name_keeps_only_what_shapes_its_letters(rally, enter, typed, kept):
    enter(typed)
    assert str(rally.players.get()) == f"1A {kept}"


@pytest.mark.parametrize("blank", ["\u200b", "\u200e \u200f", "\u3164", "\u2800", "\u200d\ufe0f\u034f"])
def test_a_name_that_shows_nothing_is_missing(rally, enter, blank):
    page = enter(blank)
    assert not rally.cars.exists()
    assert "This field is required" in page.text or "the name is missing" in page.text


def test_a_name_that_was_stored_with_a_direction_mark_is_still_the_same_person(rally):
    day.car(rally, **{"\u200fדוד כהן": 1})
    assert read_upload(rally, Sheet.open("Player,Checkpoint 1\nדוד כהן,K\n".encode()))[0].code == "1A"
    assert name_key("\u200fדוד כהן") == name_key("דוד כהן")


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Ann Lee & Bob", "Ann L. & Bob"),
        ("Hugh Marlow Jr.", "Hugh M."),
        ("Hugh Marlow, Jr., M.D.", "Hugh M."),
        ("Marlow III, Hugh", "Hugh M."),
        ("Brink, Kees", "Kees B."),
        ("van den Brink, Kees & Brink, Anna", "Kees B. & Anna B."),
        ("Ann Lee, RN", "Ann L."),
        ("LEE, ANN", "ANN L."),
        ("Dr. Ann Lee", "Ann L."),
        ("Mrs Lee", "Mrs L."),
        ("Naoki Ii", "Naoki I."),
        ("Ann Lee (guest of Bob) 🚗", "Ann L."),
        ("Ann ‘t Hart,", "Ann H."),
        ("🚗", "🚗"),
    ],
)
def test_a_short_name_is_the_first_name_and_the_surnames_initial(name, short):
    assert public_name(name, Rally(short_names=True)) == short


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("soren", "Søren Dahl"),
        ("soeren", "Søren Dahl"),
        ("Søren", "Soren Dahl"),
        ("lukasz", "Łukasz Nowak"),
        ("yildiz", "Ece Yıldız"),
        ("Köhl, Renée", "Renée Köhl"),
        ("renee kohl", "Köhl, Renée"),
        ("koehl", "Renée Köhl"),
        ("anne-marie", "Anne Marie Roy"),
        ("\u200fדוד", "דוד כהן"),
        ("علیرضا", PERSIAN),
        ("&", "Ann & Bob"),
    ],
)
def test_a_search_finds_a_name_however_it_is_spelled(typed, name):
    assert matcher(typed)("1A", name)
    assert not matcher(typed)("2A", "Cy Park")


def test_an_uploaded_sheet_keeps_apart_people_whom_a_search_finds_together(rally):
    day.car(rally, Søren=1, Soren=1)
    drafts = read_upload(rally, Sheet.open("Player,Checkpoint 1\nSoren,K\nSøren,5\n".encode()))
    assert [(one.code, one.card) for one in drafts] == [("1B", "K"), ("1A", "5")]

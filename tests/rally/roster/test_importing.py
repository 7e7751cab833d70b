import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rally.amendments import change_details, set_withdrawn
from rally.changes import Refused
from rally.models import Person, Stage
from rally.roster.importing import import_roster
from rally.stages import move_to
from tests import day
from tests.day import OLIVE, url
from tests.rally.roster.lists import FILES, read


def load(rally, file):
    return import_roster(rally, read(file), by=OLIVE)


def entered(rally):
    return {car.number: [one.name for one in car.people.all()] for car in rally.cars.all()}


def upload(organizer, rally, data, **fields):
    return organizer.post(
        url("import_roster", rally), {"file": SimpleUploadedFile("list.csv", data), **fields}
    )


def test_imported_cars_are_expected_unsigned_and_unpaid(rally):
    load(rally, (FILES / "club-list.csv").read_bytes())
    assert [(p.code, p.name, p.hands) for p in rally.players.all()] == [
        ("1A", "Ann Lee", 3),
        ("1B", "Bob Lee", 1),
        ("2A", "José Núñez", 5),
        ("3A", "Di O'Neil", 2),
    ]
    car = rally.cars.get(number=1)
    assert (car.arrived, car.signed, car.phone, rally.payments.count()) == (False, False, "555-0101", 0)


@pytest.mark.parametrize("name", ["club-list", "car-per-row", "ticket-site", "motorsport-entry-list"])
def test_importing_again_adds_nobody_twice(rally, name):
    data = (FILES / f"{name}.csv").read_bytes()
    first, before = load(rally, data), entered(rally)
    again = load(rally, data)
    assert (again.people, again.already_in, again.notes, entered(rally)) == (0, first.people, [], before)


def test_a_longer_list_adds_only_who_is_new(rally):
    load(rally, "Driver,Passenger\nAnn Lee,\nHal Ito,")
    load(rally, "Driver,Passenger\nIda Roy,\nHAL ITO,\nAnn Lee,Bob Lee")
    assert entered(rally) == {1: ["Ann Lee", "Bob Lee"], 2: ["Hal Ito"], 3: ["Ida Roy"]}


def test_names_that_the_desk_respelled_are_not_added_again(rally):
    load(rally, "Driver,Passenger\nAn Lee,Bb Lee")
    car = rally.cars.get()
    names = dict(zip(car.people.values_list("pk", flat=True), ["Ann Lee", "Bob Lee"], strict=True))
    change_details(car, names, description="", phone="", by=OLIVE)
    assert [one.row for one in load(rally, "Driver,Passenger\nAn Lee,Bb Lee").left_out] == [2, 2]
    assert entered(rally) == {1: ["Ann Lee", "Bob Lee"]}


def test_someone_who_came_in_another_way_stays_as_entered(rally):
    day.car(rally, Ann=2)
    day.car(rally, Bob=1)
    set_withdrawn(day.car(rally, Cy=1), True, by=OLIVE)
    plan = load(rally, "Car,Name,Hands\n1,Ann,3\n8,Hal,1\n8,Bob,1\n9,Cy,1")
    assert entered(rally) == {1: ["Ann"], 2: ["Bob"], 3: ["Cy"], 8: ["Hal"]}
    assert [one.message for one in plan.notes] == [
        "Row 2: Ann stays as entered in car 1 (2 hands). The file says 3 hands.",
        "Row 4: Bob is already in car 2, and stays there.",
        "Row 5: Cy is in car 3, which is withdrawn. Its page can reinstate it.",
    ]


def test_namesakes_stay_two_people_however_often_they_are_imported(rally):
    load(rally, "Car,Name\n1,Ann Lee")
    for _ in range(2):
        load(rally, "Car,Name\n2,Ann Lee\n1,Ann Lee")
    assert entered(rally) == {1: ["Ann Lee"], 2: ["Ann Lee"]}


def test_a_car_that_has_left_gets_no_new_player(rally):
    day.car(rally, Ann=1)
    move_to(rally, Stage.ROAD, by=OLIVE)
    assert load(rally, "Car,Name\n1,Ann\n1,Bob").left_out[0].row == 3
    assert entered(rally) == {1: ["Ann"]}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("6,Ida,7", "Row 3, Hands"),
        ("1,Ida,1", "Row 3: car 1 is already Ann’s"),
        ("1,Ann,2\n1,Bob,joint", "the driver has none"),
    ],
)
def test_one_problem_and_nothing_is_imported(rally, rows, message):
    day.car(rally, Ann=0, pays="")
    with pytest.raises(Refused, match=message):
        load(rally, f"Car,Name,Hands\n5,Hal,1\n{rows}")
    assert entered(rally) == {1: ["Ann"]}


def test_the_preview_stores_nothing_and_an_import_no_unmapped_column(rally, organizer):
    data = (FILES / "motorsport-entry-list.csv").read_bytes()
    assert "3 people and 3 cars to add" in upload(organizer, rally, data).text
    assert not rally.cars.exists()
    assert "3 people added" in upload(organizer, rally, data, confirm="").text
    assert entered(rally) == {1: ["Ida Roy"], 7: ["Hal Ito"], 42: ["Ann Lee"]}
    stored = repr([list(model.objects.values()) for model in apps.get_models()] + [dict(organizer.session)])
    assert "1967 Morris Minor Blue" in stored
    assert "100234" not in stored


def test_a_number_given_out_since_the_preview_brings_the_preview_back(rally, organizer):
    day.car(rally, Ann=1)
    page = upload(organizer, rally, b"Car,Name\n2,Ida\n1,Hal", confirm="").text
    assert "Nothing was imported" in page
    assert "1 problem to mend first" in page
    assert entered(rally) == {1: ["Ann"]}


def test_columns_can_be_mapped_by_hand_even_without_headings(rally, organizer):
    data = b"Ann Lee;3;x\nHal Ito;2;y"
    page = upload(organizer, rally, data)
    assert "no column is known to hold the names" in page.text
    chosen = {"headings": page.context["form"]["headings"].value(), "no_headings": "on", "confirm": ""}
    assert (
        "2 columns are marked"
        in upload(organizer, rally, data, column_0="name", column_2="name", **chosen).text
    )
    upload(organizer, rally, data, column_0="name", column_1="hands", **chosen)
    assert list(rally.players.values_list("name", "hands")) == [("Ann Lee", 3), ("Hal Ito", 2)]


def test_a_files_words_stay_text_in_the_preview(rally, organizer):
    page = upload(organizer, rally, b"Name,Hands,<i>Note\n<u>Ann,1,<s>x\nHal,<q>,").text
    assert not any(tag in page for tag in ("<i>", "<u>", "<s>", "<q>"))
    assert all(f"&lt;{tag}&gt;" in page for tag in "iusq")
    assert "&amp;lt;" not in page


def test_a_file_past_the_limit_or_none_is_refused(rally, organizer):
    assert "larger than 10 MB" in upload(organizer, rally, b"Name\n" + b"x" * 10 * 1024 * 1024).text
    assert "Choose the file first" in organizer.post(url("import_roster", rally)).text


def test_a_preview_of_many_makes_no_more_queries_than_of_few(rally, organizer):
    def queries(people):
        data = "Name\n" + "\n".join(f"Driver {n}" for n in range(people))
        load(rally, data)
        with CaptureQueriesContext(connection) as made:
            upload(organizer, rally, data.encode())
        return len(made)

    assert queries(3) == queries(60)
    assert Person.objects.count() == 60

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rally.amendments import change_details, change_hands, set_withdrawn
from rally.changes import Refused
from rally.models import Person, Stage
from rally.payments import take_payment
from rally.stages import move_to
from tests import day
from tests.day import OLIVE, url
from tests.forms.sending import buttons_on, stored
from tests.rally.roster.lists import FILES, load
from tests.workbooks import Worksheet, xlsx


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
    assert (again.people, again.already_in, again.differences, entered(rally)) == (
        0,
        first.people,
        [],
        before,
    )


def test_a_longer_list_adds_only_who_is_new(rally):
    load(rally, "Driver,Passenger\nAnn Lee,\nHal Ito,")
    load(rally, "Driver,Passenger\nIda Roy,\nHAL ITO,\nAnn Lee,Bob Lee")
    assert entered(rally) == {1: ["Ann Lee", "Bob Lee"], 2: ["Hal Ito"], 3: ["Ida Roy"]}


def test_names_that_the_desk_respelled_are_not_added_again(rally):
    load(rally, "Driver,Passenger\nAn Lee,Bb Lee")
    car = rally.cars.get()
    names = dict(zip(car.people.values_list("pk", flat=True), ["Ann Lee", "Bob Lee"], strict=True))
    change_details(car, names, description="", phone="", by=OLIVE)
    assert load(rally, "Driver,Passenger\nAn Lee,Bb Lee").unticked == 2
    assert entered(rally) == {1: ["Ann Lee", "Bob Lee"]}


def test_someone_who_came_in_another_way_stays_as_entered(rally):
    day.car(rally, Ann=2)
    day.car(rally, Bob=1)
    set_withdrawn(day.car(rally, Cy=1), True, by=OLIVE)
    plan = load(rally, "Car,Name,Hands\n1,Ann,3\n8,Hal,1\n8,Bob,1\n9,Cy,1")
    assert entered(rally) == {1: ["Ann"], 2: ["Bob"], 3: ["Cy"], 8: ["Hal"]}
    assert [(one.row, one.why_not) for one in plan.differences if not one.ticked] == [
        (row, "It may have been entered or amended by hand.") for row in (2, 4, 5)
    ]


def test_namesakes_stay_two_people_however_often_they_are_imported(rally):
    load(rally, "Car,Name\n1,Ann Lee")
    for _ in range(2):
        load(rally, "Car,Name\n2,Ann Lee\n1,Ann Lee")
    assert entered(rally) == {1: ["Ann Lee"], 2: ["Ann Lee"]}


def test_a_car_that_has_left_gets_no_new_player(rally):
    day.car(rally, Ann=1)
    move_to(rally, Stage.ROAD, by=OLIVE)
    assert load(rally, "Car,Name\n1,Ann\n1,Bob").differences[0].why_not == "The car has left."
    assert entered(rally) == {1: ["Ann"]}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("6,Ida,7", "Row 3, Hands"),
        ("1,Ida,1", "Row 3: car 1 is already Ann’s"),
        ("1,Ann,0\n1,Bob,joint", "the driver has none"),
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
    kept = repr([list(model.objects.values()) for model in apps.get_models()] + [dict(organizer.session)])
    assert "1967 Morris Minor Blue" in kept
    assert "100234" not in kept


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


def press(organizer, page, label, data, **typed):
    button = next(one for one in buttons_on(page) if one.control.label == label)
    return button.press(organizer, file=data, **typed)


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda rally: change_hands(rally.players.get(), 4, by=OLIVE),
        lambda rally: take_payment(rally.cars.get(), 300, "cash", by=OLIVE),
    ],
    ids=["amended", "paid"],
)
def test_what_the_desk_does_after_the_preview_brings_the_preview_back(rally, organizer, meanwhile):
    load(rally, "Name\nAnn")
    page = upload(organizer, rally, data := b"Name,Hands,Paid\nAnn,2,3\nHal,1,3")
    meanwhile(rally)
    before = stored()
    assert "has changed since the preview" in press(organizer, page, "Apply what is ticked", data).text
    assert stored() == before


def test_any_row_can_be_left_out_and_stays_out_when_the_file_is_mended(rally, organizer):
    page = upload(organizer, rally, data := b"Name,Hands\nAnn,1\nHal,9\nIda,1")
    assert "is not a row" in press(organizer, page, "Leave them out", data, rows_to_leave_out="Ida").text
    page = press(organizer, page, "Leave them out", data, rows_to_leave_out="4")
    assert "1 read, 1 left out, 1 with a problem" in page.text
    page = press(organizer, page, "Leave them out", data := b"Name,Hands\nAnn,1\nIda,1\nHal,5")
    press(organizer, page, "Import them", data)
    assert entered(rally) == {1: ["Ann"], 2: ["Hal"]}


def test_of_two_likely_readings_the_preview_shows_both_and_takes_the_one_chosen(rally, organizer):
    page = upload(organizer, rally, data := b"Name,Full name\nAnn Lee,Bob Roy\nHal Ito,Cy Park")
    assert all(words in page.text for words in ("Which column names", "<li>Ann Lee, 1", "<li>Cy Park, 1"))
    press(organizer, press(organizer, page, "Choose this", data), "Import them", data)
    assert entered(rally) == {1: ["Bob Roy"], 2: ["Cy Park"]}


def test_the_encoding_and_the_worksheet_can_be_chosen(rally, organizer):
    page = upload(organizer, rally, data := "Name\nVěra".encode("windows-1250"))
    assert "<b>Vìra</b>" in page.text
    page = press(organizer, page, "Leave them out", data, encoding="windows-1250")
    press(organizer, page, "Import them", data)
    data = xlsx(Worksheet("May", [["Name"], ["Ann"]]), Worksheet("June", [["Name"], ["Hal"]]))
    page = press(organizer, upload(organizer, rally, data), "Leave them out", data, worksheet="June")
    press(organizer, page, "Import them", data)
    assert entered(rally) == {1: ["Věra"], 2: ["Hal"]}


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

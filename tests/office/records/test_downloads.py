import io
import json
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from office.records import tables, views
from office.records.downloads import DOWNLOADS
from office.records.newsletter import results_text
from rally.amendments import set_withdrawn
from rally.entries import NewCar, NewPerson, add_cars
from rally.models import Rally, plain_sql
from rally.roster.importing import import_roster
from rally.roster.writing import roster_rows
from rally.setup import change_settings
from tests import day
from tests.day import OLIVE, url
from tests.factories import NewCarFactory, RallyFactory
from tests.rally.roster.lists import cars, read
from tests.servers import cardrally

AWKWARD = [
    "=1+1",
    "<b>",
    "Lee, Ann",
    'Cy "Red" Park, Jr.',
    "'=A1",
    "-",
    "#N/A",
    "Total",
    "007",
    "@Zoë",
    "A & B",
]


def get(organizer, rally, name):
    return organizer.get(url("download", rally, name)).content


@pytest.mark.parametrize("name", ["roster", "workbook"])
def test_an_exported_roster_imports_again_unchanged(olive, rally, organizer, name):
    joint = [
        NewPerson("Ann", 3, member=True, email="a@x.org"),
        NewPerson("Bob", joint=True),
        NewPerson("Bob"),
    ]
    new = [
        NewCarFactory(hands={text: 2}, description=text, phone="+1 555", arrived=False) for text in AWKWARD
    ]
    add_cars(rally, [*new, NewCar(joint, 40, arrived=False)], by=OLIVE)
    file, other = get(organizer, rally, name), RallyFactory(organizer=olive, name="Other")

    import_roster(other, read(file), by=OLIVE)
    assert list(roster_rows(other)) == list(roster_rows(rally))
    assert list(other.players.values_list("name", flat=True)) == [*AWKWARD, "Ann & Bob"]
    assert import_roster(rally, read(file), by=OLIVE).people == 0


def test_the_withdrawn_do_not_come_back_through_an_export(rally, organizer):
    set_withdrawn(day.car(rally, Ann=1), True, by=OLIVE)
    set_withdrawn(day.car(rally, Bob=2, Cy=1).players.get(name="Bob"), True, by=OLIVE)
    assert cars(read(get(organizer, rally, "roster"))) == ["2: Bob 0, Cy 1"]


def test_no_cell_is_a_formula(rally, organizer):
    day.car(rally, **{"=1+1": 1})
    rally.payments.update(note="=2+2\x07", taken_by="@SUM(1)")
    book = load_workbook(io.BytesIO(get(organizer, rally, "workbook")))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {"=1+1", "=2+2", "@SUM(1)"} <= {cell.value for cell in cells}
    assert not [cell for cell in cells if cell.data_type == "f"]
    assert b",'=1+1," in get(organizer, rally, "results")


def test_the_workbook_has_money_as_numbers_and_times_on_the_rallys_clock(finished, organizer):
    change_settings(finished, {"time_zone": "America/New_York"}, by=OLIVE)
    finished.payments.update(at=datetime(2026, 9, 20, 18, 0, tzinfo=UTC))
    finished.draws.update(phone_time=datetime(1, 1, 2, tzinfo=UTC))
    book = load_workbook(io.BytesIO(get(organizer, finished, "workbook")))
    assert book.sheetnames == [
        "Roster",
        "Draws",
        "Payments",
        "Results",
        "Check sheet",
        "Treasurer",
        "Charges",
    ]
    when, *payment = list(book["Payments"].values)[1]
    assert (str(when), payment[:5]) == ("2026-09-20 14:00:00", ["Fee", 1, None, 7, "Cash"])
    assert book["Payments"]["E2"].number_format == "#,##0.00"
    assert list(book["Results"].values)[1][:6] == (1, "1A", "Ann Lee", "K 2 = 2, 4 5 = 9", None, 20)
    assert book["Draws"].max_row == 1 + 10


@pytest.mark.parametrize("sheet", ["check-sheet", "workbook"])
def test_anyone_gets_the_same_places_from_the_downloads(finished, organizer, tmp_path, sheet):
    for name in (sheet, "rules"):
        (tmp_path / name).write_bytes(get(organizer, finished, name))
    scored = json.loads(cardrally("score", tmp_path / sheet, "--rules", tmp_path / "rules", "--json").stdout)
    assert {one["code"]: one["place"] for one in scored["standings"]} == {"1A": 1, "1B": 2, "2A": 3, "2B": 3}


def test_the_newsletter_names_people_as_the_public_pages_do(finished):
    change_settings(finished, {"short_names": True}, by=OLIVE)
    assert results_text(finished).splitlines()[3:] == [
        "4 players in 2 cars played 5 hands.",
        "",
        "Prizes",
        "1st place: Ann L. (car 1) wins $20",
        "2nd place: Bob L. (car 1) wins $10",
        "",
        "Places",
        "1st: Ann L. (car 1) with 9",
        "2nd: Bob L. (car 1) with 8",
        "3rd equal: Cy P. (car 2) with 3",
        "3rd equal: Di R. (car 2) with 3",
    ]


def test_every_download_is_named_safely_and_only_for_organizers(
    rally, organizer, desk_helper, other_organizer
):
    change_settings(rally, {"name": 'A "rally"; of sorts'}, by=OLIVE)
    for name, file in DOWNLOADS.items():
        address = url("download", rally, name)
        named = f'attachment; filename="sunday-rally-{name}.{file.extension}"'
        assert organizer.get(address)["Content-Disposition"] == named
        assert (desk_helper.get(address).status_code, other_organizer.get(address).status_code) == (403, 404)
    assert organizer.get(url("download", rally, "secrets")).status_code == 404


def test_a_larger_rallys_workbook_takes_no_more_queries(rally, organizer):
    def queries(more_cars):
        for number in range(more_cars):
            day.draw(rally, day.car(rally, **{f"Driver {number}": 1}).players.get().code, "4 5")
        with CaptureQueriesContext(connection) as made:
            get(organizer, rally, "workbook")
        return len(made)

    assert queries(2) == queries(8)


def test_draws_read_in_parts_are_all_there_in_order_and_only_the_rallys_own(olive, rally, monkeypatch):
    monkeypatch.setattr(plain_sql, "AT_ONCE", 4)
    other = RallyFactory(organizer=olive, name="Other")
    for cards in ("A 2", "3 4", "5 6", "7 8", "9 10"):
        day.draw(rally, day.car(rally, Ann=1).players.get().code, cards)
        day.draw(other, day.car(other, Bob=1).players.get().code, "K K")
    header, *rows = tables.draw_rows(rally)
    assert " ".join(row[header.index("Card")] for row in rows) == "A 2 3 4 5 6 7 8 9 10"


def test_only_a_large_rally_is_told_that_its_workbook_takes_a_while(rally, organizer, monkeypatch):
    monkeypatch.setattr(views, "_LARGE", 3)
    day.car(rally, Ann=1, Bob=1)
    assert "press once" not in organizer.get(url("records", rally)).text
    day.car(rally, Cy=1)
    assert "press once" in organizer.get(url("records", rally)).text


def test_the_newsletter_tells_of_a_tie_break_and_says_when_it_is_not_final(tied):
    Rally.objects.update(tie_break_open=True)
    day.draw(tied, "1A", "K 2", "3 4", tie_break=1)
    day.draw(tied, "2A", "K 5", tie_break=1)
    text = results_text(tied)
    assert text.startswith("Sunday rally: standings so far, not final")
    assert "1st: Ann (car 1) with 9, then 7 in the tie-break" in text

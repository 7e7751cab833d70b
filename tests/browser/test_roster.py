from playwright.sync_api import expect

from rally.changes import changing
from tests.browser.organizer import Organizer
from tests.day import url
from tests.workbooks import Worksheet, xlsx


def choose(page, content):
    data = content.encode() if isinstance(content, str) else content
    file = {"name": "list", "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label("The list, as a CSV file").set_input_files(file)


def test_a_list_is_mapped_mended_and_imported_with_progress_shown(visit, olive, rally):
    page = visit(url("import_roster", rally), user=olive)
    choose(page, "Name,Goes\nAnn Lee,3\nIda Roy,7")
    expect(page.get_by_role("heading", name="2 people and 2 cars to add")).to_be_visible()
    page.get_by_label("Goes").select_option("hands")
    expect(page.get_by_text("Row 3, Hands: Ida Roy can’t have 7 hands")).to_be_visible()
    expect(page.get_by_role("button", name="Import them")).to_be_hidden()

    choose(page, "Name,Goes\nAnn Lee,3\nIda Roy,5")
    expect(page.get_by_text("Ida Roy, driver, 5 hands")).to_be_visible()
    with changing(rally):  # the import waits for this lock, which keeps its progress on show
        page.get_by_role("button", name="Import them").click()
        expect(page.get_by_role("progressbar", name="Adding 2 people")).to_be_visible()
    expect(page.get_by_role("heading", name="2 people added")).to_be_visible()
    assert list(rally.players.values_list("name", "hands")) == [("Ann Lee", 3), ("Ida Roy", 5)]


def test_a_lost_connection_keeps_the_preview_for_another_try(visit, olive, rally):
    page = visit(url("import_roster", rally), user=olive)
    choose(page, "Name\nAnn Lee")
    expect(page.get_by_role("button", name="Import them")).to_be_visible()
    page.context.set_offline(True)
    page.get_by_role("button", name="Import them").click()
    expect(page.get_by_text("The server didn’t answer")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="Import them").click()
    expect(page.get_by_role("heading", name="1 person added")).to_be_visible()


def secretarys_workbook(*rows):
    headings = ["Car", "Driver", "Hands", "Navigator", "Hands", "Mobile", "Paid", "Status"]
    return xlsx(Worksheet("Entries", [["Spring run"], [], headings, *rows, ["Total"]]))


def test_a_workbook_is_imported_corrected_in_five_ways_and_imported_again(visit, olive, rally):
    page = visit(url("import_roster", rally), user=olive)
    secretary = Organizer(page)
    first = secretarys_workbook(
        [None, "Jon Smyth", 1, "Bob Roy", 1, "555 010 0001", 6],
        [2, "Ann", 2, None, None, None, 5],
        [3, "Hal Ito", 1],
        [None, "Late entries"],
        [4, "Ida Fox", 1],
        [5, "Cy Park", 1],
    )
    choose(page, first)
    page.get_by_label("Leave row 7 out").check()
    secretary.sees("5 read, 2 left out, 0 with a problem")
    secretary.sees("The file says that $11 was paid")
    secretary.press("Import them")
    secretary.sees("6 people added")

    corrected = secretarys_workbook(
        [6, "Eve Ash", 1],
        [None, "John Smith", 1, "Bob Roy", 1, "555 010 0001", 6],
        [2, "Anne", 2, None, None, None, 5],
        [3, "Hal Ito", 3, None, None, None, 7],
        [4, "Ida Fox", 1, None, None, None, None, "Cancelled"],
    )
    choose(page, corrected)
    secretary.sees("1 difference has no tick")
    expect(page.get_by_label("Jon Smyth → John Smith")).to_be_checked()
    page.get_by_label("Withdraw the car of Cy Park").check()
    secretary.sees("1 person and 1 car to add, 6 changes to make")
    secretary.press("Apply what is ticked")
    secretary.sees("1 person added, 6 changes made")

    assert list(rally.players.filter(car__withdrawn=False).values_list("code", "name", "hands")) == [
        ("1A", "John Smith", 1),
        ("1B", "Bob Roy", 1),
        ("2A", "Anne", 2),
        ("3A", "Hal Ito", 3),
        ("6A", "Eve Ash", 1),
    ]
    assert sorted(rally.payments.values_list("car__number", "amount")) == [(1, 600), (2, 500), (3, 700)]
    choose(page, corrected)
    secretary.sees("Nothing to change")

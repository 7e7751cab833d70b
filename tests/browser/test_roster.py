from playwright.sync_api import expect

from rally.changes import changing
from tests.day import url


def choose(page, text):
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": text.encode()}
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

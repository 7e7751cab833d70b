"""Writing the flyer, and where it shows."""

from datetime import date
from html import escape

import pytest

from cardrally.backup.reading import opened_backup
from cardrally.backup.restoring import restore
from cardrally.backup.writing import write_backup
from office.records.copying import copy_rally
from rally.flyer.showing import timetable
from rally.flyer.sponsors import MAX_SPONSORS, remove_sponsor, save_sponsor, sponsors_of
from rally.models import Flyer, Sponsor
from rally.setup import change_checkpoint
from rally.web.ticket_links import ticket_path
from tests import day
from tests.day import OLIVE, url
from tests.factories import PrizeFactory
from tests.forms.sending import buttons_on, changed_since, stored
from tests.rally.flyer import samples
from tests.rally.route.files import plain_picture

LOGO = plain_picture()


class Page:
    """The organizer's form as it now stands. A sponsor's box is given by its row's number and its column."""

    def __init__(self, client, rally):
        answer = client.get(url("edit_flyer", rally))
        self.client, self.rows = client, answer.context["form"].rows
        self.button = next(one for one in buttons_on(answer) if one.route == "edit_flyer")

    def save(self, boxes=(), **typed):
        typed |= {self.rows[row].boxes[column].name: value for (row, column), value in dict(boxes).items()}
        answer = self.button.press(self.client, **typed)
        return self.client.get(answer.url) if answer.status_code == 302 else answer


@pytest.fixture
def form(organizer, rally):
    return lambda: Page(organizer, rally)


def sponsors(rally):
    return [(one.name, one.link, bool(one.digest)) for one in sponsors_of(rally)]


def test_saving_it_empty_stores_nothing_and_the_page_has_no_empty_parts(form, rally, client):
    before = stored()
    form().save()
    assert changed_since(before) == set()
    page = client.get(url("front_page", rally)).text
    assert not [part for part in ("About the day", "Timetable", "own rules", "sponsor") if part in page]


def test_what_is_typed_shows_as_text_wherever_it_goes(form, rally, player, organizer):
    typed = {name: f'<i>{name}</i> "{{{{ 1 }}}}"' for name in (*samples.WORDS, "cause", "new1-name")}
    form().save(**typed)
    change_checkpoint(rally.checkpoints.last(), {"unmanned": True}, by=OLIVE)
    sheets = ("poster", "stop-posters", "tickets")
    thanking = [
        ticket_path(rally, "1A"),
        url("big_screen", rally),
        *(url("print_sheet", rally, s) for s in sheets),
    ]
    for address, names in {
        url("front_page", rally): typed,
        url("print_sheet", rally, "flyer"): typed,
        url("rules", rally): ["own_rules"],
        url("print_sheet", rally, "route"): ["own_rules"],
        **{address: ["new1-name"] for address in thanking},
    }.items():
        page = organizer.get(address).text
        assert "<i>" not in page and all(escape(typed[name]) in page for name in names), address


@pytest.mark.parametrize(
    ("line", "when"),
    [
        ("9:00 Tea", "9:00"),
        ("9.30am - Tea", "9.30am"),
        ("9 A.M.: Tea", "9 A.M."),
        ("8–9:30 AM Tea", "8–9:30 AM"),
        ("10am to noon Tea", "10am to noon"),
        ("14h30 Tea", "14h30"),
        ("9:00 Amble", "9:00"),
        ("50/50 draw", ""),
        ("5 amazing stops", ""),
        ("Saturday", ""),
    ],
)
def test_a_time_at_the_start_of_a_line_is_set_apart(line, when):
    assert timetable(f"\r\n {line}\r\n") == [(when, line.split()[-1] if when else line)]


def test_a_picture_that_cannot_be_read_loses_nothing_else(form, rally):
    logos = {(0, "name"): "Ace", (0, "logo"): b"%PDF", (1, "name"): "Bee", (1, "logo"): LOGO}
    page = form().save(logos, description="Come", photo=LOGO[:60]).text
    assert "The photograph isn’t saved. This picture is damaged" in page
    assert "The logo of Ace isn’t saved. This file is not a JPEG" in page
    assert (Flyer.of(rally).description, sponsors(rally)) == ("Come", [("Ace", "", False), ("Bee", "", True)])


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ({"photo": bytes(10 * 1024**2 + 1)}, "larger than 10 MB"),
        ({"colour": "red;}"}, "not a colour"),
        ({"new1-name": "Ace", "new1-link": "javascript:alert(1)"}, "Write a web address"),
        ({"new1-logo": LOGO}, "Write the sponsor’s name."),
    ],
)
def test_a_slip_is_named_and_the_words_are_still_in_the_form(form, slip, said):
    before = stored()
    page = form().save(description="Come along", **slip).text
    assert (said in page, "Come along" in page, changed_since(before)) == (True, True, set())


def test_the_photograph_can_be_hidden_and_shown_again_and_the_colour_put_back(form, rally, client):
    def shown():
        return 'class="photo"' in client.get(url("front_page", rally)).text

    form().save(photo=LOGO, colour="#C1121F")
    assert (shown(), Flyer.of(rally).colour) == (True, "#c1121f")
    form().save(shows_photo=[], colour="#12402f")
    assert (shown(), Flyer.of(rally).colour) == (False, "")
    form().save(shows_photo="on")
    assert shown()


def test_a_prizes_sponsor_is_listed_once_and_can_be_given_a_link_and_a_logo(form, rally, client):
    for place, name in ((3, "Joe's Garage"), (4, "JOE’S GARAGE")):
        PrizeFactory(rally=rally, place=place, amount=100, sponsor=name)
    form().save({(1, "name"): "joe’s garage"})
    assert sponsors(rally) == [("Joe's Garage", "", False)]
    form().save({(0, "link"): "joe.example", (0, "logo"): LOGO})
    assert sponsors(rally) == [("Joe's Garage", "https://joe.example", True)]
    logo = url("sponsor_logo", rally, Sponsor.objects.get().digest)
    assert logo in client.get(url("front_page", rally)).text
    assert client.get(logo).content.startswith(b"\x89PNG")


def test_a_prizes_sponsor_can_have_a_logo_alone(form, rally):
    PrizeFactory(rally=rally, place=3, amount=100, sponsor="Joe")
    form().save({(0, "logo"): LOGO})
    assert sponsors(rally) == [("Joe", "", True)]


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        ({(0, "name"): "Hill Tires"}, [("Hill Tires", "https://tyres.example/", True)]),
        ({(0, "no_logo"): "on", (0, "link"): ""}, [("Hill Tyres", "", False)]),
        ({(0, "no_logo"): "on", (0, "logo"): LOGO}, [("Hill Tyres", "https://tyres.example/", True)]),
        ({(0, "remove"): "on", (0, "name"): ""}, []),
    ],
)
def test_a_sponsor_is_changed_once_by_a_form_sent_twice(form, rally, edit, left):
    samples.fill(rally)
    page = form()
    page.save(edit)
    before = stored()
    assert "The flyer is saved" in page.save(edit).text
    assert (sponsors(rally)[:-1], changed_since(before)) == (left, set())


def test_an_old_page_brings_back_a_removed_sponsor_only_if_it_edited_them(form, rally):
    samples.fill(rally)
    old = form()
    remove_sponsor(rally, "Hill Tyres", by=OLIVE)
    remove_sponsor(rally, "Mabel’s Diner", by=OLIVE)
    save_sponsor(rally, "Ace", by=OLIVE)
    old.save({(1, "link"): "mabel.example"})
    assert sponsors(rally) == [("Ace", "", False), ("Mabel’s Diner", "https://mabel.example", False)]


def test_two_sponsors_cannot_share_a_name_and_there_is_a_most(form, rally):
    for number in range(MAX_SPONSORS):
        save_sponsor(rally, f"Shop {number}", by=OLIVE)
    before = stored()
    assert "Shop 1 is a sponsor already" in form().save({(0, "name"): "shop 1"}, description="Come").text
    assert "Remove one to add Ace" in form().save(**{"new1-name": "Ace"}).text
    assert changed_since(before) == set()
    form().save({(5, "remove"): "on"}, **{"new1-name": "Ace"})
    assert sponsors(rally)[-1][0] == "Ace"


def test_many_sponsors_take_turns_on_the_printed_tickets(rally, organizer):
    names = [f"The {word} Motor Company" for word in ("First", "Second", "Third", "Fourth", "Fifth")]
    for name in names:
        save_sponsor(rally, name, by=OLIVE)
    day.car(rally, Ann=1, Bob=1, Cy=1, Di=1)
    page = organizer.get(url("print_sheet", rally, "tickets")).text
    assert [page.count(name) for name in names] == [2, 2, 1, 1, 1]


def test_a_copy_has_the_flyer_its_photograph_and_its_sponsors(rally, olive, client):
    samples.fill(rally)
    copy = copy_rally(rally, "Next year", date(2031, 5, 4), user=olive)
    page = client.get(url("front_page", copy))
    assert (Flyer.of(copy).timetable, Flyer.of(copy).colour) == (samples.WORDS["timetable"], "#f77f1b")
    assert page.context["photo"] and sponsors(copy) == sponsors(rally) != []
    assert client.get(url("sponsor_logo", copy, sponsors_of(copy)[0].digest)).content.startswith(b"\x89PNG")


def test_a_backup_brings_the_flyer_back(transactional_db, form, rally, client, tmp_path):
    samples.fill(rally)
    before = sponsors(rally)
    write_backup(tmp_path / "backup")
    form().save({(0, "remove"): "on"}, timetable="", colour="#000000")
    with opened_backup(tmp_path / "backup") as opened:
        restore(opened)
    page = client.get(url("front_page", rally)).text
    assert ("Sign-in and coffee" in page, "f77f1b.css" in page, sponsors(rally)) == (True, True, before)
    assert client.get(url("sponsor_logo", rally, sponsors_of(rally)[0].digest)).content.startswith(b"\x89PNG")

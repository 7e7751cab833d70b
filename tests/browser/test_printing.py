"""Chromium prints to PDF, and poppler and zbar read the pages as a person and a phone would."""

import re
import shutil
import subprocess

import pytest
from PIL import Image

from office.printing.spare_numbers import keep_spare_numbers
from rally.entries import add_cars
from rally.flyer.sponsors import save_sponsor, sponsors_of
from rally.models import Role
from rally.passes import issue_pass
from rally.registration.registering import set_registration
from rally.setup import change_checkpoint, change_settings
from rally.web.ticket_links import ticket_path
from tests import day
from tests.day import OLIVE, url
from tests.factories import NewCarFactory, RallyFactory
from tests.rally.flyer import samples

pytestmark = [
    pytest.mark.skipif(
        not (shutil.which("pdftotext") and shutil.which("zbarimg")),
        reason="Reading PDFs needs `apt install poppler-utils zbar-tools`.",
    ),
    pytest.mark.parametrize("size", ["Letter", "A4"]),
]


def run(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout


@pytest.fixture
def printed(server, visit, olive, rally, size, tmp_path):
    page = visit("/healthz", user=olive)

    def pdf(sheet):
        page.goto(url("print_sheet", rally, sheet))
        page.pdf(path=tmp_path / f"{sheet}.pdf", format=size)
        return tmp_path / f"{sheet}.pdf"

    return pdf


def pages_of(pdf):
    return run("pdftotext", "-layout", pdf, "-").split("\f")[:-1]


def codes_on_each_page(pdf, across=1, down=1):
    """Cut up first, since zbar misses one now and then in a picture of many."""
    run("pdftoppm", "-r", "200", "-gray", pdf, pdf.with_suffix(""))
    top, height = 95, 1940 // down  # the margin, and what fits on Letter
    codes = []
    for file in sorted(pdf.parent.glob(f"{pdf.stem}-*.pgm")):
        pieces = {pdf.with_name(f"piece{x}{y}.pgm"): (x, y) for x in range(across) for y in range(down)}
        with Image.open(file) as page:
            width = page.width // across
            for piece, (x, y) in pieces.items():
                page.crop((x * width, top + y * height, (x + 1) * width, top + (y + 1) * height)).save(piece)
        codes.append(
            set(run("zbarimg", "-q", "--raw", "--nodbus", "-Sdisable", "-Sqr.enable", *pieces).split())
        )
    return codes


def test_no_row_is_split_and_every_page_has_the_headings(printed, rally):
    names = [f"First{number} Featherstonehaugh Cholmondeley Last{number}" for number in range(1, 31)]
    add_cars(rally, [NewCarFactory(hands={name: 1 + n % 5}) for n, name in enumerate(names)], by=OLIVE)
    day.draw(rally, "1A", "4 5")
    for sheet, heading in {
        "sign-in": "By signing, I agree",
        "check-sheets": "Cards, by hand",
        "score-sheet": "Score sheet",
        "results": "Not final",
    }.items():
        pages = pages_of(printed(sheet))
        assert len(pages) > 1
        assert all(heading in page for page in pages), sheet
        firsts = [set(re.findall(r"First(\d+)", page)) for page in pages]
        assert firsts == [set(re.findall(r"Last(\d+)", page)) for page in pages], sheet
        assert len(set().union(*firsts)) == 30


def test_every_qr_code_decodes_and_each_page_is_full(printed, server, rally):
    def addresses(*paths):
        return {server.url + path for path in paths}

    day.car(rally, Ann=2, Bob=1)
    keep_spare_numbers(rally, 4, by=OLIVE)
    tickets = [ticket_path(rally, f"{number}{letter}") for number in range(1, 6) for letter in "AB"]
    assert codes_on_each_page(printed("tickets"), 2, 4) == [addresses(*tickets[:8]), addresses(*tickets[8:])]

    passes = [issue_pass(rally, name, Role.MONITOR, 1, by=OLIVE).get_absolute_url() for name in "ABCD"]
    assert codes_on_each_page(printed("passes"), 1, 3) == [addresses(*passes[:3]), addresses(passes[3])]

    stop = rally.checkpoints.last()
    change_checkpoint(stop, {"unmanned": True}, by=OLIVE)
    assert codes_on_each_page(printed("stop-posters")) == [
        addresses(url("scan_stop", rally, stop.poster_token))
    ]
    assert codes_on_each_page(printed("poster")) == [addresses(url("register", rally))]
    assert codes_on_each_page(printed("route"))[0] == addresses(url("route", rally))
    assert len(pages_of(printed("car-numbers"))) == 3


@pytest.mark.parametrize("fill", [lambda rally: None, samples.fill, samples.overfill])
def test_the_flyer_is_one_page_with_its_code_and_the_public_page_prints_the_same(
    printed, visit, server, rally, size, tmp_path, fill
):
    fill(rally)
    set_registration(rally, by=OLIVE, open=True)
    sheet, public = printed("flyer"), tmp_path / "public.pdf"
    visit(url("front_page", rally)).pdf(path=public, format=size)
    for pdf in (sheet, public):
        assert codes_on_each_page(pdf) == [{server.url + url("register", rally)}]
        assert {
            "Prices",
            "Prizes",
            *(one.name.split()[-1] for one in sponsors_of(rally) if not one.digest),
        } <= {*pages_of(pdf)[0].split()}


def test_while_registration_is_closed_the_flyer_leads_to_the_public_page(printed, server, rally):
    assert codes_on_each_page(printed("flyer")) == [{server.url + url("front_page", rally)}]


def test_sponsors_cost_no_paper(printed, rally):
    samples.fill(rally)
    save_sponsor(rally, "Red River Feed and Seed", by=OLIVE)
    change_settings(rally, {"finish_address": "The Old Mill Inn", "organizer_phone": "555-0100"}, by=OLIVE)
    keep_spare_numbers(rally, 4, by=OLIVE)
    assert [page.count("Hill Tyres") for page in pages_of(printed("tickets"))] == [8]
    samples.overfill(rally)
    change_checkpoint(rally.checkpoints.last(), {"unmanned": True}, by=OLIVE)
    for sheet in ("poster", "stop-posters"):
        assert ["Donor9" in page for page in pages_of(printed(sheet))] == [True]
        assert codes_on_each_page(printed(sheet)) != [set()]


def test_no_heading_is_broken_inside_a_word(printed, rally, tied):
    for sheet, headings in {
        "check-sheets": {"Code", "Player", "Hands"},
        "tie-break": {"Round", "Best", "Place"},
        "score-sheet": {"Hand", "Checkpoint", "Place"},
    }.items():
        assert headings <= set(pages_of(printed(sheet))[0].split()), sheet


def test_the_headings_of_a_crowded_score_sheet_stay_in_their_columns(visit, olive, size):
    run = RallyFactory(organizer=olive, game="poker", cards_per_stop=[1] * 7, extra="swap")
    day.car(run, Ann=1)
    page = visit(url("print_sheet", run, "score-sheet"), user=olive)
    spilled = "all => all.filter((th) => th.scrollWidth > th.clientWidth).map((th) => th.textContent)"
    assert page.locator(".paper th", has_text="Redraw").count() == 1
    assert page.locator(".paper th").evaluate_all(spilled) == []

"""What tickets, results and the big screen call a hand, and the winner's moment."""

import pytest

from checkpoints.review import mend_draw
from rally.models import Stage
from rally.stages import move_to
from tests import day
from tests.factories import OLIVE, RallyFactory
from tests.finish.pages import go_ahead, publish
from tests.open_pages import OpenPage

NAMES = ["pair of queens, ace-nine kickers", "pair of queens, ace-eight kickers"]


@pytest.fixture
def run(olive):
    run = RallyFactory(organizer=olive, name="Thunder Run", game="poker", cards_per_stop=[1, 1, 1, 1, 2])
    hands = {"Ann": "3C QH 2D 9S QS AD", "Bob": "QC QD AS 8C 3D 2C", "Cy": "JC JD AS 8C 3D 2C"}
    for name, hand in hands.items():
        day.draw(run, f"{day.car(run, **{name: 1}).number}A", hand)
    return run


def labels(part, selector):
    return [face["aria-label"].split()[0] for face in part.select(f"{selector} .pc")]


def moment(ticket):
    ticket.check_is_current()
    return " ".join(shown.text.split()) if (shown := ticket.part.select_one(".moment")) else None


def test_a_ticket_sorts_and_marks_the_best_five_and_hints_at_no_other_hand(run):
    ticket = OpenPage(day.ticket(run, "1A"))
    assert labels(ticket.part, ".pcs-best") == ["queen", "queen", "ace", "nine", "three"]
    assert labels(ticket.part, ".pcs-spare") == ["two"]
    assert "A pair of queens" in ticket.text and "kicker" not in ticket.text


def test_five_hands_say_once_what_is_to_come_and_where_their_cards_came_from(run):
    day.car(run, Di=5)
    day.draw(run, "4A", *["QH ? QS ? 2D 3C"] * 5)
    ticket = OpenPage(day.ticket(run, "4A"))
    assert ticket.text.count("A pair of queens so far") == 5
    assert ticket.text.count("Still to come") == ticket.text.count("checkpoints 2, 4") == 1
    origins = [one.text for one in ticket.part.select("details#sources:not([open]) .grow")]
    assert origins == [f"Drawn at checkpoint {number}" for number in (1, 3, 5)]


def test_the_results_and_the_big_screen_tell_two_pairs_of_queens_apart(run, organizer):
    publish(organizer, run)
    results = OpenPage(day.url("results", run))
    for shown in (results, OpenPage(day.url("big_screen", run), organizer)):
        assert all(name in shown.text for name in NAMES)
    assert "cardrally score" in results.part.select_one("details:not([open])#how-to-check").text


def test_the_winners_moment_follows_every_correction(run, organizer):
    def mend(code, old, new):
        draw, player = run.draws.get(code=code, card=old), run.players.get(code=code)
        mend_draw(draw, player=player, hand=1, card=new, reason="Misread", by=OLIVE)

    ann, cy = OpenPage(day.ticket(run, "1A")), OpenPage(day.ticket(run, "3A"))
    assert moment(ann) is None
    publish(organizer, run)
    assert all(words in moment(ann) for words in ("Thunder Run", "Ann", "1st place: you win $20", NAMES[0]))
    assert moment(cy) is None
    mend("2A", "AS", "KS")
    assert "pair of queens, ace kicker" in moment(ann)
    mend("2A", "KS", "QH")
    assert "2nd place: you win $10" in moment(ann) and "It first gave you $20" in ann.text
    move_to(run, Stage.FINISH, by=OLIVE)
    assert moment(ann) is None


def test_whoever_won_a_tie_break_is_said_to_have(tied, organizer):
    go_ahead(organizer, tied)
    day.draw(tied, "1A", "4 4", "A A", tie_break=1)
    day.draw(tied, "2A", "K 7", tie_break=1)
    publish(organizer, tied)
    assert "Won the tie-break with 8" in moment(OpenPage(day.ticket(tied, "1A")))
    assert "After a tie-break, with 7" in moment(OpenPage(day.ticket(tied, "2A")))
    assert OpenPage(day.url("results", tied)).text.count("Won the tie-break") == 1

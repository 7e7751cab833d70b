import pytest

from finish.prize_changes import Unconfirmed, change_if_confirmed
from rally.amendments import set_withdrawn
from tests import day
from tests.day import OLIVE, url
from tests.finish.pages import confirm, go_ahead, publish
from tests.markup import said


@pytest.fixture
def published(field, organizer):
    publish(organizer, field)
    return field


def mend(organizer, rally, code, was, card):
    draw = rally.draws.get(code=code, card=was, round=0)
    fields = {"card": card, "player": code, "hand": 1, "reason": "misread"}
    return organizer.post(url("mend_draw", rally, draw.pk), fields)


def test_a_change_first_shows_the_prizes_it_would_alter_and_stores_nothing(published, organizer):
    before = (published.version, published.log.count(), published.draws.count())
    page = mend(organizer, published, "1A", "5", "3")
    assert page.context["changes"] == [
        ("1A Ann", (1, "$20"), (2, "$10"), False),
        ("2A Bob", (2, "$10"), (1, "$20"), False),
    ]
    assert day.places(published)["1A"] == (1, "$20")
    assert (published.version, published.log.count(), published.draws.count()) == before
    confirm(organizer, page)
    assert day.places(published)["2A"] == (1, "$20")


def test_a_change_that_alters_no_place_goes_straight_through(published, organizer):
    assert mend(organizer, published, "3A", "2", "3").status_code == 302
    assert sorted(published.slots.filter(player__code="3A").values_list("draw__card", flat=True)) == [
        "3",
        "A",
    ]
    assert day.places(published) == {"1A": (1, "$20"), "2A": (2, "$10"), "3A": (3, "")}
    assert published.published


def test_a_confirmation_covers_only_the_changes_that_were_shown(published, organizer):
    shown = mend(organizer, published, "1A", "5", "3")
    mend(organizer, published, "3A", "2", "6")  # Ann would now be level with Cy
    assert "Nothing has been saved yet" in confirm(organizer, shown).text
    assert published.draws.get(code="1A", card="5").state == "counted"


def test_a_correction_that_makes_a_new_tie_hides_the_result_again(published, organizer, client):
    page = mend(organizer, published, "2A", "8", "9")
    assert "would be hidden" in page.text
    assert "to a tie-break for 1st" in page.text
    confirm(organizer, page)
    assert "Ann" not in said(client.get(url("results", published)))
    assert "2 players are to draw" in organizer.get(url("tie_break", published)).text


def test_a_withdrawal_during_the_tie_break_is_asked_about_too(tied, organizer):
    go_ahead(organizer, tied)
    day.draw(tied, "2A", "K 7", tie_break=1)
    page = organizer.post(url("withdraw", tied, 1), {"reason": "never paid"})
    assert page.context["changes"][0] == ("2A Bob", (1, ""), (1, "$20"), False)
    assert not tied.cars.get(number=1).withdrawn


def test_a_desk_helper_cannot_unsettle_a_result_and_learns_nothing_of_it(published, desk_helper):
    page = desk_helper.post(url("sign_in", published), {"name_0": "Di", "plays_0": "1"})
    assert "Only an organizer" in page.text
    assert "Ann" not in said(page)
    assert published.cars.count() == 3


def test_a_program_can_ask_for_the_same_comparison_without_a_page(published):
    def withdraw_ann():
        set_withdrawn(published.cars.get(number=1), True, by=OLIVE, reason="asked")

    with pytest.raises(Unconfirmed) as question:
        change_if_confirmed(published, withdraw_ann, by=OLIVE)
    assert question.value.changes[0] == ("1A Ann", (1, "$20"), None, False)
    assert day.places(published)["1A"] == (1, "$20")
    change_if_confirmed(published, withdraw_ann, by=OLIVE, confirmed=question.value.digest)
    assert day.places(published) == {"2A": (1, "$20"), "3A": (2, "$10")}

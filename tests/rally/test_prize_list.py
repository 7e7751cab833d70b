"""All the prizes on one page, which two people may have open."""

import pytest

from rally.prizes import mark_lot_drawn, remove_prize
from scoring.rules_file import MAX_PRIZES
from tests.day import OLIVE, url
from tests.factories import PrizeFactory
from tests.forms.sending import buttons_on


@pytest.fixture
def tab(rally, organizer):
    """`tab()` opens the page, and `tab(page)` reads one that came back. Either gives a way to save it."""

    def opened(page=None):
        button = buttons_on(page or organizer.get(url("prizes", rally)))[-1]

        def save(**rows):
            typed = {f"{row}-{column}": text for row, boxes in rows.items() for column, text in boxes.items()}
            return button.press(organizer, **typed)

        return save

    return opened


@pytest.fixture
def first(rally):
    return f"p{rally.prizes.get(place=1).pk}"


@pytest.fixture
def second(rally):
    return f"p{rally.prizes.get(place=2).pk}"


def listed(rally):
    return [(one.rule.title, one.amount or one.share or one.goods) for one in rally.prizes.all()]


USUAL = [("1st place", 2000), ("2nd place", 1000)]
CAP = {"for": "door", "goods": "a cap"}


def test_prizes_are_changed_added_and_removed_in_one_go_and_once(rally, tab, first, second):
    save = tab()
    for _ in range(2):
        answer = save(
            **{first: {"amount": "", "share": "50"}, second: {"remove": "on"}},
            new1={"for": "judged", "name": "Best of Show"},
            new2=CAP,
            new3=CAP,
        )
        assert answer.status_code == 302
        caps = [("Door prize 1", "a cap"), ("Door prize 2", "a cap")]
        assert listed(rally) == [("1st place", 50), ("Best of Show", ""), *caps]


def test_only_the_list_that_results_must_add_up(rally, tab, first, second):
    tab()(**{first: {"amount": "", "share": "30"}, second: {"amount": "", "share": "70"}})
    tab()(**{first: {"share": "70"}, second: {"share": "30"}})
    assert "110% of the pot" in tab()(**{first: {"share": "80"}}, new1=CAP).text
    assert listed(rally) == [("1st place", 70), ("2nd place", 30)]


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ({"goods": "a ham"}, "Say what this prize is for"),
        ({"for": "3"}, "Give the prize some cash"),
        ({"for": "3", "amount": "5", "share": "5"}, "either cash or a share"),
        ({"for": "judged", "goods": "a cup"}, "Name the award"),
        ({"for": "1", "amount": "20"}, "already on the list. 1st place: $20"),
    ],
)
def test_a_slip_in_one_row_saves_nothing_and_keeps_the_others(rally, tab, row, said):
    page = tab()(new1=CAP, new2=row)
    assert (said in page.text, listed(rally)) == (True, USUAL)
    tab(page)(new2=dict.fromkeys(row, ""))
    assert listed(rally) == [*USUAL, ("Door prize 1", "a cap")]


def test_two_tabs_each_keep_their_edit_and_their_new_prize(rally, tab, first, second):
    mine, theirs = tab(), tab()
    theirs(**{first: {"amount": "50"}}, new1={"for": "door", "goods": "wine"})
    mine(**{second: {"amount": "25"}}, new1=CAP)
    doors = [("Door prize 1", "wine"), ("Door prize 2", "a cap")]
    assert listed(rally) == [("1st place", 5000), ("2nd place", 2500), *doors]


def test_a_prize_that_both_added_is_one_even_if_the_page_came_back_with_a_slip(rally, tab):
    mine, theirs = tab(), tab()
    theirs(new1=CAP)
    tab(mine(new1=CAP, new2={"for": "3"}))(new2={"amount": "5"})
    assert listed(rally) == [*USUAL, ("3rd place", 500), ("Door prize 1", "a cap")]


def test_a_second_prize_for_a_place_that_was_filled_meanwhile_is_asked_about(rally, tab):
    mine, theirs = tab(), tab()
    theirs(new1={"for": "3", "amount": "5"})
    page = mine(new1={"for": "3", "goods": "a ham"})
    assert ("3rd place was given $5 meanwhile" in page.text, len(listed(rally))) == (True, 3)
    tab(page)()
    assert listed(rally)[2:] == [("3rd place", 500), ("3rd place", "a ham")]


def test_a_prize_that_was_removed_meanwhile_comes_back_only_if_edited_and_insisted_on(rally, tab, second):
    mine = tab()
    remove_prize(rally.prizes.get(place=2), by=OLIVE)
    assert (mine().status_code, listed(rally)) == (302, USUAL[:1])
    page = mine(**{second: {"goods": "a ham"}})
    assert ("was removed meanwhile" in page.text, listed(rally)) == (True, USUAL[:1])
    again = tab(page)
    again()
    again()
    assert list(rally.prizes.values_list("amount", "goods")) == [(2000, ""), (1000, "a ham")]


def test_a_prize_that_was_changed_meanwhile_is_not_removed_unseen(rally, tab, second):
    mine, theirs = tab(), tab()
    theirs(**{second: {"amount": "15"}})
    page = mine(**{second: {"remove": "on"}})
    assert ("It is now $15" in page.text, len(listed(rally))) == (True, 2)
    tab(page)()
    assert listed(rally) == USUAL[:1]


def test_a_new_door_prize_does_not_go_to_the_winner_of_one_that_is_removed_with_it(rally, tab):
    drawn = PrizeFactory(rally=rally, kind="door", goods="wine")
    mark_lot_drawn(rally, "Door prize 1")
    tab()(**{f"p{drawn.pk}": {"remove": "on"}}, new1=CAP)
    assert (listed(rally)[2:], rally.drawn_lots.count()) == ([("Door prize 2", "a cap")], 0)


def test_an_award_keeps_its_number_when_renamed_and_no_two_share_a_name(rally, organizer, tab):
    for name in ("Best of Show", "Oldest", "oldest"):
        page = organizer.post(url("edit_prize", rally), {"kind": "judged", "name": name})
    assert "already an award called" in page.text
    oldest = rally.prizes.get(name="Oldest")
    tab()(**{f"p{oldest.pk}": {"name": "Loudest"}})
    organizer.post(url("edit_prize", rally, oldest.pk), {"kind": "judged", "name": "Shiniest"})
    assert list(rally.prizes.filter(kind="judged").values_list("place", "name")) == [
        (1, "Best of Show"),
        (2, "Shiniest"),
    ]


def test_the_longest_list_can_still_be_saved_but_not_added_to(rally, tab, first):
    for number in range(1, MAX_PRIZES - 1):
        rally.prizes.create(kind="door", place=number, goods="a cap")
    save = tab()
    assert save(**{first: {"amount": "30"}}).status_code == 302
    assert "100 prizes at most" in save(new1={"for": "worst", "amount": "1"}).text

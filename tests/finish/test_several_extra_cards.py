import pytest

from checkpoints.standings import compute_standings
from rally.fees import account_of
from tests import day
from tests.day import url
from tests.factories import RallyFactory
from tests.markup import form_on


@pytest.fixture
def rally(olive):
    run = RallyFactory(organizer=olive, game="poker", extra="swap", extra_cards=2, extra_card_fee=200)
    day.car(run, Ann=1)
    day.draw(run, "1A", "2H 5H 9H 4S 3C")
    return run


def sale(organizer, rally, swapped):
    address = url("sell_extra_card", rally, "1A", 1)
    shown = form_on(organizer.get(address)) | {"swapped": swapped, "method": "cash"}
    return lambda: organizer.post(address, shown, follow=True).text


def test_they_are_bought_one_at_a_time_and_each_is_seen_before_the_next(organizer, rally, dealer):
    first = sale(organizer, rally, 4)
    first()
    assert "must have its other cards first" in sale(organizer, rally, 5)()
    assert dealer.send("1A", 1, "AH", kind="extra", position=2)["reason"] == "not_due"
    assert dealer.send("1A", 1, "KH", kind="extra")["status"] == "counted"
    assert "has changed since this page was shown" in first()
    sale(organizer, rally, 5)()
    assert dealer.send("1A", 1, "QH", kind="extra", position=2)["status"] == "counted"
    assert "already has its 2 extra cards" in sale(organizer, rally, 1)()
    account = account_of(rally.cars.get())
    assert (compute_standings(rally).rows[0].standing.best.name, account.paid, account.due) == (
        "flush",
        700,
        0,
    )


def test_a_cancellation_takes_only_the_card_that_it_showed(organizer, rally, dealer):
    sale(organizer, rally, 4)()
    dealer.send("1A", 1, "KH", kind="extra")
    sale(organizer, rally, 5)()
    address = url("cancel_extra_card", rally, "1A", 1)
    shown = form_on(organizer.get(url("finish_desk", rally) + "?car=1"), address)
    pages = [organizer.post(address, shown, follow=True).text for _ in range(2)]
    assert list(rally.players.get().extra_cards.values_list("number", flat=True)) == [1]
    assert "strike the card first" not in pages[1]

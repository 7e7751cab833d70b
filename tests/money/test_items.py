import pytest

from rally.amendments import check_in, set_withdrawn
from rally.changes import Refused
from rally.fees import pot
from rally.items.catalogue import remove_item, save_item
from rally.items.raffles import raffles_of
from rally.items.selling import Order, cancel_sale, sell_to_visitor
from rally.items.stock import orders_of
from rally.models import Rally
from rally.money import money_summary
from rally.registration.registering import set_registration
from tests import day
from tests.day import OLIVE, url
from tests.factories import CarFactory
from tests.forms.sending import changed_since, stored
from tests.money.books import balance, button, item, lines, press, sell
from tests.together import together


@pytest.fixture
def shirt(rally):
    return item(rally, "Shirt", 1200, sizes=["S", "X L"], stock=3)


def test_a_lunch_is_sold_to_a_car_that_owes_nothing_and_stays_out_of_the_pot(rally, player, desk_helper):
    lunch = item(rally, "Lunch", 500)
    typed = {f"buy_{lunch.pk}_": "2", "fee_shown": "1000", "handed": "20"}
    page = press(desk_helper, button(desk_helper, url("sell", rally, 1), "Sell"), **typed)
    assert "Sold: 2 × Lunch. Give $10 change." in page.text
    assert (balance(player.car), pot(rally), money_summary(rally).cash_box) == (0, 400, 1400)


def test_a_sale_takes_only_the_price_that_its_page_showed(rally, player, organizer, shirt):
    old = button(organizer, url("sell", rally, 1), "Sell")
    shirt.price = 1500
    save_item(shirt, by=OLIVE)
    before = stored()
    assert (
        "That comes to $15" in press(organizer, old, **{f"buy_{shirt.pk}_S": "1", "fee_shown": "1200"}).text
    )
    assert changed_since(before) == set()


def test_a_rally_without_items_shows_none_of_this(rally, player, organizer):
    set_registration(rally, by=OLIVE, open=True)
    pages = [url(name, rally) for name in ("sign_in", "register", "money", "treasurer", "front_page", "home")]
    for address in [
        *pages,
        url("car", rally, 1),
        url("finish_desk", rally) + "?car=1",
        day.ticket(rally, "1A"),
    ]:
        page = organizer.get(address).text
        assert not [
            words for words in ("Sell", "Anything else", "hand over:", "50/50", "raised") if words in page
        ]


@pytest.mark.django_db(transaction=True)
def test_the_last_shirt_sold_at_two_desks_at_once_goes_to_one(rally):
    shirt, cars = item(rally, "Shirt", 1200, stock=1), [day.car(rally, Ann=1), day.car(rally, Bob=1)]

    def sell_it(desk):
        try:
            sell(Rally.objects.get(pk=rally.pk).cars.get(pk=cars[desk].pk), shirt, pays="cash")
        except Refused as refusal:
            return str(refusal)
        return ""

    assert sorted(together(sell_it, 2)) == ["", "Shirt has sold out, so nothing was sold."]
    assert money_summary(rally).cash_box == 1800


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"X_20L": "4"}, "Only 2 more can be had of Shirt"),
        ({"X_20L": "-1"}, "greater than or equal to 0"),
        ({"X_20L": "9" * 30}, "less than or equal to"),
        ({"M": "1"}, "no longer on sale"),
    ],
)
def test_a_sign_in_with_a_wrong_order_stores_none_of_it(rally, organizer, shirt, typed, cause):
    before, order = stored(), {f"buy_{shirt.pk}_{size}": count for size, count in {"S": "1", **typed}.items()}
    page = organizer.post(url("sign_in", rally), {"name_0": "Ann", "plays_0": "1", "method": "cash", **order})
    assert cause in page.text
    assert changed_since(before) == set()


def test_the_first_to_enter_get_a_shirt_in_their_size(rally, client):
    shirt = item(rally, "Shirt", 0, sizes=["S", "L"], stock=3, included_for="player", for_sale=False)
    set_registration(rally, by=OLIVE, open=True)

    def register(driver, passenger, *sizes):
        people = {"name_0": driver, "typed_name": driver, "name_1": passenger, "plays_1": "1"}
        chosen = {f"size_{shirt.pk}_{seat}": size for seat, size in enumerate(sizes)}
        return press(client, button(client, url("register", rally), "Register the car"), **people, **chosen)

    assert "Choose a size" in register("Ann", "Bob", "S").text
    assert "Shirt (L) for 1B" in register("Ann", "Bob", "S", "L").text
    assert "Shirt (L) for 2B" not in register("Cy", "Di", "L", "L").text
    assert "none are left" in client.get(url("register", rally)).text
    register("Ed", "Flo")
    assert (rally.cars.count(), orders_of(rally)[0].sizes) == (3, [("S", 1, 0), ("L", 2, 0)])


def test_what_a_withdrawn_car_ordered_goes_back_into_stock_unless_it_was_handed_over(rally, shirt):
    ann, bob = day.car(rally, Ann=1), day.car(rally, Bob=1)
    sell(ann, shirt, 1, "S", handed_over=True)
    sell(ann, shirt, 2, "X L")
    set_withdrawn(ann, True, by=OLIVE)
    assert lines(ann) == {"Shirt (S)": 1200}
    set_withdrawn(ann, False, by=OLIVE)
    assert balance(ann) == 3600
    set_withdrawn(ann, True, by=OLIVE)
    sell(bob, shirt, 1, "S")
    set_withdrawn(ann, False, by=OLIVE)
    assert (balance(ann), orders_of(rally)[0].wanted) == (1200, 2)


def test_a_visitor_pays_on_the_spot_and_is_refunded_the_same_way(rally, shirt):
    gift = item(rally, "Gift", kind="donation")
    sell_to_visitor(rally, [Order(shirt, 1, "S"), Order(gift, gift=725)], "card", by=OLIVE, name="Vi")
    for _ in range(2):
        cancel_sale(rally, rally.charges.filter(item=shirt).first().sale, by=OLIVE)
    money = money_summary(rally)
    assert (money.taken, money.refunded, money.raised, pot(rally)) == ({"card": 1925}, {"card": 1200}, 725, 0)


def test_an_item_that_somebody_has_stays_on_the_list(rally, player, shirt):
    sell(player.car, shirt, 2, "S")
    with pytest.raises(Refused, match="so it stays"):
        remove_item(shirt, by=OLIVE)
    shirt.stock = 1
    with pytest.raises(Refused, match="2 are already sold"):
        save_item(shirt, by=OLIVE)
    hat = item(rally, "Hat", 100, included_for="car")
    assert pot(rally) == 300
    remove_item(hat, by=OLIVE)
    assert (pot(rally), list(lines(player.car))) == (400, ["2 hands for 1A", "2 × Shirt (S)"])


def test_a_mistyped_price_is_mended_for_cars_but_not_for_visitors(rally, player, organizer, shirt):
    sell(player.car, shirt, 1, "S")
    sell_to_visitor(rally, [Order(shirt, 1, "S")], "cash", by=OLIVE)
    save = button(organizer, url("edit_item", rally, shirt.pk), "Save")
    assert "Choose one" in press(organizer, save, price="10").text
    press(organizer, save, price="10", applies="all")
    assert list(shirt.charges.standing().order_by("price").values_list("car", "price")) == [
        (player.car_id, 1000),
        (None, 1200),
    ]


def test_a_fifty_fifty_pays_its_share_once_and_only_as_it_was_shown(rally, organizer):
    tickets, car = item(rally, "50/50", 125, kind="raffle"), day.car(rally, Ann=1)
    sell_to_visitor(rally, [Order(tickets, 4)], "cash", by=OLIVE)
    old = button(organizer, url("pay_raffle", rally, tickets.pk), "Pay $2.50")
    sell(car, tickets, 1, pays="cash")
    assert "The prize is now $3.12" in press(organizer, old, winner="Vi").text
    pay = button(organizer, url("pay_raffle", rally, tickets.pk), "Pay $3.12")
    assert "Paid $3.12 to Vi" in press(organizer, pay, winner="Vi").text
    assert "already been paid to Vi" in press(organizer, pay, winner="Val").text
    with pytest.raises(Refused, match="no longer on sale"):
        sell(car, tickets)
    rally.refresh_from_db()
    assert (money_summary(rally).cash_box, pot(rally), rally.prize_at_stake) == (613, 300, False)


def test_tickets_ordered_ahead_count_once_the_car_has_come(rally):
    tickets = item(rally, "50/50", 100, kind="raffle", share=40)
    car = CarFactory(rally=rally, expected=True, orders=[Order(tickets, 10)])
    assert raffles_of(rally)[0].prize == 0
    check_in(car, by=OLIVE)
    assert raffles_of(rally)[0].prize == 400


def test_an_items_name_and_sizes_stay_text(rally, organizer):
    name = '=<b>"Hat"</b>'
    thing = item(rally, name, 100, sizes=[name], included_for="player")
    sell(day.car(rally, Ann=1), thing, 1, name)
    for route in ("items", "sell", "sign_in", "treasurer", "front_page", "money"):
        assert name not in organizer.get(url(route, rally)).text
    assert name not in organizer.get(url("car", rally, 1)).text
    assert "\n\"'=<b>" in organizer.get(url("download", rally, "order")).text

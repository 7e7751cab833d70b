"""Eight events, each set up through the pages as its flyer has it, and played to its prizes."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests import day
from tests.events.club import Club, press, text_of

WAITED = "We have waited long enough"


@pytest.fixture
def check(tmp_path, capsys):
    return lambda club: club.checked(tmp_path, capsys)


def test_a_charity_motorcycle_run(olive, check):
    club = Club(olive, "motorcycles", "America/Chicago", country="US")
    next_week = timezone.localdate() + timedelta(days=7)
    club.save("prices", first_hand="25", passenger_first_hand="15", early_until=next_week, late_hand_fee="5")
    shirt = club.add_item(
        name="Shirt", price="8", sizes="S, M, L", stock="250", included_for="player", included="1"
    )
    club.save("details", cause="the children’s ward", show_raised="on", start_time="10:00")
    club.set_prizes(
        {"for_": "1", "amount": "1000", "sponsor": "Hill Motors"},
        {"for_": "judged", "name": "Best of Show", "goods": "a trophy"},
    )
    club.name_stops("Diner", "Dam", "Legion", "Lake", "Shop")
    club.press("registration", "Open registration")
    assert f"September 20, {club.rally.date.year}, 10:00 AM" in club.read("front_page")

    family = {"name_0": "Ann", "typed_name": "Ann", "name_1": "Kit", "plays_1": "1", "under_18_1": "on"}
    sizes = {f"size_{shirt}_{seat}": "M" for seat in (0, 1)}
    press(Client(), club.url("register"), "Register the bike", **family, **sizes, fee_shown=4000)
    club.press("paid_ahead", "Paid by card", car="1 4000")
    club.press("car", "Hand over 2 × Shirt (M) and check in", 1)
    assert not club.rally.cars.get().signed
    kit = club.rally.cars.get().people.get(name="Kit")
    club.press(f"sign?person={kit.pk}", "Save the signature", 1, guardian_name="Ann", typed_name="Ann")
    club.sign_in("Bob", fee=25, **{f"size_{shirt}_0": "L"})
    club.start()
    club.keep_checkpoints({"1A": "2H 5S 7D 9C JD", "1B": "AH AS AD 2C 2D", "2A": "KH KS 3D 4C 9D"})
    club.press("give_award", "Save", 1, winner="2")
    club.go_ahead()
    club.publish()
    club.pay("Pay $1,000 in cash", "Hand it over")
    assert check(club) == {"1B": "1000.00", "2A": "a trophy"}
    assert "$65 raised so far for the children’s ward" in club.read("big_screen")


def test_a_boat_run_with_envelopes(olive, check):
    club = Club(olive, "boats", "America/New_York", country="US")
    club.save("prices", car_fee="100", hands_in_car_fee="1", first_hand="25", further_hand="25")
    dinner = club.add_item(name="Dinner", price="20", included_for="car", included="2")
    club.save("house_rules", cut_off="16:00")
    club.name_stops("North dock", "Marina", "Point", "Island", "Dam")
    assert "by 4:00 PM" in club.read("rules")
    club.sign_in("Ann", fee=100)
    club.sign_in("Bob", 2, fee=145, **{f"buy_{dinner}_": "1"})
    club.sign_in("Cy", fee=100)
    club.start()
    dealer = club.phone("dealer")
    for boat, cards in {1: "KH KS 3D 4C 9D", 2: "2H 5S 7D 9C JD, AH AS AD 2C 9D"}.items():
        club.at_the_desk(boat, "Every hand has a full set")
        club.deal(dealer, f"{boat}A", cards)
    club.press("finish_desk", "Not coming back")
    club.go_ahead()
    club.publish()
    club.pay("Pay $100 in cash")
    assert check(club) == {"2A": "100.00"}


def test_a_snowmobile_rally_with_vouchers_and_swaps(olive, check):
    club = Club(olive, "sleds", "America/Toronto", country="CA")
    club.name_stops("Clubhouse", "Bridge", "Lookout", "Store")
    for name in ("Ann", "Bob", "Cy"):
        club.sign_in(name, fee=10)
    club.start()
    dealer = club.phone("dealer")
    for sled, cards in enumerate(["2H 5H 9H 4S 3C", "KH KS 3D 4C 9D", "2H 5S 7D 9C JD"], start=1):
        club.at_the_desk(sled, "4")
        club.deal(dealer, f"{sled}A", cards)
    for given_up, card in (("4", "KH"), ("5", "QH")):
        club.press("sell_extra_card", "Sell the card", "1A", 1, swapped=given_up)
        club.deal(dealer, "1A", card)
    club.go_ahead()
    club.publish()
    club.pay("Pay $8.50 in cash", "Pay $5.10 in cash", "Pay $3.40 in cash")  # of a pot of $34
    assert (club.rally.currency, check(club)) == ("CAD", {"1A": "8.50", "2A": "5.10", "3A": "3.40"})


def test_a_horse_ride_with_chips_from_buckets(olive, check):
    club = Club(olive, "horses", "America/New_York", country="US")
    lunch = club.add_item(name="Lunch", price="5")
    club.sign_in("Ann", 2, fee=25, **{f"buy_{lunch}_": "1"})
    for name in ("Bob", "Cy"):
        club.sign_in(name, fee=15)
    club.start()
    assert "pass" not in club.read("home").replace("passes", "").replace("password", "")
    dealer = club.phone("dealer")
    for horse, cards in {1: "KH KS 3D 4C 9D, 2H 5S 7D 9C JD", 2: "KD KC 3S 4H 9S"}.items():
        club.at_the_desk(horse, "Every hand has a full set")
        club.deal(dealer, f"{horse}A", cards)
    club.at_the_desk(3, "4")  # a chip short
    club.deal(dealer, "3A", "AH AS AD AC")
    club.go_ahead(WAITED)
    club.deal(dealer, "1A", "QS")
    club.deal(dealer, "2A", "AS")
    club.publish()
    club.pay("Pay $20 in cash", "Pay $10 in cash")
    assert (check(club), day.places(club.rally)["3A"]) == ({"2A": "20.00", "1A": "10.00"}, (None, ""))


def test_a_car_cruise_whose_best_hands_split_half_the_pot(olive, check):
    club = Club(olive, "cruise", "America/Toronto", country="CA")
    club.save("house_rules", five_of_a_kind="below_straight_flush")
    for name in ("Ann", "Bob", "Cy"):
        club.sign_in(name, fee=10)
    club.start()
    club.keep_checkpoints({"1A": "AH AH AS AD AC", "2A": "2H 3H 4H 5H 6H", "3A": "2S 3S 4S 5S KD"})
    club.press("sell_extra_card", "Sell the card", "3A", 1, swapped="5")
    club.deal(club.phone("dealer"), "3A", "6S")
    club.go_ahead()
    club.publish()
    club.pay("Pay $8 in cash", "Pay $8 in cash")
    assert check(club) == {"2A": "8.00", "3A": "8.00"}


def test_a_dice_run_with_a_fifty_fifty(olive, check):
    club = Club(olive, "motorcycle_dice", "America/New_York", country="US")
    tickets = club.add_item("raffle", price="1")
    club.sign_in("Ann", fee=40, name_1="Al", plays_1="1", **{f"buy_{tickets}_": "10"})
    club.sign_in("Bob", fee=20)
    club.press("sell", "Sell", fee_shown=1500, **{f"buy_{tickets}_": "15"})
    club.start()
    club.keep_checkpoints({"1A": "6 5 4 3 2 " * 5, "1B": "1 2 1 2 1 " * 5, "2A": "4 4 4 4 4 " * 5}, each=5)
    assert "level on 100" in club.go_ahead("Start the tie-break")
    dealer = club.phone("dealer")
    club.deal(dealer, "1A", "1 1 1 1 2")
    club.deal(dealer, "2A", "1 1 1 1 3")
    club.publish()
    club.pay("Pay $100 in cash", "Pay $50 in cash")
    club.press("pay_raffle", "Pay $12.50", tickets, winner="Vi")
    assert check(club) == {"2A": "100.00", "1B": "50.00"}


def test_a_shop_walk_in_five_zones(olive, check):
    club = Club(olive, "walk", "America/Edmonton", country="CA")
    others = {
        f"place-{zone}.new{shop}": f"Shop {zone}{'bc'[shop - 1]}" for zone in range(1, 6) for shop in (1, 2)
    }
    club.name_stops(*(f"Shop {zone}a" for zone in range(1, 6)), **others)
    club.set_prizes({"for_": "1", "goods": "a hamper"}, {"for_": "door", "goods": "a scarf"})
    club.sign_in("Ann", fee=0, name_1="Al", plays_1="1")
    club.start()
    assert club.client.get(club.url("print_sheet", "stop-posters")).text.count('class="qr"') == 15
    priced = [
        club.read("sign_in"),
        club.read("car", 1),
        club.read("print_sheet", "sign-in"),
        text_of(Client().get(day.ticket(club.rally, "1A"))),
    ]
    assert not any("$" in page for page in priced)
    club.press("lot_from_a_hat?title=Door prize 1", "Save", winner="1B")
    club.press("lots", "Hand it over")

    phone = Client()
    phone.get(day.ticket(club.rally, "1A"))
    for number, zone in enumerate(club.rally.checkpoints.all()):
        shop, next_door = zone.places[number % 3], zone.places[number % 3 - 1]
        press(phone, club.url("scan_stop", shop.poster_token), "Deal for both of us")
        assert "Deal" not in text_of(phone.get(club.url("scan_stop", next_door.poster_token))).replace(
            "Dealt", ""
        )
    if "Start the tie-break" in club.read("ready"):  # the cards are the computer's
        club.go_ahead("Start the tie-break")
        while "Let the computer deal for everyone" in club.read("tie_break"):
            club.press("tie_break", "Let the computer deal for everyone")
    else:
        club.go_ahead()
    club.publish()
    club.pay("Hand it over")
    assert check(club) in ({"1A": "a hamper", "1B": "a scarf"}, {"1B": "a hamper and a scarf"})
    assert not club.rally.payments.exclude(amount=0).exists()


def test_the_baccarat_rally_needs_no_set_up(olive, check):
    club = Club(olive, "baccarat", "UTC")
    club.sign_in("Ann", 2, fee=4)
    club.sign_in("Bob", fee=3)
    club.start()
    club.keep_checkpoints({"1A": "4 5, K 2", "2A": "A 7"})
    club.go_ahead()
    club.publish()
    club.pay("Pay $20 in cash", "Pay $10 in cash")
    assert check(club) == {"1A": "20.00", "2A": "10.00"}

"""The money of four kinds of event, from set-up to the treasurer's report."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone
from playwright.sync_api import expect

from rally.fees import pot
from rally.models import Rally
from tests import day
from tests.browser.chromium import PHONE
from tests.browser.organizer import Organizer
from tests.day import url
from tests.finish.pages import go_ahead, publish


def start(visit, user, name, **prices):
    olive = Organizer(visit("/", user=user))
    olive.make_rally(name, "2027-04-04", "Poker run")
    set_prices(olive, prices)
    return olive, Rally.objects.get()


def set_prices(olive, prices, applies_to=""):
    olive.tab("Set-up")
    olive.follow("Prices")
    olive.page.locator("main details").evaluate("details => details.open = true")
    for name, typed in prices.items():
        olive.page.locator(f"[name={name}]").fill(typed)
    if applies_to:
        olive.choose("A changed price applies to", applies_to)
    olive.press("Save")
    olive.sees("The rally runs as it stands")


def add_item(olive, link, typed, included_for="", included=""):
    olive.tab("Set-up")
    olive.follow("Items")
    olive.follow(link)
    for label, text in typed.items():
        olive.fill(label, text)
    if included_for:
        olive.choose("Included with entry?", included_for)
        olive.fill("How many are included", included)
    olive.press("Save")
    olive.sees("None of their money goes into the pot")


def sell(seller, typed, total, method="Cash"):
    for label, text in typed.items():
        seller.fill(label, text)
    seller.choose("Pays by", method)
    seller.sees(f"To pay: {total}")
    seller.press("Sell")
    seller.sees("Sold: ")


def report(olive):
    olive.tab("Reports and exports")
    olive.follow("Treasurer’s report")
    olive.sees("Count the box")
    lines = olive.page.locator(".sums div").all()
    return {line.locator("dt").inner_text(): line.locator("dd").inner_text() for line in lines}


def register(rider, name, passenger="", *, sizes, fee):
    rider.fill("Driver’s name", name)
    if passenger:
        rider.fill("Passenger’s name", passenger)
        rider.choose("Passenger’s hands", "1")
    for seat, size in enumerate(sizes):
        rider.page.locator(".seat select").nth(seat).select_option(size)
    rider.sees(f"To pay: {fee}")
    rider.sign_with_a_finger()
    rider.press("Register the car")
    rider.sees("You are car")


def test_a_charity_run_with_an_early_price_shirts_and_a_sponsor(visit, olive):
    next_week, last_week = (str(timezone.localdate() + timedelta(days)) for days in (7, -7))
    prices = {"first_hand": "25", "passenger_first_hand": "15", "late_hand_fee": "5"}
    olive, run = start(visit, olive, "Charity run", **prices, early_until=next_week)
    shirt = {"Name": "Shirt", "Price": "8", "Sizes": "S, M, L", "How many there are": "3"}
    add_item(olive, "Add a shirt", shirt, "For each player", "1")
    olive.tab("Set-up")
    olive.follow("Details")
    olive.unfold("A good cause")
    olive.fill("The cause", "the children’s ward")
    olive.page.get_by_label("Show what has been raised").check()
    olive.press("Save")
    olive.follow("Prizes")
    olive.set_prize("1st place", amount="1000", sponsor="Hill Motors")
    olive.press("Save")
    olive.page.goto(url("registration", run))
    olive.press("Open registration")

    ann, cy, di = (Organizer(visit(url("register", run), PHONE)) for _ in range(3))
    register(ann, "Ann", "Bob", sizes=["M", "L"], fee="$40")
    register(cy, "Cy", sizes=["M"], fee="$25")
    set_prices(olive, {"early_until": last_week}, "Only from now on")
    di.page.reload()
    di.sees("Shirt came with entry, but none are left")
    register(di, "Di", sizes=[], fee="$30")

    olive.tab("Money")
    olive.follow("Mark cars as paid")
    olive.sees("All 3 cars that owe: $95")
    for car in ("Car 1", "Car 2"):
        olive.page.get_by_label(car).check()
    olive.press("Paid by transfer")
    olive.sees("2 cars, $65, by transfer")
    assert not run.cars.here().exists()

    for number, to_hand_over in (1, "Shirt (M) + Shirt (L)"), (2, "Shirt (M)"):
        olive.page.goto(url("car", run, number))
        olive.press(f"Hand over {to_hand_over} and check in")
        olive.sees(f"Handed over {to_hand_over} and checked in.")
    olive.page.goto(url("car", run, 3))
    olive.fill("Cash handed over", "50")
    olive.sees("Change: $20")
    olive.page.get_by_role("button", name="Take $30 cash").click()
    olive.sees("Paid: $30")

    hands = {"1A": "AH AS AD 2C 2D", "1B": "KH KS 3D 4C 9D", "2A": "2H 5S 7D 9C JD", "3A": "2H 4S 7D 8C 9D"}
    for code, hand in hands.items():
        day.draw(run, code, hand)
    organizer = day.signed_in(User.objects.get())
    go_ahead(organizer, run)
    publish(organizer, run)
    olive.tab("Result and payouts")
    olive.sees("$1,000 is a sponsor’s money")
    for prize in ("$1,000", "$10"):
        olive.press(f"Pay {prize} in cash")
        olive.sees(f"Paid {prize}")

    sums = report(olive)
    assert [sums[line] for line in ("Hands", "Taken by transfer", "Paid")] == ["$95", "$65", "$1,000"]
    assert (sums["Should be in the cash box"], sums["Raised for the children’s ward"]) == ("$20", "$85")
    shirts = [row.split() for row in olive.page.locator("tbody tr").all_inner_texts()]
    assert shirts == [["S", "0", "0"], ["M", "2", "2"], ["L", "1", "1"]]
    for page, name in (ann.page, "front_page"), (olive.page, "big_screen"):
        page.goto(url(name, run))
        expect(page.locator(".raised")).to_have_text("$85 raised so far for the children’s ward")


def test_a_boat_run_whose_fee_includes_a_hand_and_two_dinners(visit, olive):
    prices = {"car_fee": "100", "hands_in_car_fee": "1", "first_hand": "25", "further_hand": "25"}
    olive, run = start(visit, olive, "Boat run", **prices)
    add_item(olive, "Add a shirt", {"Name": "Dinner", "Price": "20"}, "For each car", "2")
    olive.sign_in("Ann", 1, fee="$100")
    olive.sign_in("Bob", 3, fee="$170", buys={"Dinner": 1})
    olive.sees("Hand over 3 × Dinner")

    olive.page.goto(url("car", run, 1))
    olive.follow("Sell something")
    sell(olive, {"Dinner: How many": "2"}, "$40", "Card")
    assert pot(run) == 17000  # two fees less four dinners, and Bob's two further hands

    sums = report(olive)
    assert [sums[line] for line in ("Car fees", "Hands", "Dinner")] == ["$200", "$50", "$60"]
    assert (sums["Taken by card"], sums["Should be in the cash box"]) == ("$40", "$270")
    olive.sees("Dinner: 7 in all")


def test_a_horse_ride_that_sells_lunch_at_the_finish(visit, olive):
    olive, run = start(visit, olive, "Horse ride", first_hand="15", further_hand="5")
    add_item(olive, "Add a shirt", {"Name": "Lunch", "Price": "5"})
    olive.sign_in("Ann", 3, fee="$25")
    olive.tab("Home")
    olive.press("Start the rally")
    olive.tab("Finish")
    olive.press("It’s back")
    olive.follow("Sell something")
    olive.fill("Cash handed over", "20")
    sell(olive, {"Lunch: How many": "1"}, "$5")
    olive.sees("Give $15 change")
    assert url("finish_desk", run) in olive.page.url

    sums = report(olive)
    assert [sums[line] for line in ("Hands", "Lunch", "Should be in the cash box")] == ["$25", "$5", "$30"]


def test_a_run_with_a_fifty_fifty_that_a_visitor_wins(visit, olive):
    olive, run = start(visit, olive, "Dice run", first_hand="20", passenger_first_hand="10")
    add_item(olive, "Add a 50/50", {"Price of a ticket": "1"})
    olive.sign_in("Ann", 1, "Bob", 1, fee="$40", buys={"50/50": 10})
    olive.tab("Sell")
    sell(olive, {"50/50: How many": "15"}, "$15")

    olive.tab("Result and payouts")
    olive.follow("Name the winner")
    olive.fill("Who won?", "Vi")
    olive.press("Pay $12.50")
    olive.sees("Paid $12.50 to Vi")
    assert pot(run) == 3000

    sums = report(olive)
    assert (sums["Hands"], sums["50/50"], sums["Should be in the cash box"]) == ("$30", "$25", "$42.50")

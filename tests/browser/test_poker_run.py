"""A five-stop poker run with house rules, one stop without a signal and one without a monitor."""

from itertools import cycle

from playwright.sync_api import expect

from rally.models import Rally, Role
from rally.passes import issue_pass
from scoring.cards import DECK
from tests.browser.chromium import PHONE
from tests.browser.organizer import Organizer
from tests.browser.sheet import Sheet
from tests.day import OLIVE, places, url
from tests.factories import PassFactory


def set_the_house_rules(olive):
    olive.make_rally("Charity run", "2027-04-04", "Poker run")
    olive.follow("Set-up")
    olive.follow("Rules")
    olive.choose("An extra card for a fee", "Add one")
    olive.press("Save")
    olive.follow("Prices")
    for label, price in {"First hand": "20", "An extra card": "5"}.items():
        olive.fill(label, price)
    olive.press("Save")
    olive.follow("Prizes")
    olive.set_prize("1st place", amount="", share="50")
    olive.set_prize(None, won_for="Worst hand", goods="a wooden spoon")
    olive.press("Save")
    olive.tab("Checkpoints")
    olive.follow("Place and times of checkpoint 1")
    olive.page.get_by_label("No monitor").check()
    olive.press("Save")
    olive.sees("Players scan its poster")


def scan_the_poster(phone, poster):
    phone.goto(poster)
    phone.get_by_role("button", name="Deal my cards").click()
    phone.get_by_role("button", name="face down").click()
    face = phone.locator(".dealt .pc")
    expect(face).to_be_visible()
    return next(card for card in DECK if card.name == face.get_attribute("aria-label"))


def other_ranks(card, *ranks):
    return [rank for rank in ranks if rank != str(card)[:-1]]


def test_a_five_stop_run(visit, olive):
    olive = Organizer(visit("/", user=olive))
    set_the_house_rules(olive)
    phones = [visit(olive.sign_in(name, 1, fee="$20")[0], PHONE) for name in ("Ann", "Bob", "Cy")]
    olive.tab("Home")
    olive.press("Start the rally")
    olive.sees("The cars are on the road")
    run = Rally.objects.get()
    passes = [issue_pass(run, f"Monitor {stop}", Role.MONITOR, stop, by=OLIVE) for stop in range(2, 6)]
    monitors = [Sheet(visit(one.get_absolute_url(), PHONE)) for one in passes]
    no_signal = monitors[1].page.context
    monitors[1].to_list()
    no_signal.set_offline(True)

    # The server's cards are random, so the monitors' are chosen around them: Ann and Bob tie on four of
    # a kind, once Ann has redrawn her repeat and each has bought an ace.
    poster = url("scan_stop", run, run.checkpoints.first().poster_token)
    dealt = [scan_the_poster(phone, poster) for phone in phones]
    four = next(rank for rank in "789" if all(str(card)[0] != rank for card in dealt))
    hands = [
        [f"{four}S", f"{four}S", f"{four}D", f"{four}C"],
        [f"{four}S", f"{four}H", f"{four}D", f"{four}C"],
        [rank + suit for rank, suit in zip(other_ranks(dealt[2], "2", "4", "6", "J", "K")[:4], cycle("SH"))],
    ]
    for car, hand in enumerate(hands, start=1):
        for monitor, card in zip(monitors, hand, strict=True):
            monitor.record(car, card)
    expect(monitors[1].status).to_contain_text("3 cards saved on this phone")
    no_signal.set_offline(False)
    for monitor in monitors:
        monitor.close_checkpoint()

    dee = Sheet(visit(PassFactory(rally=run, name="Dee").get_absolute_url(), PHONE))
    expect(phones[0].get_by_role("link", name="See my hands")).to_be_visible()
    phones[0].get_by_role("link", name="See my hands").click()
    expect(phones[0].get_by_role("main")).to_contain_text("Still to come: redraw at the finish")
    expect(phones[0].get_by_role("main")).to_contain_text(f"{dealt[0]} dealt by the computer")
    dee.deal("1A", f"{four}H")
    olive.tab("Finish")
    for car, card in enumerate(dealt[:2], start=1):
        olive.page.get_by_role("button", name=f"It’s back : Car {car}", exact=True).click()
        olive.follow(f"Extra card for {car}A")
        olive.press("Sell the card")
        dee.deal(f"{car}A", "AD" if str(card) == "AS" else "AS")
    dee.wait_all_sent()

    olive.follow("Ready to finish?")
    olive.press("Start the tie-break")
    olive.sees("For 1st place: 2 players, level on four of a kind")
    dee.deal("1A", "KS")
    dee.deal("2A", "AH")
    olive.follow("Check and publish the result")
    olive.press("Publish the result")
    olive.sees("Worst hand: a wooden spoon")
    # The pot is three entries of $20 and two extra cards of $5.
    assert places(run) == {"2A": (1, "$35"), "1A": (2, "$10"), "3A": (3, "a wooden spoon")}

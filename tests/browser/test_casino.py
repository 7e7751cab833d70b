"""Three phones, the croupier and the big screen, on the real server."""

from contextlib import contextmanager
from itertools import combinations

import pytest
from playwright.sync_api import expect

from casino import seating, tables
from casino.models import Table
from tests.browser.chromium import PHONE, TV
from tests.casino import play


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def says(page, *texts):
    for text in texts:
        expect(page.locator("#live")).to_contain_text(text)


@contextmanager
def slow_link(page):
    """No tap reaches the server until the block ends."""
    held, slow = [], True

    def hold(route):
        if slow and route.request.method == "POST":
            held.append(route)
        else:
            route.continue_()

    page.route("**/casino/**", hold)
    yield
    slow = False
    for route in held:
        route.continue_()


def sit(visit, address, name):
    phone = visit(address, PHONE)
    phone.get_by_label("Your name").fill(name)
    press(phone, "Take a seat")
    says(phone, "Set your stake")
    return phone


def bet(phone, side, stake, tie=0):
    phone.get_by_label("Your stake", exact=True).fill(str(stake))
    phone.get_by_label("Add on Tie", exact=True).fill(str(tie))
    press(phone, f"Bet on {side}")
    says(phone, f"Your bet: {stake} on {side}")


def has(phone, chips, owed="0"):
    expect(phone.locator("#chips")).to_have_text(chips)
    expect(phone.locator("#owed")).to_have_text(owed)


def test_three_phones_and_the_big_screen_play_a_full_table(visit, olive, monkeypatch):
    (table,) = play.table(olive, cards="shuffled", beat_ms=play.HELD)
    screen = visit(play.url("screen", table.token), TV, reduced_motion="reduce")
    code = screen.locator(".qr").get_attribute("data-url")
    ann, bob, cy = (sit(visit, code, name) for name in ("Ann", "Bob", "Cy"))

    def turn(cards):
        says(screen, "No more bets")
        play.stack(monkeypatch, cards)
        for _ in cards.split():
            play.beat(table)

    # A natural for Player, so the shoe passes. Ann's double tap deals once.
    bet(ann, "Player", 100)
    bet(bob, "Banker", 50)
    bet(cy, "Player", 10, tie=10)
    says(screen, "All bets are in", "Ann holds the shoe")
    expect(bob.get_by_role("button", name="Deal")).to_have_count(0)
    expect(ann.get_by_role("button", name="Deal")).to_be_in_viewport(ratio=1)
    ann.get_by_role("button", name="Deal").dblclick()
    turn("4S KH 5D 7C")
    says(screen, "Player has a natural 9")
    says(ann, "Player has a natural 9")
    has(ann, "1,000")
    play.beat(table)
    says(screen, "Player wins, 9 to 7", "Bob holds the shoe")
    expect(screen.locator(".places .outcome")).to_have_text(["won 100", "lost 50", "broke even"])
    has(ann, "1,100")
    has(bob, "950")

    # A third card on each side, and Banker wins.
    bet(bob, "Banker", 25)
    bet(cy, "Player", 20)
    press(bob, "Deal")
    turn("2S KH 2D 5C")
    says(screen, "Player’s third card", "Player draws on 4")
    expect(ann.get_by_role("button", name="Bet on Player")).to_be_hidden()
    turn("6S")
    says(screen, "Banker’s third card", "It draws against 4 to 7, and Player’s card counts 6")
    turn("2H")
    play.beat(table)
    says(screen, "Banker wins, 7 to 0", "Bob holds the shoe")
    expect(screen.get_by_role("img", name="two of hearts")).to_be_visible()
    has(bob, "975", owed="1.25")
    has(cy, "980")

    # A tie, dealt by the croupier. Cy's phone finds its seat again.
    cy.goto(code)
    bet(cy, "Banker", 20, tie=10)
    bet(ann, "Player", 100)
    ann.reload()
    says(ann, "Your bet: 100 on Player")
    press(visit(table.get_absolute_url(), user=olive), "Deal for Bob")
    turn("3S KH 4D 7C")
    play.beat(table)
    says(screen, "A tie at 7", "coup 3 · 402 cards left")
    says(ann, "Your bet is returned")
    has(cy, "1,060")

    press(bob, "Pay commission")
    has(bob, "973.75")
    expect(screen.locator(".road li")).to_have_text(["P", "B", "T"])
    expect(screen.locator(".leaders li")).to_have_text(["1 Ann 1,100", "2 Cy 1,060", "3 Bob 973.75"])


def test_an_organizer_opens_a_mini_table_whose_cards_turn_by_themselves(visit, olive, rally):
    croupier = visit(f"{play.url('tables')}?rally={rally.slug}", user=olive)
    croupier.get_by_label("Mini-Baccarat", exact=True).check()
    croupier.get_by_label("How fast the cards turn").select_option(label="Briskly")
    press(croupier, "Open the table")
    ann = sit(visit, croupier.locator(".qr").get_attribute("data-url"), "Ann")

    ann.get_by_label("Your stake", exact=True).fill("501")
    ann.keyboard.press("Enter")
    press(ann, "Bet on Banker")
    expect(ann.locator("#notice")).to_contain_text("501 on Banker is outside this table’s limits")
    for step in ("Your stake: less", "Your stake: less", "Add on Tie: more", "Bet on Player"):
        press(ann, step)
    says(ann, "Your bet: 300 on Player and 10 on Tie")
    expect(ann.get_by_role("button", name="Deal")).to_have_count(0)

    press(croupier, "Deal")
    expect(ann.locator(".verdict")).to_be_visible()
    winner = Table.objects.get(rally=rally).coups.get().winner
    has(ann, {"player": "1,290", "banker": "690", "tie": "1,080"}[winner])
    expect(ann.locator("#said")).to_contain_text({"banker": "You lost 310"}.get(winner, "You won"))


def test_the_croupier_enters_corrects_and_voids_real_cards_on_a_phone(visit, olive, rally):
    table, ann = play.table(olive, "Ann", rally=rally)
    play.bet(ann, banker=100)
    croupier = visit(table.get_absolute_url(), PHONE, olive)
    press(croupier, "No more bets")
    says(croupier, "Player’s first card")
    for part in (".hands", ".keypad"):
        expect(croupier.locator(part)).to_be_in_viewport(ratio=1)

    press(croupier, "2")
    says(croupier, "Banker’s first card")
    expect(croupier.get_by_role("img", name="two")).to_have_css("animation-name", "turn-up")
    croupier.keyboard.type("k29")  # faster than the server answers
    says(croupier, "Banker wins, 9 to 4")
    press(croupier, "Correct the cards")
    says(croupier, "Banker’s second card")
    for key in ("5", "6", "Take back", "5", "2"):
        press(croupier, key)
    says(croupier, "Player wins, 9 to 7")
    assert (table.coups.get().cards, play.purse(ann)) == (["2", "K", "2", "5", "5", "2"], ("900", "0"))

    croupier.get_by_role("link", name="Void this coup").click()
    press(croupier, "Void the coup")
    says(croupier, "That coup is void")
    assert play.purse(ann) == ("1,000", "0")
    notice = croupier.get_by_text("Put its cards back in the shoe")
    expect(notice).to_be_visible()
    press(croupier, "No more bets")
    expect(notice).to_have_count(0)


def test_the_keypad_takes_a_quick_pair_and_names_a_card_that_came_too_late(visit, olive):
    (table,) = play.table(olive)
    coup = play.deal(table)
    croupier = visit(table.get_absolute_url(), PHONE, olive)
    with slow_link(croupier):
        croupier.locator('[data-key="K"]').dblclick()
        croupier.keyboard.type("975")
    says(croupier, "Player wins, 9 to 7")
    assert play.fresh(coup).cards == ["K", "K", "9", "7"]
    expect(croupier.locator("#notice")).to_contain_text("Not sent: the five")


def test_the_last_bet_stands_on_a_slow_link_and_one_that_is_lost_says_so(visit, olive):
    table, ann = play.table(olive, "Ann")
    phone = visit(ann.get_absolute_url(), PHONE)
    with slow_link(phone):
        press(phone, "Bet on Player")
        press(phone, "Your stake: more")
        press(phone, "Bet on Banker")
        press(phone, "Your stake: more")  # set, but never bet
    says(phone, "Your bet: 20 on Banker")

    phone.context.set_offline(True)
    press(phone, "Bet on Player")
    expect(phone.locator("#notice")).to_contain_text("No answer came to “Bet on Player”")
    play.deal(table)
    phone.context.set_offline(False)
    says(phone, "You have 20 on Banker")
    expect(phone.locator("#notice")).to_contain_text("No answer came")


def test_a_bet_made_straight_after_taking_one_back_stands_on_a_slow_link(visit, olive):
    _, ann = play.table(olive, "Ann")
    play.bet(ann, player=50)
    phone = visit(ann.get_absolute_url(), PHONE)
    with slow_link(phone):
        press(phone, "Take back")
        press(phone, "Bet on Banker")
        expect(phone.get_by_text("Sending…")).to_be_visible()
    says(phone, "Your bet: 50 on Banker")


def test_a_deal_waits_for_the_holders_bet_and_is_not_sent_if_that_is_refused(visit, olive):
    table, ann = play.table(olive, "Ann")
    phone = visit(ann.get_absolute_url(), PHONE)

    def bet_and_deal(stake):
        phone.get_by_label("Your stake", exact=True).fill(stake)
        with slow_link(phone):
            press(phone, "Bet on Player")
            press(phone, "Deal")

    bet_and_deal("501")
    expect(phone.locator("#notice .alert")).to_contain_text(["outside this table’s", "Not sent: “Deal”"])
    assert not table.coups.exists()
    phone.locator("#notice").click()
    bet_and_deal("50")
    says(phone, "No more bets. You have 50 on Player")


def test_a_full_table_late_in_its_shoe_fits_the_big_screen(visit, olive):
    table, *seats = play.table(olive, *(f"Wilhelmina Warwick {n}" for n in "ABCDEFGHIJKLMN"))
    play.fill_shoe(table, until=24)
    for seat in seats:
        play.bet(seat, banker=500, tie=500)
    play.coup(table, "2 K 2 3 8")
    screen = visit(play.url("screen", table.token), TV)
    parts = screen.locator(".screen-top, .play > *, .cue, .places li, .qr, .scoreboard > *")
    boxes = parts.evaluate_all("parts => parts.map(part => part.getBoundingClientRect().toJSON())")
    assert all(box["right"] <= 1920 and box["bottom"] <= 1080 for box in boxes)
    for one, other in combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) < 1


@pytest.mark.parametrize("people", [8, 28, 60])
def test_the_closing_ranking_fits_the_big_screen(visit, olive, people):
    (table,) = play.table(olive)
    coup = play.coup(table, play.TIE)
    for n in range(people):
        seat = seating.take_seat(table, f"Wilhelmina Warw {n}")
        coup.bets.create(seat=seat, player=10)
        seating.leave(seat)
    tables.close_table(table)
    screen = visit(play.url("screen", table.token), TV)
    expect(screen.locator(".leaders li")).to_have_count(people)
    for part in (screen.locator(".headline"), screen.locator(".leaders li").last):
        expect(part).to_be_in_viewport(ratio=0.99)

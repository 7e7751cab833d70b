from hypothesis import given
from hypothesis import strategies as st

from scoring.money import show_money
from scoring.prizes import on_offer
from scoring.rules import Missed, Prize, PrizeKind, Rules, Ties, ordinal
from tests.scoring.scored import Scored, entry, poker_rules

WORST = Prize(PrizeKind.WORST, goods="a spoon")
DOORS = (Prize(PrizeKind.DOOR, 1, 500), Prize(PrizeKind.DOOR, 2, 300))


def test_a_further_prize_waits_for_enough_players_and_hands():
    rules = Rules(prizes=(*Rules().prizes, Prize(place=3, goods="wax", min_players=4, min_hands=5)))
    players = {"a": "K 9", "b": "K 8", "c": "K 7", "d": "K 7"}
    assert Scored(rules, **players).result.settled
    assert Scored(rules, **players | {"a": "K 9, K K"}).to_draw == {"c": 1, "d": 1}


def test_one_place_can_have_cash_and_goods():
    rules = Rules(prizes=(Prize(amount=2050), Prize(goods="a cup")))
    assert Scored(rules, ann="K 9").prizes == {"ann": "$20.50 and a cup"}


@given(st.integers(0, 10**7), st.lists(st.integers(0, 100), max_size=6))
def test_shares_add_up_to_the_cent(pot, cuts):
    edges = [0, *sorted(cuts), 100]
    shares = [edges[n + 1] - edges[n] for n in range(len(edges) - 1)]
    prizes = tuple(Prize(place=place, share=share) for place, share in enumerate(shares, start=1))
    paid = [prize.amount for prize in on_offer(Rules(prizes=prizes, pot=pot), players=1, hands=1)]
    assert sum(paid) == pot
    assert all(abs(amount * 100 - pot * share) < 100 for amount, share in zip(paid, shares, strict=True))


@given(st.integers(2, 9), st.lists(st.integers(0, 10**5), min_size=1, max_size=5))
def test_split_prizes_add_up_to_the_cent(players, amounts):
    prizes = tuple(Prize(place=place, amount=amount) for place, amount in enumerate(amounts, start=1))
    scored = Scored(Rules(prizes=prizes, ties=Ties.SPLIT), **{f"p{n}": "K 9" for n in range(players)})
    parts = [award.amount for (award,) in scored.result.awards.values()]
    assert (len(parts), sum(parts)) == (players, sum(amounts[:players]))
    assert max(parts) - min(parts) <= 1


def test_the_worst_hand_need_not_be_a_players_best():
    scored = Scored(Rules(prizes=(Prize(amount=2000), WORST)), ann="K 9, K K", bob="K A")
    assert scored.prizes == {"ann": "$20 and a spoon"}
    assert [award.for_a_place for (won,) in [scored.result.awards.values()] for award in won] == [True, False]


def test_a_short_hand_is_never_the_worst():
    rules = poker_rules(missed=Missed.SHORT, prizes=(WORST,))
    assert Scored(rules, ann="2C - - - -", bob="AS KH 9C 4D 2C").prizes == {"bob": "a spoon"}


def test_a_tie_for_worst_hand_is_drawn_by_lot():
    rules = Rules(prizes=(WORST,))
    waiting = Scored(rules, ann="K K", bob="4 6", cy="K 9")
    assert (waiting.lots, waiting.result.settled) == ({"Worst hand": ["ann", "bob"]}, False)
    drawn = Scored(rules, entry("bob", "4 6", lots={"Worst hand"}), ann="K K")
    assert (drawn.prizes, drawn.result.settled) == ({"bob": "a spoon"}, True)


def test_a_lot_is_void_once_a_correction_takes_its_winner_out_of_the_tie():
    assert Scored(Rules(prizes=(WORST,)), entry("bob", "4 7", lots={"Worst hand"}), ann="K K").prizes == {
        "ann": "a spoon"
    }


def test_nobody_wins_two_door_prizes_whichever_is_drawn_first():
    for drawn, other in [("Door prize 1", "Door prize 2"), ("Door prize 2", "Door prize 1")]:
        present = [entry("ann", "K K", lots={drawn}), entry("di", "K 3", out="absent")]
        assert Scored(Rules(prizes=DOORS), *present, bob="K 2", cy="- -").lots == {other: ["bob", "cy"]}


def test_money_and_places_are_written_as_people_write_them():
    assert [show_money(2000, "USD"), show_money(350, "GBP"), show_money(2000, "JPY")] == [
        "$20",
        "£3.50",
        "¥2,000",
    ]
    assert list(map(ordinal, [1, 2, 3, 11, 22, 113])) == ["1st", "2nd", "3rd", "11th", "22nd", "113th"]

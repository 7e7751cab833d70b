import pytest

from casino.engine.commentary import calls, next_card, verdict
from casino.engine.coup import Side
from tests.casino.play import cards, hands

COUNTS = ["K", "A", "2", "3", "4", "5", "6", "7", "8", "9"]  # a card for each value
# A row for each of Banker's totals, a column for what Player's third card counts. D is a draw.
CHART = [
    "DDDDDDDDDD",
    "DDDDDDDDDD",
    "DDDDDDDDDD",
    "DDDDDDDD.D",
    "..DDDDDD..",
    "....DDDD..",
    "......DD..",
    "..........",
]


def banker_draws(text, rule="chart"):
    return hands(text, rule).next_to_draw is Side.BANKER


def test_the_first_four_cards_go_to_player_and_banker_in_turn():
    coup = hands("A 2 3 4")
    assert (list(coup.player), list(coup.banker)) == (cards("A 3"), cards("2 4"))


@pytest.mark.parametrize("rule", ["chart", "simple"])
@pytest.mark.parametrize(
    ("text", "winner"),
    [("8 K K K", "player"), ("K 9 K K", "banker"), ("8 9 K K", "banker"), ("9 4 9 4", "tie")],
)
def test_nobody_draws_to_a_natural(rule, text, winner):
    assert hands(text, rule).winner == winner


def test_player_draws_on_0_to_5_and_stands_on_6_or_7():
    drawing = [n for n in range(8) if hands(f"{COUNTS[n]} 7 K K").next_to_draw is Side.PLAYER]
    assert drawing == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize(("rule", "highest"), [("chart", 5), ("simple", 6)])
def test_when_player_stands_banker_draws_up_to(rule, highest):
    assert [n for n in range(8) if banker_draws(f"7 {COUNTS[n]} K K", rule)] == list(range(highest + 1))


@pytest.mark.parametrize(("rule", "chart"), [("chart", CHART), ("simple", ["D" * 10] * 7 + ["." * 10])])
def test_when_player_draws_banker_follows_the_rule(rule, chart):
    def row(banker):
        return "".join("D" if banker_draws(f"K {banker} K K {third}", rule) else "." for third in COUNTS)

    assert [row(banker) for banker in COUNTS[:8]] == chart


def test_a_9_made_with_three_cards_is_no_natural():
    assert banker_draws("2 K 2 4 5")
    assert hands("2 K 2 4 5 5").winner == "tie"


def test_a_finished_coup_takes_no_card():
    with pytest.raises(ValueError, match="over"):
        hands("8 K K K 5")


def test_the_next_card_is_named():
    assert [next_card(hands(text)) for text in ["", "2 K 2", "2 K 2 5", "2 K 2 5 6", "2 K 2 5 6 2"]] == [
        "Player’s first card",
        "Banker’s second card",
        "Player’s third card",
        "Banker’s third card",
        "",
    ]


@pytest.mark.parametrize(
    ("text", "rule", "said"),
    [
        ("K 9 8 K", "chart", "Both have a natural. Nobody draws."),
        ("K 9 7 K", "chart", "Banker has a natural 9. Nobody draws."),
        ("4 K 4 7", "chart", "Player has a natural 8. Nobody draws."),
        ("2 K 2 5", "chart", "Player draws on 4. Player always draws on 0 to 5."),
        ("2 K 2 5 6", "chart", "Banker draws on 5. It draws against 4 to 7, and Player’s card counts 6."),
        ("2 K 2 6 Q", "chart", "Banker stands on 6. It draws against 6 or 7, and Player’s card counts 0."),
        (
            "2 K 2 3 8",
            "chart",
            "Banker stands on 3. It draws against anything but 8, and Player’s card counts 8.",
        ),
        ("2 K 2 2 8", "chart", "Banker draws on 2. Banker always draws on 2."),
        ("2 K 2 7 6", "chart", "Banker stands on 7. Banker always stands on 7."),
        ("7 K K 6", "chart", "Banker stands on 6. When Player stands, Banker draws on 0 to 5."),
        ("7 K K 6", "simple", "Banker draws on 6. Banker always draws on 6."),
    ],
)
def test_each_draw_has_its_reason(text, rule, said):
    assert " ".join(calls(hands(text, rule))[-1]) == said


def test_the_verdict_gives_the_winners_total_first():
    said = [verdict(hands(text)) for text in ["4 K 5 7", "K 4 7 4", "3 K 4 7", "2 K 2 5"]]
    assert said == ["Player wins, 9 to 7", "Banker wins, 8 to 7", "A tie at 7", ""]

"""Prizes in the words that players read."""

from scoring.money import show_money
from scoring.rules import Prize


def prize_worth(prize: Prize, currency: str) -> str:
    parts = [
        show_money(prize.amount, currency) if prize.amount else "",
        f"{prize.share}% of the pot" if prize.share else "",
        prize.goods,
    ]
    return " and ".join(part for part in parts if part)


def prize_condition(prize: Prize) -> str:
    minimums = {"players": prize.min_players, "hands": prize.min_hands}
    needed = " and ".join(f"{least} {what}" for what, least in minimums.items() if least)
    return f"with at least {needed}" if needed else ""


def describe_prize(prize: Prize, currency: str) -> str:
    return ", ".join(part for part in (prize_worth(prize, currency), prize_condition(prize)) if part)

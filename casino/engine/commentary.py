"""What the croupier says. Every rule is put into words by asking the engine, so the two can't differ."""

from collections.abc import Sequence
from typing import NamedTuple

from casino.engine.coup import OPENING, POINTS, BankerRule, Coup, Side, banker_draws, is_natural, player_draws
from scoring.baccarat import total

DRAWING_TOTALS = [two_cards for two_cards in POINTS if not is_natural(two_cards)]


class Call(NamedTuple):
    what: str
    why: str


def next_card(coup: Coup) -> str:
    """`Banker’s second card`, or nothing once the coup is over."""
    if not (side := coup.next_to_draw):
        return ""
    held = coup.player if side is Side.PLAYER else coup.banker
    return f"{side.title()}’s {('first', 'second', 'third')[len(held)]} card"


def calls(coup: Coup) -> list[Call]:
    """Who draws or stands, and why, as far as the cards have shown."""
    if coup.dealt < len(OPENING):
        return []
    player, banker = coup.opening_totals
    if is_natural(player) and is_natural(banker):
        return [Call("Both have a natural.", "Nobody draws.")]
    if is_natural(best := max(player, banker)):
        return [Call(f"{'Player' if best == player else 'Banker'} has a natural {best}.", "Nobody draws.")]
    draws = player_draws(player)
    alike = _in_words([other for other in DRAWING_TOTALS if player_draws(other) == draws])
    players_call = Call(f"Player {_verb(draws)} on {player}.", f"Player always {_verb(draws)} on {alike}.")
    return [players_call] if coup.next_to_draw is Side.PLAYER else [players_call, _bankers_call(coup)]


def verdict(coup: Coup) -> str:
    low, high = sorted([total(coup.player), total(coup.banker)])
    if not (winner := coup.winner):
        return ""
    return f"A tie at {high}" if winner is Side.TIE else f"{winner.title()} wins, {high} to {low}"


def draws_against(rule: BankerRule, banker: int) -> str:
    """The chart's row for a total: which third cards of Player's make Banker draw."""
    thirds = [third for third in POINTS if banker_draws(rule, banker, third)]
    others = [third for third in POINTS if third not in thirds]
    if not thirds or not others:
        return "anything" if thirds else "never"
    return f"anything but {others[0]}" if len(others) == 1 else _in_words(thirds)


def draws_when_player_stood(rule: BankerRule) -> str:
    return _in_words([banker for banker in DRAWING_TOTALS if banker_draws(rule, banker, None)])


def _bankers_call(coup: Coup) -> Call:
    banker, third = coup.opening_totals[1], coup.players_third
    draws = banker_draws(coup.rule, banker, third)
    if all(banker_draws(coup.rule, banker, other) == draws for other in (None, *POINTS)):
        why = f"Banker always {_verb(draws)} on {banker}."
    elif third is None:
        why = f"When Player stands, Banker draws on {draws_when_player_stood(coup.rule)}."
    else:
        why = f"It draws against {draws_against(coup.rule, banker)}, and Player’s card counts {third}."
    return Call(f"Banker {_verb(draws)} on {banker}.", why)


def _verb(draws: bool) -> str:
    return "draws" if draws else "stands"


def _in_words(run: Sequence[int]) -> str:
    return f"{run[0]} {'or' if len(run) == 2 else 'to'} {run[-1]}"

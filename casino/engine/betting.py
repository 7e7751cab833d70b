"""Bets, what they win, and each seat's account."""

from typing import NamedTuple

from casino.engine.chips import CHIP, show_chips
from casino.engine.coup import Side
from scoring.errors import BadInput

TIE_PAYS = 8
COMMISSION_PERCENT = 5


class Stakes(NamedTuple):
    """In whole chips."""

    player: int = 0
    banker: int = 0
    tie: int = 0


class Outcome(NamedTuple):
    """In hundredths of a chip. `won` is negative for a loss, and is before commission."""

    won: int
    commission: int


class Account(NamedTuple):
    """In hundredths of a chip. A stake stays among the chips until its coup is settled."""

    chips: int
    owed: int = 0

    @property
    def free(self) -> int:
        """What may be staked. It never falls below zero, so commission can always be paid."""
        return self.chips - self.owed

    def covers(self, whole_chips: int) -> bool:
        return whole_chips * CHIP <= self.free

    def settled(self, outcome: Outcome) -> "Account":
        return Account(self.chips + outcome.won, self.owed + outcome.commission)

    def unsettled(self, outcome: Outcome) -> "Account":
        """As if the coup had not been played. Commission already paid on it comes back."""
        refund = max(0, outcome.commission - self.owed)
        return Account(self.chips - outcome.won + refund, self.owed - outcome.commission + refund)

    def paid_up(self) -> "Account":
        return Account(self.free)


def outcome_of(stakes: Stakes, winner: Side) -> Outcome:
    if winner is Side.TIE:
        return Outcome(stakes.tie * TIE_PAYS * CHIP, 0)
    if winner is Side.PLAYER:
        return Outcome((stakes.player - stakes.banker - stakes.tie) * CHIP, 0)
    commission = stakes.banker * CHIP * COMMISSION_PERCENT // 100
    return Outcome((stakes.banker - stakes.player - stakes.tie) * CHIP, commission)


def check_bet(stakes: Stakes, account: Account, least: int, most: int) -> None:
    if stakes.player and stakes.banker:
        raise BadInput("You can’t bet on both Player and Banker. Choose one.")
    if not (stakes.player or stakes.banker):
        raise BadInput("Put a stake on Player or on Banker. A bet on Tie can only be added to that.")
    for side, stake in stakes._asdict().items():
        if stake and not least <= stake <= most:
            raise BadInput(
                f"{stake:,} on {side.title()} is outside this table’s limits. Bet {least:,} to {most:,}."
            )
    if not account.covers(sum(stakes)):
        owing = f" once your {show_chips(account.owed)} of commission is set aside" if account.owed else ""
        raise BadInput(
            f"That bet takes {sum(stakes):,} chips, and you have {show_chips(account.free)}{owing}. Bet less."
        )

"""What is still open. No prize is final while a card may be on its way."""

from collections import Counter
from collections.abc import Sized
from dataclasses import dataclass
from functools import cached_property

from checkpoints.models import State
from checkpoints.progress import CheckpointState, checkpoint_states
from checkpoints.standings import Standings
from rally.models import Rally
from rally.money import MoneySummary, money_summary
from rally.web.fingerprint import fingerprint
from rally.words import words
from scoring.result import Missing


@dataclass(frozen=True)
class Readiness:
    held: list[int]  # the draws' ids
    missing: list[Missing]
    checkpoints: list[CheckpointState]
    money: MoneySummary
    unsigned: list[int]  # this and the next hold cars' numbers
    still_out: list[int]
    being_back_matters: bool  # whether it decides who is ranked

    @property
    def unpaid(self) -> list[int]:
        return self.money.unpaid

    @property
    def not_back(self) -> list[int]:
        return self.still_out if self.being_back_matters else []

    @cached_property
    def open_checkpoints(self) -> list[int]:
        return [state.checkpoint.number for state in self.checkpoints if not state.closed]

    @cached_property
    def short_of_cards(self) -> list[tuple[str, str, int]]:
        """Each player's code and name, and how many cards they lack."""
        counts = Counter((card.entry.code, card.entry.name) for card in self.missing)
        return [(*who, cards) for who, cards in counts.items()]

    @cached_property
    def summary(self) -> str:
        """For the log. It is empty when nothing is open."""
        counts: list[tuple[Sized, str, str]] = [
            (self.held, f"held {words.card}", f"held {words.cards}"),
            (self.missing, f"missing {words.card}", f"missing {words.cards}"),
            (self.open_checkpoints, "open checkpoint", "open checkpoints"),
            (self.unsigned, f"unsigned {words.car}", f"unsigned {words.cars}"),
            (self.unpaid, f"unpaid {words.car}", f"unpaid {words.cars}"),
            (self.not_back, f"{words.car} still out", f"{words.cars} still out"),
        ]
        return ", ".join(
            f"{len(some)} {one if len(some) == 1 else many}" for some, one, many in counts if some
        )

    @cached_property
    def fingerprint(self) -> str:
        """Going ahead covers only what the organizer saw."""
        return fingerprint(
            self.held,
            self.short_of_cards,
            self.open_checkpoints,
            self.unsigned,
            self.unpaid,
            self.not_back,
        )


def readiness(rally: Rally, standings: Standings) -> Readiness:
    return Readiness(
        held=list(rally.draws.filter(state=State.HELD).values_list("pk", flat=True)),
        missing=standings.result.missing,
        checkpoints=checkpoint_states(rally),
        unsigned=rally.cars.unsigned().numbers(),
        money=money_summary(rally),
        still_out=rally.cars.still_out().numbers(),
        being_back_matters=bool(rally.cut_off or rally.must_be_present),
    )

"""Handing the prizes over. A payout is a payment row, so the cash box follows."""

from collections import Counter
from dataclasses import dataclass, field, replace

from checkpoints.standings import Standings, compute_standings
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.fees import account_of
from rally.models import Car, Method, Payment, Player, Rally
from rally.prizes import note_settled_prizes
from scoring.money import show_money
from scoring.prizes import Award


@dataclass
class Payout:
    code: str
    name: str
    awards: list[Award] = field(default_factory=list)
    payments: list[Payment] = field(default_factory=list)  # since the prize was last taken back
    settled: bool = True  # while a card, a tie-break or a lot is due, nobody knows what they will keep

    @property
    def amount(self) -> int:
        return sum(award.amount for award in self.awards)

    @property
    def things_won(self) -> list[str]:
        return [award.goods for award in self.awards if award.goods]

    @property
    def things_given(self) -> list[str]:
        return self.payments[-1].goods if self.payments else []

    @property
    def goods(self) -> str:
        return _listed(self.things_won)

    @property
    def paid(self) -> int:
        return -sum(payment.amount for payment in self.payments)

    @property
    def to_pay(self) -> int:
        return max(self.amount - self.paid, 0)

    @property
    def goods_given(self) -> str:
        return _listed(self.things_given)

    @property
    def waiting(self) -> bool:
        return bool(self.to_pay or Counter(self.things_won) - Counter(self.things_given))

    @property
    def surplus(self) -> int:
        """The cash to ask for, where they keep the rest of their prize."""
        keeps_the_rest = self.too_much and self.amount and self._keeps_the_goods
        return max(self.paid - self.amount, 0) if keeps_the_rest else 0

    @property
    def too_much(self) -> bool:
        """A correction has taken away what was already handed over."""
        return self.settled and self._has_more_than_won

    @property
    def in_doubt(self) -> bool:
        return not self.settled and self._has_more_than_won

    @property
    def _has_more_than_won(self) -> bool:
        return self.paid > self.amount or not self._keeps_the_goods

    @property
    def _keeps_the_goods(self) -> bool:
        return Counter(self.things_given) <= Counter(self.things_won)


def payouts(rally: Rally, standings: Standings) -> list[Payout]:
    """The winners, best first, then anyone who was paid and no longer wins."""
    found = {
        row.player.code: Payout(row.player.code, row.player.name, row.awards)
        for row in standings.rows
        if row.awards
    }
    for payment in rally.payments.prizes_held().select_related("player"):
        if player := payment.player:
            found.setdefault(player.code, Payout(player.code, player.name)).payments.append(payment)
    return [replace(payout, settled=standings.result.settled) for payout in found.values()]


def must_settle_up(car: Car) -> bool:
    return not car.signed or account_of(car).due > 0


def pay_prize(player: Player, method: str, *, by: Actor) -> None:
    """Whatever of the prize they haven't had yet, so a second tap pays nothing."""
    rally = player.rally
    with changing(rally) as log:
        if not rally.published:
            raise Refused("Publish the result before paying a prize.")
        if method not in (Method.CASH, Method.CARD, Method.TRANSFER):
            raise Refused("A prize is paid in cash, to a card or by transfer.")
        payout = _payout_of(player)
        if payout.waiting and must_settle_up(player.car):
            raise Refused(f"{player.car} must sign and pay before it gets a prize, or be withdrawn.")
        if payout.waiting:
            _add(player, -payout.to_pay, method, by, goods=payout.things_won)
            cash = f"{show_money(payout.to_pay, rally.currency)}, {method}" if payout.to_pay else ""
            log(by, "prize paid", player, " and ".join(filter(None, [cash, payout.goods])))


def take_back_prize(player: Player, *, by: Actor) -> None:
    """What a correction has made too much, or else all of it."""
    rally = player.rally
    with changing(rally) as log:
        payout = _payout_of(player)
        if payout.surplus:
            _add(player, payout.surplus, payout.payments[-1].method, by, goods=payout.things_given)
            log(by, "prize taken back", player, show_money(payout.surplus, rally.currency))
            return
        for payment in payout.payments:
            _add(player, -payment.amount, payment.method, by, goods=[], reverses=payment)
        if payout.payments:
            log(by, "prize taken back", player, show_money(payout.paid, rally.currency))


def _payout_of(player: Player) -> Payout:
    everyone = payouts(player.rally, compute_standings(player.rally))
    return next((one for one in everyone if one.code == player.code), Payout(player.code, player.name))


def _add(
    player: Player, amount: int, method: str, by: Actor, *, goods: list[str], reverses: Payment | None = None
) -> None:
    player.rally.payments.create(
        kind=Payment.Kind.PRIZE,
        player=player,
        amount=amount,
        method=method,
        goods=goods,
        reverses=reverses,
        note="Taken back" if reverses else _listed(goods),
        taken_by=by.name,
    )
    note_settled_prizes(player.rally)


def _listed(things: list[str]) -> str:
    return " and ".join(things)[:300]  # as much as a note holds

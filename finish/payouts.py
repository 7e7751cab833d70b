"""Handing the prizes over. A payout is a payment row, so the cash box follows."""

from collections import Counter
from dataclasses import dataclass, field, replace

from checkpoints.standings import Standings, compute_standings
from rally.actors import Actor
from rally.changes import Refused, changing
from rally.fees import account_of
from rally.models import Car, Method, Payment, Player, Rally, Signers
from rally.prizes import note_settled_prizes
from rally.words import words
from scoring.prizes import Award


@dataclass
class Payout:
    code: str
    name: str
    awards: list[Award] = field(default_factory=list)
    payments: list[Payment] = field(default_factory=list)  # since the prize was last taken back
    settled: bool = True  # while a card, a tie-break or a lot is due, nobody knows what they will keep
    published: bool = True
    kept: bool = False  # they have withdrawn since it was handed over, and it stays theirs
    early: bool = False  # only what is theirs outright, which needn't wait for the result

    @property
    def amount(self) -> int:
        return sum(award.amount for award in self.awards)

    @property
    def sponsored(self) -> int:
        return sum(award.sponsored for award in self.awards)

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
        return sum(max(left, 0) for left in self.left.values())

    @property
    def left(self) -> dict[bool, int]:
        """What is still to pay, or below 0 to take back, by whether it is a sponsor's money."""
        left = {False: self.amount - self.sponsored, True: self.sponsored}
        for payment in self.payments:
            left[payment.sponsored] += payment.amount
        return left

    @property
    def goods_given(self) -> str:
        return _listed(self.things_given)

    @property
    def waiting(self) -> bool:
        return bool(self.to_pay or Counter(self.things_won) - Counter(self.things_given))

    @property
    def can_be_paid(self) -> bool:
        return (self.published or self.early) and self.waiting and not self.too_much

    @property
    def surplus(self) -> int:
        """The cash to ask for, where they keep the rest of their prize."""
        keeps_the_rest = self.too_much and (self.amount or self.things_won) and self._keeps_the_goods
        return sum(max(-left, 0) for left in self.left.values()) if keeps_the_rest else 0

    @property
    def too_much(self) -> bool:
        """A correction has taken away what was already handed over."""
        return self.settled and self._has_more_than_won

    @property
    def in_doubt(self) -> bool:
        return not self.settled and self._has_more_than_won

    @property
    def _has_more_than_won(self) -> bool:
        return not self.kept and (min(self.left.values()) < 0 or not self._keeps_the_goods)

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
    everyone = [
        replace(payout, settled=standings.result.settled, kept=payout.code in standings.kept_by)
        for payout in found.values()
    ]
    return everyone if rally.published else [_before_the_result(payout) for payout in everyone]


def _before_the_result(payout: Payout) -> Payout:
    payout.published = False
    outright = [award for award in payout.awards if award.outright]
    if (outright or payout.payments) and all(payment.outright for payment in payout.payments):
        return replace(payout, awards=outright, settled=True, early=True)
    return payout


def must_settle_up(car: Car) -> bool:
    return not car.signed or account_of(car).due > 0


def pay_prize(player: Player, method: str, *, by: Actor) -> None:
    """Whatever of the prize they haven't had yet, so a second tap pays nothing."""
    rally = player.rally
    with changing(rally) as log:
        payout = _payout_of(player)
        if not (rally.published or payout.early):
            raise Refused("Publish the result before paying a prize.")
        if method not in Method.of_money():
            raise Refused("A prize is paid in cash, to a card or by transfer.")
        if payout.waiting and must_settle_up(player.car):
            must = "pay" if rally.signers == Signers.NOBODY else "sign and pay"
            raise Refused(f"{player.car} must {must} before it gets a prize, or be withdrawn.")
        if payout.waiting:
            parts = {sponsored: left for sponsored, left in payout.left.items() if left > 0}
            for sponsored, amount in (parts or {False: 0}).items():
                _add(player, -amount, method, by, sponsored, goods=payout.things_won, early=payout.early)
            cash = f"{words.money(payout.to_pay, rally.currency)}, {method}" if payout.to_pay else ""
            log(by, "prize paid", player, " and ".join(filter(None, [cash, payout.goods])))


def take_back_prize(player: Player, *, by: Actor) -> None:
    """What a correction has made too much, or else all of it."""
    rally = player.rally
    with changing(rally) as log:
        payout = _payout_of(player)
        if payout.surplus:
            for sponsored, left in payout.left.items():
                if left < 0:
                    method = [one.method for one in payout.payments if one.sponsored == sponsored][-1]
                    _add(player, -left, method, by, sponsored, goods=payout.things_given, early=payout.early)
            log(by, "prize taken back", player, words.money(payout.surplus, rally.currency))
            return
        # What was handed over earlier in the day has an Undo of its own.
        latest = [one for one in payout.payments if payout.too_much or not one.outright] or payout.payments
        for payment in latest:
            _add(player, -payment.amount, payment.method, by, payment.sponsored, goods=[], reverses=payment)
        if latest:
            cash = -sum(payment.amount for payment in latest)
            log(by, "prize taken back", player, words.money(cash, rally.currency))


def _payout_of(player: Player) -> Payout:
    everyone = payouts(player.rally, compute_standings(player.rally))
    return next((one for one in everyone if one.code == player.code), Payout(player.code, player.name))


def _add(
    player: Player,
    amount: int,
    method: str,
    by: Actor,
    sponsored: bool,
    *,
    goods: list[str],
    reverses: Payment | None = None,
    early: bool = False,
) -> None:
    player.rally.payments.create(
        kind=Payment.Kind.PRIZE,
        player=player,
        amount=amount,
        method=method,
        sponsored=sponsored,
        outright=early,
        goods=goods,
        reverses=reverses,
        note="Taken back" if reverses else _listed(goods),
        taken_by=by.name,
    )
    note_settled_prizes(player.rally)


def _listed(things: list[str]) -> str:
    return " and ".join(things)[:300]  # as much as a note holds

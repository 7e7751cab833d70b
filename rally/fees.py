"""What each car owes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import F, Sum

from rally.models import Car, Method, Payment, Player, Rally


def player_fee(rally: Rally, hands: int, *, passenger: bool = False, member: bool = False) -> int:
    """The first hand at the lowest price that the player can claim, and the rest at the further price."""
    first = rally.first_hand
    if passenger and rally.passenger_first_hand is not None:
        first = min(first, rally.passenger_first_hand)
    if member and rally.member_first_hand is not None:
        first = min(first, rally.member_first_hand)
    return first + (hands - 1) * rally.further_hand if hands else 0


@dataclass
class Account:
    """One car's fees. Someone who is withdrawn owes nothing."""

    fees: int = 0
    paid: int = 0  # less refunds
    waived: int = 0

    @property
    def due(self) -> int:
        return max(self.fees - self.paid - self.waived, 0)

    @property
    def overpaid(self) -> int:
        return max(self.paid - max(self.fees - self.waived, 0), 0)


def accounts(rally: Rally, cars: Iterable[Car] | None = None) -> defaultdict[int, Account]:
    """Accounts by the car's id: of these cars, or of all."""
    only: dict[str, object] = {"rally": rally} if cars is None else {"car__in": list(cars)}
    found: defaultdict[int, Account] = defaultdict(Account)
    players = Player.objects.filter(**only, withdrawn=False, car__withdrawn=False).order_by()
    for car, hands, passenger, member in players.values_list("car_id", "hands", "passenger", "member"):
        found[car].fees += player_fee(rally, hands, passenger=passenger, member=member)
    if rally.extra_card_fee:
        # An extra card for a hand that was dropped costs nothing.
        for car in players.filter(extra_cards__hand__lte=F("hands")).values_list("car_id", flat=True):
            found[car].fees += rally.extra_card_fee
    for account in found.values():
        account.fees += rally.car_fee

    payments = Payment.objects.filter(**only, kind__in=[Payment.Kind.FEE, Payment.Kind.REFUND]).order_by()
    for car, method, amount in payments.values_list("car_id", "method").annotate(Sum("amount")):
        if method == Method.WAIVED:
            found[car].waived += int(amount)
        else:
            found[car].paid += int(amount)
    return found


def account_of(car: Car) -> Account:
    return accounts(car.rally, [car])[car.pk]


def pot(rally: Rally) -> int:
    """The fees of the cars that turned up, less what was waived. Paying late doesn't change it."""
    arrived = set(rally.cars.filter(arrived=True).values_list("pk", flat=True))
    return sum(max(one.fees - one.waived, 0) for car, one in accounts(rally).items() if car in arrived)

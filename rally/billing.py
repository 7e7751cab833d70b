"""Keeps the charges in step with the entries. Every write that changes an entry or a price ends here."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

from rally.actors import Actor
from rally.entry_charges import Part, PriceList, Seat
from rally.items.stock import Stock
from rally.models import Car, Charge, ExtraCard, Player, Rally
from rally.prices import EACH, Terms

Sizes = Mapping[tuple[int, str, int], str]  # of included items, by the item's id, the letter and the number
Step, State = Charge.Step, Charge.State


def bill(
    rally: Rally,
    cars: Collection[Car] | None,
    *,
    by: Actor,
    revise: Callable[[Charge], Terms] = lambda charge: charge.terms,
    sizes: Mapping[int, Sizes] | None = None,
) -> int:
    """For these cars or all, inside `changing(rally)`. `revise` gives earlier sales their terms from now on.

    What comes back after it was withdrawn has its old price and its waiver. Gives the number of new rows.
    """
    only: dict[str, object] = {"rally": rally} if cars is None else {"car__in": [car.pk for car in cars]}
    earlier: defaultdict[int | None, list[Charge]] = defaultdict(list)
    for charge in Charge.objects.filter(**only).latest_rows().exclude(state=State.CANCELLED):
        earlier[charge.car_id].append(charge)
    seats, stock = _seats(only), Stock(rally)
    included = [item for item in stock.items.values() if item.included_for]
    billing = _Billing(rally, by, PriceList(rally, included), stock, revise)
    in_question = rally.cars.all() if cars is None else rally.cars.filter(pk__in=only["car__in"])
    rows: list[Charge] = []
    for car, withdrawn in in_question.order_by("id").values_list("pk", "withdrawn"):
        rows += billing.entry(car, [] if withdrawn else seats[car], earlier[car], (sizes or {}).get(car, {}))
        rows += billing.bought(earlier[car], wanted=not withdrawn)
    return len(Charge.objects.bulk_create(rows, 500))


@dataclass
class _Billing:
    rally: Rally
    by: Actor
    price_list: PriceList
    stock: Stock
    revise: Callable[[Charge], Terms]
    now: datetime = field(default_factory=timezone.now)

    def entry(self, car: int, seats: Sequence[Seat], charges: list[Charge], sizes: Sizes) -> Iterator[Charge]:
        earlier = {
            Part(one.kind, one.letter, one.hand, one.item_id, one.number): one
            for one in charges
            if not one.was_bought
        }
        agreed = {part: self.revise(charge) for part, charge in earlier.items()}
        wanted = {part: (terms, price) for part, terms, price in self.price_list.parts(seats, agreed)}
        for part, charge in earlier.items():
            if part not in wanted:
                if part.item_id and charge.stands and not charge.handed_over:
                    self.stock.gone[part.item_id] -= 1
                state = charge.state if charge.handed_over else State.WITHDRAWN
                yield from self._next(charge, state, terms=agreed[part], kept_from_pot=0)
        for part, (terms, price) in wanted.items():
            before = earlier.get(part)
            values = {"terms": terms, "price": price, "kept_from_pot": terms.get(EACH, 0)}
            if part.item_id and not (before and before.stands) and not self.stock.take(part.item_id, 1):
                continue
            if before:
                yield from self._next(before, State.STANDS, **values)
            else:
                size = sizes.get((part.item_id or 0, part.letter, part.number), "")
                sale = {"rally": self.rally, "car_id": car, "by": self.by.name, "sold_at": self.now}
                yield Charge(**sale, **part._asdict(), **values, size=size)

    def bought(self, charges: list[Charge], *, wanted: bool) -> Iterator[Charge]:
        """They go and come back with their car, unless they were handed over or have sold out since."""
        for charge in (one for one in charges if one.was_bought):
            state = State.STANDS if wanted or charge.handed_over else State.WITHDRAWN
            returns = charge.kind == Charge.Kind.ITEM and state == State.STANDS and not charge.stands
            if returns and not self.stock.take(charge.item_id, charge.quantity):
                state = State.CANCELLED
            terms = self.revise(charge)
            yield from self._next(charge, state, terms=terms, price=terms[EACH] * charge.quantity)

    def _next(self, charge: Charge, state: str, **values: object) -> Iterator[Charge]:
        if state != charge.state:
            step = Step.REINSTATED if state == State.STANDS else Step(state)
            yield charge.then(step, self.by.name, state=state, **values)
        elif any(getattr(charge, name) != value for name, value in values.items()):
            yield charge.then(Step.REPRICED, self.by.name, **values)


def _seats(only: dict[str, object]) -> defaultdict[int, list[Seat]]:
    players = Player.objects.filter(**only, withdrawn=False).order_by("code")
    extra_cards: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for player, hand, card in ExtraCard.objects.filter(player__in=players).values_list(
        "player", "hand", "pk"
    ):
        extra_cards[player].append((hand, card))
    seats: defaultdict[int, list[Seat]] = defaultdict(list)
    facts = players.values_list("pk", "car", "code", "hands", "passenger", "member")
    for pk, car, code, hands, passenger, member in facts:
        seats[car].append(Seat(code[-1], hands, passenger, member, extra_cards[pk]))
    return seats

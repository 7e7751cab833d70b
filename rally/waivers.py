"""Letting a car off some of its charges. A waiver goes, and comes back, with its charge."""

from collections.abc import Mapping
from uuid import UUID

from rally.actors import Actor
from rally.changes import changing
from rally.models import Car, Charge
from rally.statement import lines_of
from rally.words import words


def waive_amount(car: Car, amount: int, *, by: Actor, key: UUID | None = None) -> None:
    """Inside `changing`. It falls on the newest charges, which are the unpaid ones. Below 0, it is undone."""
    charges = sorted(car.charges.standing(), key=_age, reverse=True)
    rows = []
    for charge in charges:
        if step := min(amount, charge.net) if amount > 0 else max(amount, -charge.let_off):
            rows.append(charge.then(Charge.Step.WAIVED, by.name, waived=charge.let_off + step, form_key=key))
            amount -= step
    Charge.objects.bulk_create(rows)


def take_back_waiver(car: Car, key: UUID, *, by: Actor) -> None:
    """Puts each charge that one form waived back as it was, which an amount alone can't say."""
    with changing(car.rally) as log:
        rows = car.charges.filter(form_key=key, step=Charge.Step.WAIVED)
        before = dict(rows.values_list("sale", "reverses__waived"))
        Charge.objects.bulk_create(
            charge.then(Charge.Step.WAIVED, by.name, waived=before[charge.sale])
            for charge in car.charges.standing().filter(sale__in=before)
        )
        log(by, "waiver taken back", car)


def set_waived(car: Car, waived: Mapping[str, bool], *, by: Actor) -> None:
    """Waives the whole of these lines of the car's statement, by their keys, or none of them."""
    with changing(car.rally) as log:
        for line in lines_of(car):
            if line.key in waived and line.waived != (wanted := line.price * waived[line.key]):
                Charge.objects.bulk_create(
                    charge.then(Charge.Step.WAIVED, by.name, waived=charge.price * waived[line.key])
                    for charge in line.charges
                )
                amount = words.money(abs(wanted - line.waived), car.rally.currency)
                log(by, "fee waived" if wanted else "waiver taken back", car, f"{amount}, {line.name}")


def _age(charge: Charge) -> tuple[object, ...]:
    return charge.sold_at, charge.kind in Charge.IN_THE_POT, charge.letter, charge.hand, charge.sale

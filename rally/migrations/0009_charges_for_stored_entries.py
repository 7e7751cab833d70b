"""Fees were worked out from the prices each time, and a waiver was a payment. Every balance and pot stays."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Sum


def store_charges(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    charge = apps.get_model("rally", "Charge")
    for rally in apps.get_model("rally", "Rally").objects.using(database):
        waivers = rally.payments.filter(method="waived").order_by().values_list("car").annotate(Sum("amount"))
        waived = defaultdict(int, waivers)
        rows = []
        for car in rally.cars.prefetch_related("players__extra_cards"):
            sales = [
                charge(rally=rally, car=car, by="", sold_at=rally.changed_at, **sale)
                for sale in _sales(rally, car)
            ]
            left = int(waived[car.pk])
            # What was waived counted against whatever the car still had, whomever it was meant for.
            for sale in sorted(sales, key=lambda sale: sale.state == "stands")[::-1]:
                sale.waived = min(left, sale.price)
                left -= sale.waived
            rows += sales
        charge.objects.using(database).bulk_create(rows, 500)


def _sales(rally: Any, car: Any) -> Iterator[dict[str, Any]]:
    def sale(kind: str, stands: bool, price: int, terms: dict[str, Any], **more: Any) -> dict[str, Any]:
        state = "stands" if stands and not car.withdrawn else "withdrawn"
        return {"kind": kind, "state": state, "price": price, "terms": terms, **more}

    players = sorted(car.players.all(), key=lambda player: player.code)
    never_late = {"early_until": None, "day": min(rally.date, rally.changed_at.date()).isoformat()}
    if players:
        terms = {"car_fee": rally.car_fee, "hands_in_car_fee": 0, "late_car_fee": 0, **never_late}
        yield sale("car", not all(player.withdrawn for player in players), rally.car_fee, terms)
    for player in players:
        stands, letter = not player.withdrawn, player.code[-1]
        claims = {
            "first_hand": True,
            "passenger_first_hand": player.passenger,
            "member_first_hand": player.member,
        }
        terms = {name: getattr(rally, name) for name in claims}
        first = min(terms[name] for name, may in claims.items() if may and terms[name] is not None)
        yield sale("hand", stands, first, {**terms, "late_hand_fee": 0, **never_late}, letter=letter, hand=1)
        for hand in range(2, player.hands + 1):
            terms = {"further_hand": rally.further_hand}
            yield sale("hand", stands, rally.further_hand, terms, letter=letter, hand=hand)
        for card in player.extra_cards.all():
            terms, which = {"extra_card_fee": rally.extra_card_fee}, {"hand": card.hand, "number": card.pk}
            yield sale(
                "extra",
                stands and card.hand <= player.hands,
                rally.extra_card_fee,
                terms,
                letter=letter,
                **which,
            )


class Migration(migrations.Migration):
    dependencies = [("rally", "0008_charges_and_items")]

    operations = [migrations.RunPython(store_charges, migrations.RunPython.noop)]

"""Fills in the kinds and references that the first release kept only as titles, notes and log sentences.

It is a step of its own because PostgreSQL can't alter a table in the transaction that changed its rows.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

Rows = Callable[[str], Any]
LONGEST_NOTE = 300


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        """A backup is brought forward on a connection of its own."""
        return apps.get_model(model).objects.using(schema_editor.connection.alias)

    rows("rally.LogEntry").filter(action="card recorded").update(kind="new_card")
    rows("rally.LogEntry").filter(action="result published").update(kind="published")
    rows("rally.Car").filter(pk__in=rows("checkpoints.Slot").values("player__car")).update(has_cards=True)
    name_the_lots(rows)
    link_the_payouts(rows)
    held = rows("rally.Payment").filter(kind="prize", reverses=None, reversed_by=None)
    for settled in (held, rows("rally.DrawnLot")):
        rows("rally.Rally").filter(pk__in=settled.values("rally")).update(prize_settled=True)


def name_the_lots(rows: Rows) -> None:
    for winner in rows("checkpoints.LotWinner").order_by("pk"):
        door = winner.prize.removeprefix("Door prize ")
        if door.isdecimal() or winner.prize == "Worst hand":
            kind, number = ("door", int(door)) if door.isdecimal() else ("worst", 1)
            winner.lot = rows("rally.DrawnLot").create(rally_id=winner.rally_id, kind=kind, number=number)
            winner.save(update_fields=["lot"])
        else:
            winner.delete()  # no lot has such a title, so it never gave anyone a prize


def link_the_payouts(rows: Rows) -> None:
    """Taking a prize back added one row for each that the winner held, in the same order."""
    held = defaultdict[int, list[Any]](list)
    for payment in rows("rally.Payment").filter(kind="prize").order_by("pk"):
        theirs = held[payment.player_id]
        if payment.note == "Taken back" and theirs:
            payment.reverses = theirs.pop(0)
        else:
            theirs.append(payment)
            if payment.note:
                known = rows("rally.Prize").filter(rally=payment.rally_id).values_list("goods", flat=True)
                longest_first = sorted(filter(None, set(known)), key=len, reverse=True)
                payment.goods = split_goods(payment.note, longest_first) or [payment.note]
        payment.save(update_fields=["reverses", "goods"])


def split_goods(note: str, known: list[str], before: tuple[str, ...] = ()) -> list[str] | None:
    """A note joined a winner's goods with "and", which a prize's own name may hold too."""
    for thing in known:
        things = (*before, thing)
        joined = " and ".join(things)
        if joined[:LONGEST_NOTE] == note:
            return list(things)
        if note.startswith(f"{joined} and "[:LONGEST_NOTE]) and (found := split_goods(note, known, things)):
            return found
    return None


class Migration(migrations.Migration):
    dependencies = [("checkpoints", "0002_lot_reference")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]

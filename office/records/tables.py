"""The day as tables, each under its headings. The workbook and the CSV files are made from these."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain
from uuid import UUID

from checkpoints.models import Draw, SlotKey, Source, State, place_name
from checkpoints.reasons import Reason
from checkpoints.standings import standings_of
from office.records.treasurer import treasurers_report
from rally.items.stock import orders_of
from rally.models import Charge, Rally
from rally.models.plain_sql import in_parts
from rally.statement import name_of
from scoring.hands import Played
from scoring.money import to_major
from scoring.result import stop_name
from scoring.sheet_writer import sheet_rows

Rows = Iterator[list[object]]


def draw_rows(rally: Rally) -> Rows:
    """Every card that was ever recorded, whether or not it counts."""
    yield [
        *("Code", "Hand", "Tie-break", "For", "Position", "Card", "State", "Why"),
        *("Drawn at", "Recorded by", "Own hand", "How", "Phone’s time", "Received", "Id", "Replaces"),
    ]
    # Building a model for each row would double the time.
    states, reasons, sources = dict(State.choices), dict(Reason.choices), dict(Source.choices)
    columns = (*SlotKey._fields, "card", "state", "reason", "drawn_at", "recorded_by", "own_hand", "source")
    more = ("phone_time", "received_at", "uuid", "replaces")
    # In parts, since PostgreSQL's driver holds a query's whole result, and PgBouncer rules out cursors.
    ids = list(rally.draws.values_list("pk", flat=True))
    parts = (Draw.objects.filter(pk__in=some) for some in in_parts(ids))
    for draw in chain.from_iterable(part.values_list(*columns, *more, named=True) for part in parts):
        yield [
            *(draw.code, draw.hand, draw.round or "", stop_name(draw.stop), draw.position, draw.card),
            *(states[draw.state], reasons.get(draw.reason, ""), place_name(draw.drawn_at), draw.recorded_by),
            *("Yes" if draw.own_hand else "", sources[draw.source]),
            *(_local(draw.phone_time, rally), _local(draw.received_at, rally)),
            *(str(draw.uuid), str(draw.replaces or "")),
        ]


def payment_rows(rally: Rally) -> Rows:
    yield [
        "When",
        "Kind",
        "Car",
        "Winner",
        f"Amount ({rally.currency})",
        "Method",
        "Taken by",
        "Note",
        "Sponsor’s",
    ]
    for one in rally.payments.select_related("car", "player").iterator():
        yield [
            *(_local(one.at, rally), one.get_kind_display(), one.car.number if one.car else ""),
            *(str(one.player or ""), to_major(one.amount, rally.currency), one.get_method_display()),
            *(one.taken_by, one.note, "Yes" if one.sponsored else ""),
        ]


def charge_rows(rally: Rally) -> Rows:
    """Each step in each sale. A car's changes add up to what it has to pay."""
    money = [f"{heading} ({rally.currency})" for heading in ("Price", "Waived", "Change")]
    yield ["When", "Step", "Car", "For", "What", *money, "Handed over", "By"]
    before: dict[UUID, int] = {}
    steps = dict(Charge.Step.choices)
    # Joining them would build a car and an item for each of many thousand rows.
    cars, items = dict(rally.cars.values_list("pk", "number")), rally.items.in_bulk()
    for one in rally.charges.defer("terms").iterator():
        one.item, car = items.get(one.item_id or 0), cars.get(one.car_id or 0, "")
        change, before[one.sale] = one.net - before.get(one.sale, 0), one.net
        whose = f"{car}{one.letter}" if car and one.letter else one.visitor
        if change or one.item_id or (one.kind == Charge.Kind.HAND and one.step != Charge.Step.REPRICED):
            yield [
                *(_local(one.at, rally), steps[one.step], car, whose),
                name_of(one),
                *(to_major(amount, rally.currency) for amount in (one.price, one.let_off, change)),
                *("Yes" if one.handed_over else "", one.by),
            ]


def order_rows(rally: Rally) -> Rows:
    yield ["Item", "Size", "Sold or included", "Handed over"]
    for order in orders_of(rally):
        yield from ([order.item.name, *size] for size in order.sizes)


def result_rows(rally: Rally) -> Rows:
    yield ["Place", "Code", "Player", "Cards", "Tie-breaks", f"Prize ({rally.currency})", "Goods", "Out"]
    for row in standings_of(rally).rows:
        standing, cash = row.standing, sum(award.amount for award in row.awards)
        yield [
            *(standing.place or "", row.player.code, row.player.name, _hands(standing.hands)),
            " then ".join(_hands(tie_break.hands) for tie_break in standing.tie_breaks),
            to_major(cash, rally.currency) if cash else "",
            " and ".join(award.goods for award in row.awards if award.goods),
            standing.entry.out,
        ]


def check_sheet_rows(rally: Rally) -> Rows:
    standings = standings_of(rally)
    yield from sheet_rows(standings.entries, standings.result.rules)


def treasurer_rows(rally: Rally) -> Rows:
    yield ["Section", "Line", f"Amount ({rally.currency})"]
    for section, sums in treasurers_report(rally).sections.items():
        yield from ([section, line, to_major(amount, rally.currency)] for line, amount in sums)


def _hands(hands: Iterable[Played]) -> str:
    return ", ".join(
        " ".join(map(str, one.cells)) + f" = {one.name}" * (one.name is not None) for one in hands
    )


def _local(moment: datetime | None, rally: Rally) -> datetime | str:
    """On the rally's clock, since a spreadsheet knows no time zones."""
    try:
        return moment.astimezone(rally.zone).replace(tzinfo=None, microsecond=0) if moment else ""
    except OverflowError:  # a phone's clock can claim the first or last day of the calendar
        return str(moment)

"""A result as JSON for programs, and as a table for people."""

from collections.abc import Iterable, Iterator, Sequence

from scoring.hands import Entry, Played
from scoring.money import show_money, to_major
from scoring.prizes import Award
from scoring.ranking import Standing
from scoring.result import Missing, Result, stop_name
from scoring.rules import EXTRA


def as_json(result: Result) -> dict[str, object]:
    document: dict[str, object] = {
        "settled": result.settled,
        "standings": [_standing(standing, result) for standing in result.standings],
        "missing": [_missing(card) for card in result.missing],
        "to_draw": [
            _who(entry) | {"tie_break": due.number, "hands": due.to_draw} for entry, due in result.to_draw
        ],
    }
    if result.lots:
        document["lots"] = [
            {"prize": lot.title, "between": [_who(one.entry) for one in lot.candidates]}
            for lot in result.lots
        ]
    if result.to_judge:
        document["to_judge"] = [prize.title for prize in result.to_judge]
    return document


def _who(entry: Entry) -> dict[str, object]:
    return {"player": entry.name, "code": entry.code} if entry.code else {"player": entry.name}


def _standing(standing: Standing, result: Result) -> dict[str, object]:
    awards = result.awards.get(standing, [])
    cash = sum(award.amount for award in awards)
    goods = [award.goods for award in awards if award.goods]
    return {
        "place": standing.place,
        **_who(standing.entry),
        "hands": [hand.name for hand in standing.hands],
        "prize": str(to_major(cash, result.rules.currency)) if cash else None,
        **({"goods": goods} if goods else {}),
        **({"out": standing.entry.out} if standing.entry.out else {}),
    }


def _missing(card: Missing) -> dict[str, object]:
    if card.stop > 0:
        return _who(card.entry) | {"hand": card.hand, "checkpoint": card.stop}
    kind = "extra" if card.stop == EXTRA else "redraw"
    return _who(card.entry) | {"hand": card.hand, "checkpoint": None, "kind": kind}


def show_awards(awards: Sequence[Award], currency: str, locale: str = "en") -> str:
    """`$20 and a bottle of wine`."""
    cash = sum(award.amount for award in awards)
    goods = [award.goods for award in awards if award.goods]
    return " and ".join([show_money(cash, currency, locale), *goods] if cash else goods)


def as_table(result: Result) -> str:
    rows = [["Place", "Player", "Hands", "Tie-breaks", "Prize"]]
    for standing in result.standings:
        rows.append(
            [
                f"{standing.place}{'=' * bool(standing.level_with)}" if standing.place else "-",
                _label(standing.entry) + (f" ({standing.entry.out})" if standing.entry.out else ""),
                _hands(standing.hands),
                " then ".join(_hands(tie_break.hands) for tie_break in standing.tie_breaks),
                show_awards(result.awards.get(standing, []), result.rules.currency),
            ]
        )
    # One very long cell shouldn't pad every other row.
    widths = [min(max(map(len, column)), 60) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([*lines, "", *_what_is_open(result)]) + "\n"


def _label(entry: Entry) -> str:
    return f"{entry.code} {entry.name}".strip()


def _hands(hands: Iterable[Played]) -> str:
    return ", ".join(
        " ".join(map(str, hand.cells)) + ("" if hand.name is None else f" = {hand.name}") for hand in hands
    )


def _what_is_open(result: Result) -> Iterator[str]:
    for card in result.missing:
        yield f"Missing: {_label(card.entry)}, hand {card.hand}, {stop_name(card.stop)}."
    for entry, due in result.to_draw:
        hands = "1 hand" if due.to_draw == 1 else f"{due.to_draw} hands"
        yield f"To draw: {_label(entry)}, {hands} in tie-break {due.number}."
    for lot in result.lots:
        yield f"To draw by lot: {lot.title}, between {len(lot.candidates)} players."
    for prize in result.to_judge:
        yield f"For the judges: {prize.title}."
    yield "The result is settled." if result.settled else "The result is not settled yet."

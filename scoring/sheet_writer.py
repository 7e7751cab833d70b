"""Writes entries as a check sheet that `sheet_reader` reads back to the same result."""

from collections.abc import Iterable, Sequence
from itertools import islice

from scoring import sheet_columns as columns
from scoring.hands import Cell, Entry, Gap, Hand
from scoring.rules import Extra, Repeats, Rules


def sheet_rows(entries: Sequence[Entry], rules: Rules) -> list[list[object]]:
    """The header, a row for every hand bought, then the tie-break hands."""
    checkpoints = [columns.checkpoint_heading(stop) for stop in range(1, len(rules.cards_per_stop) + 1)]
    optional = {
        columns.REDRAWS: rules.repeats == Repeats.REDRAW,
        columns.EXTRA_CARD: rules.extra != Extra.NONE,
        columns.SWAPPED: rules.extra == Extra.SWAP,
        columns.OUT: any(entry.out for entry in entries),
        columns.LOT: any(entry.lots for entry in entries),
        columns.AWARDED: any(entry.awarded for entry in entries),
    }
    header = [columns.CODE, columns.PLAYER, columns.HAND, *checkpoints, columns.TIE]
    header += [heading for heading, needed in optional.items() if needed]

    def row(entry: Entry, hand: Hand, tie_break: int) -> list[object]:
        cards = iter(hand.cards)
        at_stops = (_cell(islice(cards, count)) for count in rules.cards_per_stop)
        places = [swapped for _, swapped in hand.bought if swapped]
        cells: dict[str, object] = {
            columns.CODE: entry.code,
            columns.PLAYER: entry.name,
            columns.HAND: hand.number,
            **dict(zip(checkpoints, at_stops, strict=True)),
            columns.TIE: tie_break or "",
            columns.REDRAWS: _cell(hand.redraws),
            columns.EXTRA_CARD: " ".join(str(card) for card, _ in hand.bought),
            columns.SWAPPED: " ".join(map(str, places)) if len(places) > 1 else hand.swapped or "",
            columns.OUT: entry.out,
            columns.LOT: " + ".join(sorted(entry.lots)),
            columns.AWARDED: " + ".join(sorted(entry.awarded)),
        }
        return [cells[heading] for heading in header]

    tie_breaks = sorted({number for entry in entries for number in entry.tie_breaks})
    return [
        list(header),
        *(row(entry, hand, 0) for entry in entries for hand in entry.hands),
        *(row(e, hand, n) for n in tie_breaks for e in entries for hand in e.tie_breaks.get(n, ())),
    ]


def _cell(cells: Iterable[Cell]) -> str:
    written = list(cells)
    return "" if set(written) <= {Gap.TO_DRAW} else " ".join(map(str, written))

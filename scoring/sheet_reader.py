"""Reads a check sheet: one row for each hand."""

from dataclasses import dataclass, field, replace

from scoring.codes import parse_code
from scoring.errors import BadInput, quoted
from scoring.hands import Cell, Entry, Gap, Hand, play
from scoring.rules import MAX_CARDS_AT_A_STOP, MAX_EXTRA_CARDS, MAX_PLAYERS, Extra, Repeats, Rules
from scoring.sheet_columns import (
    AWARDED,
    CODE,
    EXTRA_CARD,
    HAND,
    LOT,
    OUT,
    PLAYER,
    REDRAWS,
    SWAPPED,
    TIE,
    checkpoint_heading,
)
from scoring.sheet_names import as_typed, letters_of, likeness
from scoring.sheet_rows import NUMBER, Row, words_of
from scoring.sheet_walk import PastALimit, Sheet
from scoring.tables.table import Remark, remark

_ONE_OR_TWO = "Spell one player’s name one way, or tell two apart with a Code column."


@dataclass
class _Player:
    name: str
    code: str
    row: int  # their first
    rounds: dict[int, dict[int, tuple[Row, Hand]]] = field(default_factory=dict)
    out: str = ""
    lots: frozenset[str] = frozenset()
    awarded: frozenset[str] = frozenset()

    def entry(self) -> Entry:
        hands = {number: [drawn[n][1] for n in sorted(drawn)] for number, drawn in self.rounds.items()}
        if 0 not in hands:
            row, _ = next(iter(next(iter(self.rounds.values())).values()))
            cause = f"{quoted(self.name)} has a tie-break hand but none from the road. Check the spelling."
            raise row.error(PLAYER, cause)
        return Entry(self.name, hands.pop(0), self.code, hands, self.out, self.lots, self.awarded)


def read_sheet(data: bytes, rules: Rules, *, fit_rules: bool = False) -> tuple[list[Entry], Rules]:
    """The sheet's entries. With `fit_rules`, the sheet's own columns say how many cards make a hand."""
    return read_entries(Sheet.open(data), rules, fit_rules=fit_rules)


def read_entries(sheet: Sheet, rules: Rules, *, fit_rules: bool = False) -> tuple[list[Entry], Rules]:
    """Afterwards, the sheet's account says what became of each row."""
    columns, header_row = sheet.columns, sheet.table.header_row
    if fit_rules:
        rules = _fitted(rules, sheet)
    for stop in range(1, max(len(rules.cards_per_stop), columns.checkpoints[-1]) + 1):
        if stop not in columns.checkpoints:
            raise BadInput(f"Row {header_row}: there is no Checkpoint {stop} column. Add one.")
        if stop > len(rules.cards_per_stop):
            raise BadInput(f"Row {header_row}, Checkpoint {stop}: these rules have no such checkpoint.")

    players = _Players(sheet.account.notes)
    sheet.take_rows(rules, lambda row: _add_hand(players.of(row), row))
    if not players.known:
        raise BadInput(f"Row {header_row} has the headings, but there are no hands under it.")
    return [player.entry() for player in players.known.values()], rules


def _fitted(rules: Rules, sheet: Sheet) -> Rules:
    columns = sheet.columns
    if not rules.game.house_rules:
        return replace(rules, cards_per_stop=(1,) * max(columns.checkpoints[-1], rules.game.hand_size))
    rows = [Row(number, cells, columns, rules) for number, cells in sheet.rows]
    rows = [row for row in rows if not row[TIE].strip("0.,")]
    stops = map(checkpoint_heading, range(1, columns.checkpoints[-1] + 1))
    most = (max((_how_many(row, stop) for row in rows), default=1) for stop in stops)
    extra, choices = Extra.SWAP if SWAPPED in columns.index else Extra.ADD, rules.game.choices
    return replace(
        rules,
        cards_per_stop=tuple(min(max(cards, 1), MAX_CARDS_AT_A_STOP) for cards in most),
        repeats=Repeats.REDRAW if REDRAWS in columns.index and "repeats" in choices else Repeats.STAND,
        extra=extra if EXTRA_CARD in columns.index and "extra" in choices else Extra.NONE,
        extra_cards=min(max([1, *(_how_many(row, EXTRA_CARD) for row in rows)]), MAX_EXTRA_CARDS),
    )


def _how_many(row: Row, heading: str) -> int:
    try:
        return len(row.cards(heading))
    except BadInput:  # told with the other problems, when the row is taken
        return 0


class _Players:
    """Whose hand each row is."""

    def __init__(self, notes: list[Remark]) -> None:
        self.notes = notes
        self.known: dict[tuple[str, str], _Player] = {}  # by code, or else by name
        self._coded: set[str] = set()  # the names that came with a code
        self._alike: dict[str, _Player] = {}

    def of(self, row: Row) -> _Player:
        name, code = row[PLAYER], parse_code(row[CODE]) or row[CODE]
        letters = letters_of(name)
        if not letters and not code:
            cause = f"{quoted(name)} is not a name" if name else "the name is empty"
            raise row.error(PLAYER, f"{cause}. Write it on every row, also for a second hand.")
        if not code and letters in self._coded:
            raise row.error(CODE, f"{quoted(name)} has a code on another row. Write it on this one too.")
        if code and ("", letters) in self.known:
            raise row.error(CODE, f"{quoted(name)} has no code on an earlier row. Write it there too.")
        if code:
            self._coded.add(letters)
        key = (code.casefold(), "" if code else letters)
        player = self.known.get(key) or self.known.setdefault(key, self._new(row, name or code, code))
        if code and name and letters != letters_of(player.name):
            raise row.error(
                CODE, f"{code} is already {quoted(player.name)}. Each player needs their own code."
            )
        if not code and as_typed(name) != as_typed(player.name):
            raise row.error(
                PLAYER, f"{_both(name, player)} differ only in punctuation or spaces. {_ONE_OR_TWO}"
            )
        if row[OUT].lower() not in ("", "absent", "late"):
            raise row.error(
                OUT, f"{quoted(row[OUT])} is not a reason. Write absent or late, or leave it empty."
            )
        player.out = row[OUT].lower() or player.out
        player.lots |= _prize_keys(row[LOT])
        player.awarded |= _prize_keys(row[AWARDED])
        return player

    def _new(self, row: Row, name: str, code: str) -> _Player:
        if len(self.known) == MAX_PLAYERS:
            cause = f"this sheet has more than {MAX_PLAYERS:,} players, which is the limit."
            raise PastALimit(row.error(PLAYER, cause))
        player = _Player(name, code, row.number)
        if not code and (other := self._alike.setdefault(likeness(name), player)) is not player:
            self.notes.append(
                remark(row.number, f"{_both(name, other)} are read as two players. {_ONE_OR_TWO}")
            )
        return player


def _prize_keys(cell: str) -> set[str]:
    return {key.strip().capitalize() for key in cell.split("+") if key.strip()}


def _both(name: str, other: _Player) -> str:
    return f"{quoted(name)} and {quoted(other.name)} in row {other.row}"


def _add_hand(player: _Player, row: Row) -> None:
    rules = row.rules
    tie_break = row.whole_number(TIE, least=0) or 0
    drawn = player.rounds.setdefault(tie_break, {})
    number = row.whole_number(HAND) or max(drawn, default=0) + 1
    if number in drawn:
        raise row.error(
            HAND,
            f"hand {number} of {quoted(player.name)} is already on row {drawn[number][0].number}. "
            "Remove one, or tell namesakes apart with a Code column.",
        )
    if number > rules.max_hands:
        cause = f"{quoted(player.name)} has a hand {number}, but a player has {rules.max_hands} at most."
        raise row.error(HAND, cause)

    hand = Hand(number, _tie_break_cards(row) if tie_break else _road_cards(row), row.cards(REDRAWS))
    if row[EXTRA_CARD]:
        if tie_break or rules.extra == Extra.NONE:
            raise row.error(EXTRA_CARD, "these rules give no extra card here. Empty this cell.")
        _buy(hand, row)
    elif row[SWAPPED].strip("?-–— "):
        raise row.error(
            EXTRA_CARD, ("a card was swapped away, but none took its place. Write it, or ? for now.")
        )
    drawn[number] = (row, hand)


def _road_cards(row: Row) -> list[Cell]:
    stops = enumerate(row.rules.cards_per_stop, start=1)
    return [cell for stop, count in stops for cell in row.cards(checkpoint_heading(stop), count)]


def _tie_break_cards(row: Row) -> list[Cell]:
    """They fill the first checkpoints' cells. A roll-off may also stand in any one cell."""
    rules, size = row.rules, len(row.rules.tie_break_spots)
    filled = [heading for heading in map(checkpoint_heading, row.columns.checkpoints) if row[heading]]
    if rules.game.ties_like_last_stop and len(filled) == 1 and len(row.cards(filled[0])) == size:
        return row.cards(filled[0])
    cards = _road_cards(row)
    for (stop, _), cell in zip(rules.road_spots[size:], cards[size:], strict=True):
        if not isinstance(cell, Gap):
            noun = rules.game.faces.nouns[size > 1]
            cause = f"a tie-break hand has {size} {noun} by these rules. Empty this cell."
            raise row.error(checkpoint_heading(stop), cause)
    return cards[:size]


def _buy(hand: Hand, row: Row) -> None:
    rules, extras = row.rules, row.cards(EXTRA_CARD)
    if len(extras) > rules.extra_cards:
        cause = f"this holds {len(extras)} cards, but the rules allow {rules.extra_cards} for a hand."
        raise row.error(EXTRA_CARD, cause)
    given_up = words_of(row[SWAPPED]) if len(extras) > 1 else [row[SWAPPED]]
    if rules.extra == Extra.SWAP and len(given_up) != len(extras):
        raise row.error(SWAPPED, f"write the {len(extras)} cards that were given up, in order.")
    for number, card in enumerate(extras):
        hand.buy(card, _place_of(given_up[number], hand, row) if rules.extra == Extra.SWAP else None)


def _place_of(written: str, hand: Hand, row: Row) -> int:
    """The card given up, written as its place in the hand or as the card itself."""
    cells = list(play(hand, row.rules).cells)
    if number := NUMBER.fullmatch(written):
        if 1 <= int(number[1]) <= len(cells):
            return int(number[1])
    elif written:
        with row.blaming(SWAPPED):
            card = row.rules.game.faces.parse(written)
        if card in cells:
            return cells.index(card) + 1
    raise row.error(SWAPPED, f"write the card that was given up, or its place from 1 to {len(cells)}.")

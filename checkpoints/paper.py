"""Cards from a paper check sheet: typed a line at a time, or uploaded as a spreadsheet."""

import re
from collections.abc import Iterator
from uuid import UUID, uuid4, uuid5

from checkpoints.drafts import Draft
from checkpoints.stops import faces_at, slots_at
from rally.models import Rally
from rally.numbering import what_became_of
from rally.web.search import folded
from rally.words import words
from scoring.cards import Card
from scoring.codes import parse_code
from scoring.errors import BadInput, quoted
from scoring.faces import STAMP, STAMPS
from scoring.sheet_columns import CODE, EXTRA_CARD, HAND, PLAYER, REDRAWS, TIE, checkpoint_heading
from scoring.sheet_names import letters_of
from scoring.sheet_rows import Row
from scoring.sheet_walk import Sheet

_DASHES = {"-", "–", "—"}
_UPLOADS = UUID("0b0f6f0e-6c0d-4f59-9a55-5d7d3c1e8a11")


def read_line(rally: Rally, checkpoint: int, line: str) -> list[Draft]:
    """`7a k 9 3`: a player's code, then their cards in order. A dash skips one.

    For stamps the code alone will do, and a car's number alone stamps all of its players.
    """
    typed_code, *cards = re.findall(r"[^\s,;]+", line) or [""]
    if not 1 <= checkpoint <= len(rally.cards_per_stop):
        raise BadInput(f"This rally has no checkpoint {checkpoint}.")
    if not (code := parse_code(typed_code)):
        raise BadInput(f"{quoted(typed_code)} is not a player’s code. Start the line with one, such as 7A.")
    if not (player := rally.players.filter(code=code).first()):
        if retired := what_became_of(rally, code):
            raise BadInput(f"{retired.news} Check the code.")
        raise BadInput(f"There is no player {code}. Check the code, or sign the {words.car} in first.")
    keys, faces = slots_at(rally, checkpoint, player), faces_at(rally, checkpoint)
    if faces is STAMPS and not cards:
        aboard = player.car.players.filter(withdrawn=False) if typed_code[-1].isdigit() else [player]
        keys = [key for one in aboard or [player] for key in slots_at(rally, checkpoint, one)]
        cards = [str(STAMP)] * len(keys)
    if set(cards) <= _DASHES:
        raise BadInput(f"Type the {faces.nouns[1]} after the code, as in {code} {faces.examples[0]}.")
    if len(cards) > len(keys):
        raise BadInput(
            f"That is {len(cards)} {faces.nouns[1]}, but {player} {faces.verbs[1]} {len(keys)} here."
        )
    visit = uuid4()
    return [
        Draft(uuid4(), key.code, key.hand, str(faces.parse(typed)), checkpoint, key.position, visit=visit)
        for key, typed in zip(keys, cards, strict=False)
        if typed not in _DASHES
    ]


def read_upload(rally: Rally, sheet: Sheet) -> list[Draft]:
    """The road cards of a check sheet, for whichever checkpoints it has. The same card gets the same id."""
    rules = rally.game_rules
    if sheet.columns.checkpoints[-1] > len(rules.cards_per_stop):
        last = checkpoint_heading(sheet.columns.checkpoints[-1])
        raise BadInput(f"Row {sheet.table.header_row}, {last}: this rally has no such checkpoint.")
    codes: dict[str, list[str]] = {}
    for code, name in rally.players.values_list("code", "name"):
        codes.setdefault(_spelling(name), []).append(code)

    drafts: list[Draft] = []
    rows_of: dict[str, dict[int, int]] = {}  # for each player's hand, the row that it is on

    def take(row: Row) -> None:
        if row.whole_number(TIE, least=0):
            raise row.error(TIE, "tie-break hands are entered on the tie-break page. Remove this row.")
        for heading in (REDRAWS, EXTRA_CARD):
            if row[heading].strip("?- "):
                raise row.error(
                    heading, f"these {words.cards} are entered at the finish desk. Empty this cell."
                )
        code = _code(row, codes)
        hands = rows_of.setdefault(code, {})
        hand = row.whole_number(HAND) or max(hands, default=0) + 1
        if hand > rules.max_hands:
            raise row.error(HAND, f"{code} has a hand {hand}, but a player has {rules.max_hands} at most.")
        if hands.setdefault(hand, row.number) != row.number:
            raise row.error(HAND, f"hand {hand} of {code} is already on row {hands[hand]}. Remove one.")
        drafts.extend(_drafts(row, code, hand))

    sheet.take_rows(rules, take)
    if not drafts:
        raise BadInput(f"There are no {words.cards} on this sheet.")
    return drafts


def _spelling(name: str) -> str:
    return folded(letters_of(name)) or name


def _code(row: Row, codes: dict[str, list[str]]) -> str:
    name = row[PLAYER]
    namesakes = codes.get(_spelling(name), [])
    if row[CODE]:
        if not (code := parse_code(row[CODE])):
            raise row.error(CODE, f"{quoted(row[CODE])} is not a player’s code. Write one such as 7A.")
        if namesakes and code not in namesakes:
            raise row.error(CODE, f"{quoted(name)} is {namesakes[0]}, not {code}. Correct one or the other.")
        return code
    if len(namesakes) > 1:
        raise row.error(PLAYER, f"{quoted(name)} could be {' or '.join(namesakes[:5])}. Add a Code column.")
    if found := (namesakes[0] if namesakes else parse_code(name)):
        return found
    raise row.error(PLAYER, f"nobody called {quoted(name)} has signed in. Check the name, or write the code.")


def _drafts(row: Row, code: str, hand: int) -> Iterator[Draft]:
    for stop in row.columns.checkpoints:
        cells = row.cards(checkpoint_heading(stop), row.rules.cards_per_stop[stop - 1])
        for position, card in enumerate(cells, start=1):
            if isinstance(card, Card):
                uuid = uuid5(_UPLOADS, f"{code} {hand} {stop} {position} {card}")
                yield Draft(uuid, code, hand, str(card), stop, position)

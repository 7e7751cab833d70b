"""The result as plain text. It is for publishing, so it names people as the public pages do."""

from collections.abc import Sequence

from django.template.defaultfilters import pluralize

from checkpoints.standings import Row, standings_of
from rally.entries import hands_text
from rally.models import Rally
from rally.web.public_names import public_name
from rally.words import words
from scoring.hands import Played
from scoring.report import show_awards
from scoring.rules import ordinal


def results_text(rally: Rally) -> str:
    rows = standings_of(rally).rows
    players, cars = len(rows), len({row.player.car for row in rows})
    hands = sum(row.player.hands for row in rows)
    lines = [
        f"{rally.name}: {'results' if rally.published else 'standings so far, not final'}",
        ", ".join(filter(None, [rally.club, rally.words.day(rally.date, "full")])),
        "",
        f"{players} player{pluralize(players)} in {cars} {words.car}{pluralize(cars)} "
        f"played {hands_text(hands)}.",
    ]
    sections = {
        "Prizes": [_prize(row, rally) for row in rows if row.awards],
        "Places": [_place(row, rally) for row in rows if row.standing.place],
        "Also took part": [_who(row, rally) for row in rows if not row.standing.place],
    }
    for heading, section in sections.items():
        lines += ["", heading, *section] if section else []
    return "\n".join(lines) + "\n"


def _who(row: Row, rally: Rally) -> str:
    return f"{public_name(row.player.name, rally)} ({words.car} {row.player.car})"


def _prize(row: Row, rally: Rally) -> str:
    titles = " and ".join(dict.fromkeys(award.title for award in row.awards))
    return f"{titles}: {_who(row, rally)} wins {show_awards(row.awards, rally.currency, rally.words.locale)}"


def _place(row: Row, rally: Rally) -> str:
    standing = row.standing
    place = ordinal(standing.place or 0) + " equal" * bool(standing.level_with)
    again = [best for tie_break in standing.tie_breaks if (best := _best(tie_break.hands))]
    then = f", then {', '.join(again)} in the tie-break" if again else ""
    return f"{place}: {_who(row, rally)} with {_best(standing.hands)}{then}"


def _best(hands: Sequence[Played]) -> str:
    complete = [hand for hand in hands if hand.value is not None]
    return str(max(complete, key=lambda hand: hand.value or ()).name) if complete else ""

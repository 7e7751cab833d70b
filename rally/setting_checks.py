"""Settings that can't go together, or can no longer change. Each refusal gives the reason and the way out."""

from collections.abc import Collection, Mapping
from copy import copy
from typing import Any

from rally import countries
from rally.changes import Refused
from rally.models import Collects, ExtraCard, Payment, Rally
from rally.payments import opening_float
from rally.setting_names import CHOICES, choices_of, shown
from rally.team import check_nobody_is_beyond
from rally.words import speaking, words
from scoring.choices import FiveOfAKind, Repeats
from scoring.errors import quoted
from scoring.games import Game
from scoring.rules import MAX_CARDS_AT_A_STOP, MAX_CHECKPOINTS, MAX_EXTRA_CARDS, preset

GAME_SETTINGS = (
    *("game", "cards_per_stop", "repeats", "missed", "ties", "extra"),
    *("five_of_a_kind", "wins", "collects", "finish_is_checkpoint"),
)
_OF_THE_ROUTE = {"cards_per_stop", "collects", "finish_is_checkpoint"}


def check_changes(rally: Rally, changes: Mapping[str, Any]) -> None:
    if changes.keys() & GAME_SETTINGS and rally.cars.with_cards().exists():
        raise Refused(f"{play_has_begun(rally)}, so the rules of the game can no longer change.")
    after = copy(rally)
    for name, value in changes.items():
        setattr(after, name, value)
    check_together(after, changes.keys())
    if "currency" in changes:
        _check_no_money_has_moved(rally)
    if "max_hands" in changes and (player := rally.players.filter(hands__gt=after.max_hands).first()):
        raise Refused(f"{player} already has {player.hands} hands, so the limit can't be lower.")
    if changes.keys() & {"extra", "extra_cards"}:
        _check_extra_cards_sold(rally, after)
    if changes.keys() & _OF_THE_ROUTE:
        _check_the_stops(after)


def check_together(rally: Rally, changed: Collection[str]) -> None:
    """What the settings alone show. Only those that change are judged, so a stored rally can always go on."""
    if "date" in changed and not 1900 <= rally.date.year <= 2999:
        raise Refused(f"The year {rally.date.year} can’t be right. Write it with four digits.")
    if "country" in changed and rally.country not in ("", *dict(countries.choices())):
        raise Refused(f"{quoted(rally.country)} is not a country’s code. Write one such as US or CA.")
    for name, (label, choices) in CHOICES.items():
        if name in changed and getattr(rally, name) not in choices:
            raise Refused(f"{label}: {quoted(getattr(rally, name))} is not one of {', '.join(choices)}.")
    if not 1 <= rally.extra_cards <= MAX_EXTRA_CARDS:
        raise Refused(f"A hand can have 1 to {MAX_EXTRA_CARDS} extra {words.cards}.")
    if any(name in changed for name in GAME_SETTINGS):
        with speaking(rally.words):
            _check_the_game(rally)


def play_has_begun(rally: Rally) -> str:
    if rally.stamped:
        return f"Visits or {words.cards} have been recorded"
    return f"{words.Cards} have been {words.drawn}"


def wrong_hand_size(game: Game, cards: int) -> str:
    return (
        f"That makes {words.counted(cards, 'card')} in a hand. It needs {game.hand_size} to "
        f"{game.most_cards}: change the checkpoints, or the {words.cards} {words.drawn} at each."
    )


def why_unstaffed(rally: Rally, checkpoint: int) -> str:
    """For one that isn't among the rally's `staffed_stops`."""
    if checkpoint in rally.road_stops:
        return "With tokens, the finish desk does the counting, and no checkpoint has a pass or a poster."
    return f"As the finish, checkpoint {checkpoint} is one place with a dealer, and has no monitor or poster."


def _check_the_game(rally: Rally) -> None:
    rules = rally.game_rules
    game, stops = rules.game, rules.cards_per_stop
    if name := rules.unplayable():
        its_own = game.choices.get(name, [getattr(preset(game), name)])
        choices = " or ".join(f"“{choices_of(rally, name)[choice]}”" for choice in its_own)
        cause = f"“{shown(rally, name)}” is not a rule of a {game.title.lower()}"
        raise Refused(f"{CHOICES[name][0]}: {cause}. Choose {choices}.")
    if rules.five_of_a_kind != FiveOfAKind.BEST and rules.repeats == Repeats.REDRAW:
        raise Refused(
            "Five of a kind needs the same card twice in a hand, and that is redrawn. "
            "Let a repeated card stand, or leave five of a kind as the best hand."
        )
    if not 1 <= len(stops) <= MAX_CHECKPOINTS:
        raise Refused(f"A rally has 1 to {MAX_CHECKPOINTS} checkpoints.")
    if not all(1 <= cards <= MAX_CARDS_AT_A_STOP for cards in stops):
        raise Refused(f"A checkpoint gives 1 to {MAX_CARDS_AT_A_STOP} {words.cards}.")
    # The Rules page also refuses a short hand. The engine plays one, and programs may ask for it.
    if sum(stops) > game.most_cards:
        raise Refused(wrong_hand_size(game, sum(stops)))
    if not rally.road_stops:
        raise Refused("The finish can’t be the only checkpoint. Add one on the way, or untick the finish.")


def _check_no_money_has_moved(rally: Rally) -> None:
    if (
        rally.payments.exclude(kind=Payment.Kind.FLOAT).exists()
        or rally.charges.latest_rows().filter(waived__gt=0).exists()
    ):
        raise Refused("Money has been taken or waived, so the currency can no longer change.")
    if opening_float(rally):
        raise Refused("The cash box has a float. Set that to 0 under Money, and then change the currency.")


def _check_extra_cards_sold(rally: Rally, after: Rally) -> None:
    kept = after.extra_cards if after.extra == rally.extra else 0
    if sold := ExtraCard.objects.filter(player__rally=rally, number__gt=kept).order_by("-number").first():
        bought = f"{sold.number} extra {words.card if sold.number == 1 else words.cards}"
        raise Refused(
            f"{sold.player} has bought {bought} for hand {sold.hand}. "
            f"Cancel {'what is over the limit' if kept else 'the sale'} at the finish desk first."
        )


def _check_the_stops(rally: Rally) -> None:
    """No monitor, poster or place may be left where nobody would come to it."""
    last = len(rally.cards_per_stop)
    check_nobody_is_beyond(rally, last)
    if (staffed := len(rally.staffed_stops)) == last:
        return
    try:
        check_nobody_is_beyond(rally, staffed)
    except Refused as refusal:
        raise Refused(
            f"{why_unstaffed(rally, 1 if rally.collects == Collects.TOKENS else last)} {refusal}"
        ) from None
    for one in rally.checkpoints.filter(number__range=(staffed + 1, last)).prefetch_related("other_places"):
        why = why_unstaffed(rally, one.number)
        if any(place.unmanned for place in one.places):
            raise Refused(f"{why} Checkpoint {one.number} has a poster. Untick “No monitor” there first.")
        if len(one.places) > 1 and one.number not in rally.road_stops:
            raise Refused(f"{why} Remove its other places first.")

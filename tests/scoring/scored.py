"""Scores hands that are written as people say them."""

from dataclasses import replace

from scoring.cards import STORED
from scoring.games import POKER
from scoring.hands import Entry, Gap, Hand
from scoring.report import show_awards
from scoring.result import score
from scoring.rules import Rules, preset


def poker_rules(**changes):
    return replace(preset(POKER), **changes)


def cells(text):
    return [STORED.get(word) or Gap(word) for word in text.split()]


def hands(text):
    """`4 5, K ?` is two hands, of which the second still lacks a card."""
    return [Hand(number, cells(hand)) for number, hand in enumerate(text.split(","), start=1)]


def entry(name, text, **more):
    """A bar starts the next tie-break: `4 5 | 2 2`."""
    road, *tie_breaks = map(hands, text.split("|"))
    return Entry(name, road, tie_breaks=dict(enumerate(tie_breaks, start=1)), **more)


class Scored:
    def __init__(self, rules=None, *entries, **players):
        rules = rules or Rules()
        self.result = result = score([*entries, *(entry(*player) for player in players.items())], rules)
        self.places = {one.entry.name: one.place for one in result.standings}
        self.to_draw = {who.name: due.to_draw for who, due in result.to_draw}
        self.prizes = {one.entry.name: show_awards(won, rules.currency) for one, won in result.awards.items()}
        self.lots = {lot.title: [one.entry.name for one in lot.candidates] for lot in result.lots}

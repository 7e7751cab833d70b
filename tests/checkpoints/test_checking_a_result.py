"""Anyone can check a result: the exported sheet and rules, given to `cardrally score`, give the same one."""

import json
import random
from datetime import date, time
from uuid import uuid4

import pytest

from cardrally.cli import main
from checkpoints.drafts import Draft, Recorder
from checkpoints.models import Source
from checkpoints.recording import record_draws
from checkpoints.review import mend_draw
from checkpoints.standings import compute_standings
from finish.exports import check_sheet_csv, rules_json
from rally.entries import add_cars
from scoring.cards import DECK, Card
from scoring.report import as_json
from tests import day
from tests.checkpoints.cards import open_tie_break
from tests.factories import ExtraCardFactory, NewCarFactory, PrizeFactory, RallyFactory

NAMES = [
    "Ann",
    "Ann",
    "Lee, Jr.",
    'Bob "Bo" Ray',
    "=1+1",
    "-",
    "Zoë Núñez",
    "李 明",
    "'t Hart",
    "a;b|c",
    "007",
]


def random_rally(olive, chance, game):
    pick = chance.choice
    rules = {"cards_per_stop": pick([[1, 1], [1, 1, 1]])}
    if game == "poker":
        rules = {
            "cards_per_stop": pick([[1] * 5, [2, 3], [1, 1, 1], [3, 1, 3], [5]]),
            "repeats": pick(["redraw", "stand"]),
            "missed": pick(["finish", "out", "short"]),
            "ties": pick(["high_card", "new_hand", "split"]),
            "extra": pick(["none", "add", "swap"]),
        }
    rules |= {"date": date(2999, 1, 1), "cut_off": pick([None, time(16)]), "first_hand": 333}
    rules |= {"must_be_present": pick([True, False]), "currency": pick(["USD", "JPY", "KWD"])}
    rally = RallyFactory(organizer=olive, game=game, **rules)
    PrizeFactory(rally=rally, place=3, share=pick([0, 17]), amount=1, min_players=pick([0, 8, 50]))
    PrizeFactory(rally=rally, place=1, share=33)
    PrizeFactory(rally=rally, kind="worst", goods="A spoon, wooden")
    PrizeFactory(rally=rally, kind="door", place=1, amount=500)
    PrizeFactory(rally=rally, kind="door", place=2, goods="Wax")
    add_cars(rally, [NewCarFactory(hands={name: chance.randint(1, 3)}) for name in NAMES], by=day.OLIVE)
    return rally


def play_the_day(rally, chance):
    """Stops at each point at which someone might export."""
    rules = rally.game_rules
    players = list(rally.players.all())
    # A small deck makes repeats and ties common.
    deck = [str(one if rules.game.suits else Card(one.rank)) for one in chance.sample(DECK, 10)]

    def record(keys, *, at_finish):
        drafts = [Draft(uuid4(), c, hand, chance.choice(deck), *spot, tie) for c, tie, hand, *spot in keys]
        answers = record_draws(rally, drafts, Recorder(day.OLIVE, Source.PAPER, at_finish=at_finish))
        assert {answer.status for answer in answers} <= {"counted"}

    def due():
        return [key for row in compute_standings(rally).rows for key in row.due_at_the_finish(rally)]

    road = [
        (p.code, 0, hand + 1, *spot) for p in players for hand in range(p.hands) for spot in rules.road_spots
    ]
    record([key for key in road if chance.random() < 0.93], at_finish=False)
    for player in chance.sample(players, 4) if rules.extra != "none" else []:
        swapped = chance.randint(1, len(rules.road_spots)) if rules.extra == "swap" else None
        ExtraCardFactory(player=player, hand=1, swapped=swapped)
    rally.cars.filter(number=chance.randint(1, 11)).update(not_coming_back=True)
    rally.cars.filter(number=chance.randint(1, 11)).update(late=True)
    rally.players.filter(pk=chance.choice(players).pk).update(absent=True)
    rally.players.filter(pk=chance.choice(players).pk).update(withdrawn=True)
    yield
    for _ in range(2):
        record([key for key in due() if chance.random() < 0.8], at_finish=True)
    rally.players.update(gave_up=True)
    open_tie_break(rally)
    record([key for key in due() if chance.random() < 0.7], at_finish=True)
    yield
    mended = chance.choice(rally.slots.filter(round=0, stop__gt=0).order_by("pk"))
    other = chance.choice([one for one in deck if one != mended.draw.card])
    mend_draw(mended.draw, player=mended.player, hand=mended.hand, card=other, by=day.OLIVE, reason="Misread")
    while keys := due():
        record(keys, at_finish=True)
    while lots := compute_standings(rally).result.lots:
        lot = chance.choice(lots)
        winner = rally.players.get(code=chance.choice(lot.candidates).entry.code)
        rally.lot_winners.create(prize=lot.title, player=winner)
    yield


@pytest.mark.parametrize(
    ("game", "seed"), [("baccarat", n) for n in range(4)] + [("poker", n) for n in range(20)]
)
def test_the_export_scores_to_the_same_places_and_prizes(olive, tmp_path, capsys, game, seed):
    chance = random.Random(seed)
    rally = random_rally(olive, chance, game)
    sheet, rules = tmp_path / "sheet.csv", tmp_path / "rules.json"
    for _ in play_the_day(rally, chance):
        rally.refresh_from_db()
        rally.version += 1  # the day above changes some things behind the log's back
        rally.save()
        sheet.write_text(check_sheet_csv(rally), encoding="utf-8")
        rules.write_text(rules_json(rally), encoding="utf-8")
        main(["score", str(sheet), "--rules", str(rules), "--json"])
        scored = json.loads(capsys.readouterr().out)
        assert scored == as_json(compute_standings(rally).result)
    assert scored["settled"]
    assert any(standing["prize"] for standing in scored["standings"])

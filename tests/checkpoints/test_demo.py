import json
import random

import pytest

from cardrally.demo import _cars, add_demo
from checkpoints.standings import compute_standings
from rally.fees import accounts
from tests.servers import cardrally


@pytest.mark.parametrize(
    ("game", "drawn", "cards"), [("baccarat", 0, 0), ("baccarat", 100, 2), ("poker", 100, 5)]
)
def test_a_demo_is_on_the_road_with_everyone_signed_in_and_paid(olive, game, drawn, cards):
    rally = add_demo(olive, players=15, drawn=drawn, game=game)
    assert (rally.stage, rally.players.count()) == ("road", 15)
    assert all(car.has_left and not car.lacks for car in rally.cars.all())
    assert all(account.paid == account.fees > 0 for account in accounts(rally).values())
    assert rally.slots.count() == rally.draws.count() == cards * sum(p.hands for p in rally.players.all())


def test_no_two_of_10000_made_up_players_share_a_name_or_a_phone():
    cars = list(_cars(10_000, random.Random(1)))
    phones = [car.phone for car in cars if car.phone]
    assert len({person.name for car in cars for person in car.people}) == 10_000
    assert len(set(phones)) == len(phones) == 99


def test_half_way_some_cars_have_whole_hands_and_some_no_card(olive):
    rally = add_demo(olive, players=20, drawn=50)
    assert len(set(rally.slots.values_list("player", "stop"))) == 20
    assert compute_standings(rally).rows[0].standing.place == 1
    assert rally.players.filter(slots=None).exists()


def test_demo_export_and_score_work_together(tmp_path):
    data, sheet, rules = ("--data", tmp_path / "data"), tmp_path / "sheet.csv", tmp_path / "rules.json"
    demo = json.loads(cardrally("demo", "--players", 3, "--drawn", 100, "--json", *data).stdout)
    assert (demo["rally"], list(demo["organizer"])) == ("demo", ["username", "password"])
    assert [(one["checkpoint"], one["token"] in one["url"]) for one in demo["passes"]] == [
        (1, True),
        (2, True),
    ]
    assert list(demo["players"][0]) == ["code", "name", "hands", "url"]

    sheet.write_text(cardrally("export", "demo", *data).stdout, encoding="utf-8")
    rules.write_text(cardrally("export", "demo", "--rules", *data).stdout, encoding="utf-8")
    scored = json.loads(cardrally("score", sheet, "--rules", rules, "--json").stdout)
    assert {(one["code"], one["player"], len(one["hands"])) for one in scored["standings"]} == {
        (one["code"], one["name"], one["hands"]) for one in demo["players"]
    }
    unknown = cardrally("export", "sunday", *data)
    assert (unknown.returncode, "The rallies are: demo." in unknown.stderr) == (2, True)

"""docs/api.md is the contract, so it is checked against the code."""

import json
import re

import pytest

from checkpoints.handover import take_handover
from checkpoints.models import State
from checkpoints.reasons import Reason, Refusal
from rally.passes import set_revoked
from tests import day
from tests.checkpoints.cards import card, send
from tests.factories import DrawFactory, PassFactory
from tests.servers import ROOT

PAGE = (ROOT / "docs/api.md").read_text(encoding="utf-8")


def section(heading):
    return re.split(r"\n#+ ", PAGE.partition(f"# {heading}\n")[2])[0]


def listed(heading):
    """The codes in the first column of a section's tables."""
    cells = re.findall(r"^\| (`.*?) \|", section(heading), re.MULTILINE)
    return {code for cell in cells for code in re.findall(r"`(\w+)`", cell)}


def examples(heading):
    return list(map(json.loads, re.findall(r"```json\n(.*?)```", section(heading), re.DOTALL)))


@pytest.mark.parametrize(
    ("heading", "codes"),
    [("Why a draw is held", Reason), ("Why a draw is refused", Refusal), ("States", State)],
)
def test_every_code_is_listed_and_no_other(heading, codes):
    assert listed(heading) == set(codes.values)


def test_every_error_that_is_listed_can_be_had_with_its_status(rally, monitor, dealer, client, monkeypatch):
    monkeypatch.setattr("checkpoints.recording.MAX_HELD_FROM_A_REVOKED_PASS", 1)
    set_revoked(dealer.held, True, by=day.OLIVE)
    answers = [
        monitor.post("draws", draws="none"),
        client.get("/api/v1/sheet"),
        dealer.client.get("/api/v1/sheet"),
        monitor.post("back", car=1, back=True),
        monitor.client.get("/api/v1/draws"),
        day.Phone(PassFactory(rally=rally)).post("back", car=1, back=True),
        monitor.post("draws", draws=DrawFactory.create_batch(501)),
        monitor.post("draws", draws=["x" * 12_000_000]),
        dealer.post("draws", draws=DrawFactory.create_batch(2, checkpoint=1)),
    ]
    got = [(str(answer.status_code), answer.json()["error"]) for answer in answers]
    assert got == re.findall(r"^\| (\d+) \| `(\w+)`", section("Errors"), re.MULTILINE)


def test_every_field_of_a_sheet_is_listed(player, monitor, dealer):
    send(monitor, card("1A", 1, "K"))
    assert set(monitor.sheet()) | set(dealer.sheet()) == listed("GET /api/v1/sheet")


@pytest.mark.parametrize("path", ["draws", "close"])
def test_the_examples_get_the_answers_shown(rally, monitor, path):
    day.car(rally, number=7, Ann=1)
    monitor.post("draws", **examples("POST /api/v1/draws")[0])
    request, answer = examples(f"POST /api/v1/{path}")
    assert monitor.post(path, **request).json() | {"epoch": answer["epoch"]} == answer


def test_the_hand_over_shown_is_taken(rally):
    day.car(rally, number=7, Ann=1)
    (answer,) = take_handover(rally, json.dumps(examples("Handing over")[0]), by=day.OLIVE).answers
    assert answer.status == "counted"

import csv
import gzip

import pytest
from django.test import Client

from cardrally.backup.reading import opened_backup
from cardrally.backup.restoring import restore
from checkpoints.standings import compute_standings
from finish.payouts import payouts
from rally.fees import pot
from rally.models import Rally, Signature
from rally.money import money_summary
from tests import day
from tests.cardrally.frozen import PASS, RELEASED, SIGNATURE
from tests.servers import cardrally

FILES = sorted(RELEASED.glob("[0-9]*.gz"))


@pytest.mark.parametrize("frozen", FILES or [RELEASED / "none"], ids=lambda file: file.name)
def test_a_backup_from_any_release_restores_to_the_same_day(transactional_db, backup, frozen):
    backup.write_bytes(gzip.decompress(frozen.read_bytes()))
    with opened_backup(backup) as opened:
        restore(opened)

    rally = Rally.objects.get(name="Frozen rally")
    # Ann has 4 + 5 = 9, Zoë A + 7 = 8, Bob 7 + 8 = 5, and Don 10 + Q = 0 with a 9 that was dismissed.
    assert day.places(rally) == {"1A": (1, "$20"), "2A": (2, "$10"), "1B": (3, ""), "3A": (4, "")}
    assert list(rally.payments.values_list("car__number", "amount", "method")) == [
        (1, 700, "cash"),
        (2, 300, "card"),
        (3, 300, "cash"),
        (3, -100, "cash"),
    ]
    signatures = (
        Signature.objects.filter(car__rally=rally).order_by("car__number").values_list("kind", "mark")
    )
    assert list(signatures) == [("drawn", SIGNATURE), ("typed", "Zoë"), ("paper", "")]
    assert rally.log.filter(action="card recorded").count() == 10
    assert rally.log.filter(kind="new_card").count() == 10
    assert rally.decisions.get().summary.startswith("Dismissed 9 for 3A")

    assert Client().get("/api/v1/sheet", headers={"Authorization": f"Bearer {PASS}"}).status_code == 200
    assert "Ann" in Client().get(f"/r/{rally.slug}/ticket/1A-A4J6KJY1T660AMPRGH1S/").text
    assert Client().post("/login/", {"username": "olive", "password": "a long drive"}).status_code == 302


@pytest.mark.parametrize("name", ["0.1.0-backup", "0.1.0-data"])
def test_lots_and_payouts_that_were_stored_as_wording_come_to_the_same(transactional_db, backup, name):
    backup.write_bytes(gzip.decompress((RELEASED / f"{name}.sqlite3.gz").read_bytes()))
    with opened_backup(backup) as opened:
        restore(opened)

    rally = Rally.objects.get(name="Frozen prizes")
    assert day.places(rally) == {
        "2A": (1, "$20"),
        "1A": (2, "$10"),
        "5A": (3, "a hat"),
        "3A": (4, "$5"),
        "4A": (4, "$1 and a wooden spoon and bread and butter"),
        "6A": (None, ""),
    }
    handed_over = [
        (one.code, one.paid, one.to_pay, one.things_given, one.waiting, one.too_much)
        for one in payouts(rally, compute_standings(rally))
    ]
    assert handed_over == [
        ("2A", 1000, 1000, [], True, False),
        ("1A", 0, 1000, [], True, False),
        ("5A", 0, 0, [], True, False),
        ("3A", 500, 0, [], False, False),
        ("4A", 100, 0, ["a wooden spoon", "bread and butter"], False, False),
    ]
    money = money_summary(rally)
    assert (money.prizes, money.cash_box) == ({"cash": 1100, "transfer": 500}, 700)
    assert rally.cars.with_cards().numbers() == [1, 2, 3, 4, 5]
    assert "The result is being corrected" in Client().get(day.ticket(rally, "1A")).text
    assert dict(Rally.objects.values_list("name", "prize_settled")) == {
        "Frozen rally": False,
        "Frozen prizes": True,
    }


def test_balances_from_before_there_were_charges_stay_as_they_were(transactional_db, backup):
    """The figures are what the first release itself worked out for this data folder."""
    backup.write_bytes(gzip.decompress((RELEASED / "money-0.1.0.sqlite3.gz").read_bytes()))
    with opened_backup(backup) as opened:
        restore(opened)
    rally = Rally.objects.get()
    money = money_summary(rally)
    assert {
        car.number: (one.fees, one.paid, one.due, one.overpaid) for car in money.cars for one in [car.account]
    } == {
        1: (2700, 2700, 0, 0),
        2: (1100, 0, 0, 0),
        3: (1100, 1200, 0, 900),
        4: (2100, 1800, 300, 0),
        5: (0, 1200, 0, 1200),
        6: (1100, 700, 400, 0),
    }
    assert (pot(rally), money.cash_box, money.prizes) == (5100, 7500, {"cash": 2000})


def test_a_data_folder_from_the_first_release_is_brought_forward_where_it_is(tmp_path):
    frozen = gzip.decompress((RELEASED / "0.1.0-data.sqlite3.gz").read_bytes())
    (tmp_path / "cardrally.sqlite3").write_bytes(frozen)
    sheet = csv.DictReader(cardrally("export", "frozen-prizes", "--data", tmp_path).stdout.splitlines())
    lots = {row["Code"]: row["Won by lot"] for row in sheet if row["Won by lot"]}
    assert lots == {"3A": "Door prize 2", "4A": "Worst hand", "5A": "Door prize 1"}
    assert len(list(tmp_path.glob("snapshots/before-upgrade-*"))) == 1

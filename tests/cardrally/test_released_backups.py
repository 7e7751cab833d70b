import gzip

import pytest
from django.test import Client

from cardrally.backup.reading import opened_backup
from cardrally.backup.restoring import restore
from rally.models import Rally, Signature
from tests import day
from tests.cardrally.frozen import PASS, RELEASED, SIGNATURE

FILES = sorted(RELEASED.glob("*.gz"))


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
    signatures = Signature.objects.order_by("car__number").values_list("kind", "mark")
    assert list(signatures) == [("drawn", SIGNATURE), ("typed", "Zoë"), ("paper", "")]
    assert rally.log.filter(action="card recorded").count() == 10
    assert rally.decisions.get().summary.startswith("Dismissed 9 for 3A")

    assert Client().get("/api/v1/sheet", headers={"Authorization": f"Bearer {PASS}"}).status_code == 200
    assert "Ann" in Client().get(f"/r/{rally.slug}/ticket/1A-A4J6KJY1T660AMPRGH1S/").text
    assert Client().post("/login/", {"username": "olive", "password": "a long drive"}).status_code == 302

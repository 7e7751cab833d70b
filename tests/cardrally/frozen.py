"""Freezes a backup and a data folder's database: `python -m tests.cardrally.frozen VERSION`.

Clubs keep their backups for years, so a file in released/ is never changed once its release is out.
"""

import gzip
import os
import sys
import tempfile
from pathlib import Path

from cardrally.installation import open_installation

RELEASED = Path(__file__).parent / "released"
PASS = "frozen-pass-checkpoint-1"
TICKET_KEY = "frozen-ticket-key"
SIGNATURE = "M20 100L200 40L380 160"


def play_the_day():
    from checkpoints.review import dismiss_draw
    from rally.entries import Signed, sign_waiver
    from rally.models import Installation, Role, Signature, Stage
    from rally.passes import issue_pass
    from rally.payments import refund
    from rally.stages import move_to
    from tests import day
    from tests.factories import RallyFactory, UserFactory

    olive = UserFactory(username="olive")
    rally = RallyFactory(organizer=olive, name="Frozen rally")
    Installation.objects.update(owner=olive)
    type(rally).objects.update(ticket_key=TICKET_KEY)
    issue_pass(rally, "Mona", Role.MONITOR, 1, by=day.OLIVE)
    rally.passes.update(token=PASS)

    sign_waiver(
        day.car(rally, Ann=2, Bob=1, signed=False), Signed(Signature.Kind.DRAWN, SIGNATURE), by=day.OLIVE
    )
    sign_waiver(
        day.car(rally, Zoë=1, signed=False, pays="card"), Signed(Signature.Kind.TYPED, "Zoë"), by=day.OLIVE
    )
    refund(day.car(rally, Don=1), 100, "cash", by=day.OLIVE, reason="Marshal")
    move_to(rally, Stage.ROAD, by=day.OLIVE)
    day.draw(rally, "1A", "4 5", "K 2")
    day.draw(rally, "1B", "7 8")
    day.draw(rally, "2A", "A 7")
    day.draw(rally, "3A", "10 Q")
    day.draw(rally, "3A", "9 ?")
    dismiss_draw(rally.draws.get(state="held"), by=day.OLIVE)


def play_the_prize_giving():
    """Lots are drawn and prizes paid, taken back and corrected. Then the result is hidden again."""
    from django.contrib.auth.models import User

    from checkpoints.review import mend_draw
    from checkpoints.standings import compute_standings
    from finish.lots import draw_lot
    from finish.payouts import pay_prize, take_back_prize
    from finish.readiness import readiness
    from finish.settling import go_ahead, publish_results
    from rally.models import Prize, Stage
    from rally.prizes import save_prize
    from rally.stages import move_to
    from tests import day
    from tests.factories import RallyFactory

    rally, by = RallyFactory(organizer=User.objects.get(), name="Frozen prizes"), day.OLIVE
    save_prize(Prize(rally=rally, kind="worst", goods="a wooden spoon"), by=by)
    save_prize(Prize(rally=rally, kind="worst", amount=100, goods="bread and butter"), by=by)
    save_prize(Prize(rally=rally, kind="door", place=1, goods="a hat"), by=by)
    save_prize(Prize(rally=rally, kind="door", place=2, amount=500), by=by)
    for name, hand in {"Ann": "4 5", "Bob": "K 8", "Cy": "K Q", "Di": "5 5", "Ed": "2 2"}.items():
        day.draw(rally, f"{day.car(rally, **{name: 1}).number}A", hand)
    day.car(rally, Flo=1)
    ann, bob, cy, di, ed, _ = rally.players.all()

    def seen():
        return {
            "seen": readiness(rally, compute_standings(rally)).fingerprint,
            "reason": "Time is up",
            "by": by,
        }

    go_ahead(rally, **seen())
    for title, winner in {"Worst hand": di, "Door prize 1": ed, "Door prize 2": cy}.items():
        draw_lot(rally, title, winner=winner, by=by)
    publish_results(rally, standings_seen=compute_standings(rally).fingerprint, **seen())
    for winner in (ann, bob, cy, di, ed):
        pay_prize(winner, "cash", by=by)
    for winner in (cy, ed):
        take_back_prize(winner, by=by)
    pay_prize(cy, "transfer", by=by)
    mend_draw(rally.draws.get(code="1A", card="5"), player=ann, hand=1, card="3", by=by, reason="Misread")
    take_back_prize(ann, by=by)  # the $10 that is now too much
    take_back_prize(ann, by=by)  # and then the rest
    move_to(rally, Stage.FINISH, by=by)


def play_the_money():
    """Waivers, refunds, a changed price and a paid prize."""
    from django.contrib.auth.models import User

    from checkpoints.standings import compute_standings
    from finish.extra_cards import sell_extra_card
    from finish.payouts import pay_prize
    from finish.readiness import readiness
    from finish.settling import go_ahead, publish_results
    from rally.amendments import add_passenger, set_withdrawn
    from rally.entries import NewPerson
    from rally.payments import refund, set_float, take_payment
    from rally.setup import change_settings
    from tests import day
    from tests.factories import CarFactory, RallyFactory

    prices = {"first_hand": 1000, "further_hand": 500, "passenger_first_hand": 800, "car_fee": 200}
    rules = {"game": "poker", "extra": "add", "extra_card_fee": 300}
    rally, by = RallyFactory(organizer=User.objects.get(), name="Frozen money", **prices, **rules), day.OLIVE
    set_float(rally, 5000, by=by)
    day.car(rally, Ann=2, Bob=1)
    day.car(rally, Cy=1, pays="waived")
    add_passenger(di := day.car(rally, Di=1, pays="card"), NewPerson("Ed", 1), by=by)
    take_payment(di, 800, "waived", by=by)
    set_withdrawn(di.players.last(), True, by=by)  # and Ed's waiver went on to count against Di's fee
    refund(day.car(rally, Flo=3), 400, "cash", by=by)
    set_withdrawn(day.car(rally, Gus=1, pays="transfer"), True, by=by)
    take_payment(CarFactory(rally=rally, hands={"Hal": 1}, expected=True), 700, "transfer", by=by)
    change_settings(rally, {"first_hand": 900}, by=by)
    day.draw(rally, "1A", "AS AD AC 4C 9S")
    day.draw(rally, "2A", "2H 5H 9H KH 3C")
    sell_extra_card(rally.players.get(code="1A"), 1, swapped=None, pays="cash", by=by)

    def seen():
        return {"seen": readiness(rally, compute_standings(rally)).fingerprint, "reason": "Dusk", "by": by}

    go_ahead(rally, **seen())
    publish_results(rally, standings_seen=compute_standings(rally).fingerprint, **seen())
    pay_prize(rally.players.get(code="1A"), "cash", by=by)


def freeze(file, name):
    RELEASED.mkdir(exist_ok=True)
    (frozen := RELEASED / name).write_bytes(gzip.compress(file.read_bytes(), mtime=0))
    print(frozen)


if __name__ == "__main__":
    os.environ.pop("DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as folder:
        open_installation(Path(folder))
        from django.db import connection

        from cardrally.backup.writing import write_backup

        play_the_day()
        play_the_prize_giving()
        play_the_money()
        write_backup(backup := Path(folder, "backup"))
        connection.close()  # which moves the log into the file
        freeze(backup, f"{sys.argv[1]}-backup.sqlite3.gz")
        freeze(Path(folder, "cardrally.sqlite3"), f"{sys.argv[1]}-data.sqlite3.gz")

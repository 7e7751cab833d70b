"""Makes this release's frozen backup: `python -m tests.cardrally.frozen`.

Clubs keep their backups for years, so a file in released/ is never changed once its release is out.
"""

import gzip
import tempfile
from importlib.metadata import version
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

    olive = day.account("olive")
    rally = day.new_rally(olive, "Frozen rally")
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


if __name__ == "__main__":
    import os

    os.environ.pop("DATABASE_URL", None)
    with tempfile.TemporaryDirectory() as folder:
        open_installation(Path(folder))
        from cardrally.backup.writing import write_backup

        play_the_day()
        write_backup(backup := Path(folder, "backup"))
        RELEASED.mkdir(exist_ok=True)
        frozen = RELEASED / f"{version('cardrally')}.sqlite3.gz"
        frozen.write_bytes(gzip.compress(backup.read_bytes(), mtime=0))
        print(frozen)

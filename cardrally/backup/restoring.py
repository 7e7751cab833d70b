"""Puts a backup in the place of whatever the installation holds."""

from itertools import count
from pathlib import Path

from django.contrib.auth.models import User
from django.db import DataError, IntegrityError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Max
from django.utils import timezone

from cardrally.backup.rows import replace_rows
from cardrally.backup.snapshots import take_snapshot
from cardrally.installation import first_line
from rally.changes import Refused, writing
from rally.models import Installation, Letter, Rally, Stage
from rally.models.tokens import new_token
from rally.numbering import taken_numbers

CARS_SINCE = 500  # more than a usual rally has in all
_MAY_HAVE_GONE = "It was waiting when the restored backup was made, so it may have gone since."


def holds_data() -> bool:
    return User.objects.exists() or Rally.objects.exists()


def restore(backup: BaseDatabaseWrapper, *, next_car: int | None = None) -> None:
    """`backup` is from `opened_backup`. It is made ready first, so that one transaction does the rest."""
    rallies = Rally.objects.using(backup.alias)
    # The ticket key tells a rally from another club's of the same name.
    highest_here = dict(Rally.objects.order_by().values_list("ticket_key").annotate(Max("cars__number")))
    for rally in rallies.exclude(stage=Stage.PUBLISHED):
        rally.next_car_number = next_car or _safe_car_number(rally, highest_here.get(rally.ticket_key) or 0)
        rally.save(update_fields=["next_car_number"])
    rallies.update(changed_at=timezone.now())  # a running server must not keep its standings
    Installation.objects.using(backup.alias).update(epoch=new_token())
    Letter.objects.using(backup.alias).waiting().update(state=Letter.State.FAILED, problem=_MAY_HAVE_GONE)
    replace_rows(backup, connection)


def restore_while_serving(backup: BaseDatabaseWrapper, *, seen: str, next_car: int | None) -> Path | None:
    """Gives the snapshot of what was here. `seen` is the `installation_mark` that the page showed."""
    with writing():
        if installation_mark(Installation.objects.select_for_update().get()) != seen:
            raise Refused("This Card Rally was restored or set up since you opened the page. Look again.")
        kept = take_snapshot("before-restore") if holds_data() else None
        try:
            restore(backup, next_car=next_car)
        except (DataError, IntegrityError) as error:
            raise Refused(f"The database won’t take what it holds: {first_line(error)}.") from error
    return kept


def installation_mark(installation: Installation) -> str:
    return f"{installation.epoch} {installation.owner_id}"


def _safe_car_number(rally: Rally, highest_here: int) -> int:
    """Nobody knows how many cars drove off after the backup, so numbers go on well past them: 501, 601."""
    taken = taken_numbers(rally)
    last_given = next(number for number in count(rally.next_car_number) if number not in taken) - 1
    last_possible = max(last_given + CARS_SINCE, 0 if highest_here in taken else highest_here)
    return last_possible + -last_possible % 100 + 1

"""Forgetting how to reach people, and what their signatures look like, once the rally is over."""

from django.db import DEFAULT_DB_ALIAS, connection, transaction

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Car, Person, Rally, Signature


def details_held(rally: Rally, database: str = DEFAULT_DB_ALIAS) -> dict[str, int]:
    """How many of each thing erasing would remove. A snapshot of any release can be asked too."""
    people = Person.objects.using(database).filter(car__rally=rally.pk)
    cars = Car.objects.using(database).filter(rally=rally.pk)
    signatures = Signature.objects.using(database).filter(car__rally=rally.pk)
    phones = {*people.values_list("phone", flat=True), *cars.values_list("phone", flat=True)}
    return {
        "Phone numbers": len({*phones, rally.organizer_phone} - {""}),
        "Email addresses": len({*people.values_list("email", flat=True)} - {""}),
        "Signatures": signatures.exclude(mark="").count(),
    }


def erase_details(rally: Rally, *, by: Actor) -> None:
    """Names, cards, money and the fact that each driver signed all stay."""
    with changing(rally) as log:
        if not rally.published:
            raise Refused(
                "The rally isn't finished, and you may still need to call someone. Publish the result first."
            )
        if any(details_held(rally).values()):
            log(by, "contact details and signatures erased")
        rally.cars.update(phone="", form_key=None, listed_as="")  # an import's hashes of contact details too
        Person.objects.filter(car__rally=rally).update(phone="", email="")
        Signature.objects.filter(car__rally=rally).update(mark="")
        rally.organizer_phone = ""
        rally.save(update_fields=["organizer_phone"])
        leave_no_trace()


def leave_no_trace() -> None:
    """SQLite leaves old values in free pages and in its log, where a text editor would find them."""
    if connection.vendor == "sqlite":
        transaction.on_commit(_rewrite_the_file, robust=True)


def _rewrite_the_file() -> None:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")

"""Forgetting how to reach people, and what their signatures look like, once the rally is over."""

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction

from rally.actors import Actor
from rally.changes import Refused, changing
from rally.models import Car, Letter, PassengerSignature, Person, Rally, Signature, Signers


def details_held(rally: Rally, database: str = DEFAULT_DB_ALIAS) -> dict[str, int]:
    """How many of each thing erasing would remove. A snapshot of any release can be asked too."""
    people = Person.objects.using(database).filter(car__rally=rally.pk)
    cars = Car.objects.using(database).filter(rally=rally.pk)
    signatures = Signature.objects.using(database).filter(car__rally=rally.pk)
    phones = {*people.values_list("phone", flat=True), *cars.values_list("phone", flat=True)}
    addresses = set(people.values_list("email", flat=True))
    tables = connections[database].introspection.table_names()
    if Letter._meta.db_table in tables:
        addresses |= set(Letter.objects.using(database).filter(rally=rally.pk).values_list("to", flat=True))
    held = {
        "Phone numbers": len({*phones, rally.organizer_phone} - {""}),
        "Email addresses": len(addresses - {""}),
        "Signatures": signatures.exclude(mark="").count(),
    }
    if PassengerSignature._meta.db_table not in tables:
        return held  # a snapshot from before passengers signed, which has none of the rest
    passengers = PassengerSignature.objects.using(database).filter(person__car__rally=rally.pk)
    held["Signatures"] += passengers.exclude(mark="").count()
    if rally.signers == Signers.NOBODY and not held["Signatures"]:
        del held["Signatures"]
    rarer = {
        "Guardians’ names": people.exclude(guardian="").count(),
        "Emergency contacts": cars.exclude(emergency_name="", emergency_phone="").count(),
    }
    return held | {what: count for what, count in rarer.items() if count}


def erase_details(rally: Rally, *, by: Actor) -> None:
    """Names, cards, money and the fact that each person or their guardian signed all stay."""
    with changing(rally) as log:
        if not rally.published:
            raise Refused(
                "The rally isn't finished, and you may still need to call someone. Publish the result first."
            )
        if any(details_held(rally).values()):
            log(by, f"contact details{' and signatures' * (rally.signers != Signers.NOBODY)} erased")
        rally.cars.update(phone="", form_key=None, listed_as="")  # an import's hashes of contact details too
        rally.cars.update(emergency_name="", emergency_phone="")
        Person.objects.filter(car__rally=rally).update(phone="", email="", guardian="")
        PassengerSignature.objects.filter(person__car__rally=rally).update(mark="")
        Signature.objects.filter(car__rally=rally).update(mark="")
        rally.letters.all().delete()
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

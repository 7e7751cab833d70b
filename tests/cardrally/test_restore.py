"""A restore from an older backup, and what a backup holds."""

import sqlite3
from contextlib import closing
from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.test import Client
from django.urls import reverse

from cardrally.backup import rows
from cardrally.backup.reading import opened_backup
from cardrally.backup.restoring import restore
from cardrally.backup.writing import write_backup
from checkpoints.review import count_clear_draws
from checkpoints.standings import standings_of
from rally.models import Person, Rally, Stage
from rally.stages import move_to
from tests import day
from tests.rally.mail.riders import register

pytestmark = pytest.mark.django_db(transaction=True)


def bring_back(backup, **options):
    with opened_backup(backup) as opened:
        restore(opened, **options)


def test_phones_put_back_what_an_older_backup_lacks_and_each_card_counts_once(rally, monitor, backup):
    day.car(rally, Ann=2)
    draws = [
        {"id": str(uuid4()), "player": player, "hand": hand, "card": card}
        for player, hand, card in [("1A", 1, "4"), ("1A", 2, "K"), ("2A", 1, "9")]
    ]
    monitor.post("draws", draws=draws[:1])
    write_backup(backup)
    day.car(rally, Bob=1)
    tickets = {"Ann": day.ticket(rally, "1A"), "Bob": day.ticket(rally, "2A")}
    epoch = monitor.post("draws", draws=draws[1:]).json()["epoch"]

    bring_back(backup)
    assert rally.draws.count() == 1
    answer = monitor.post("draws", draws=draws).json()
    assert answer["epoch"] != epoch
    assert [one["reason"] or one["status"] for one in answer["results"]] == [
        "counted",
        "counted",
        "unknown_player",
    ]

    assert day.car(rally, Cat=1).number == 601  # not Bob's 2
    day.car(rally, Bob=1, number=2)
    assert count_clear_draws(rally, by=day.OLIVE) == 1
    monitor.post("draws", draws=draws)
    assert list(rally.draws.values_list("code", "card", "state")) == [
        ("1A", "4", "counted"),
        ("1A", "K", "counted"),
        ("2A", "9", "counted"),
    ]
    for name, ticket in tickets.items():
        assert name in Client().get(ticket).text


@pytest.mark.parametrize(
    ("before", "since", "told", "first_new"),
    [([], [], None, 501), ([1, 2, 9000], [], None, 601), ([1], [750], None, 801), ([1, 2], [], 1, 3)],
)
def test_new_cars_are_numbered_past_any_given_out_since(rally, backup, before, since, told, first_new):
    for number in before:
        day.car(rally, Ann=1, number=number)
    write_backup(backup)
    for number in since:
        day.car(rally, Bob=1, number=number)
    bring_back(backup, next_car=told)
    assert day.car(rally, Cat=1).number == first_new


def test_a_published_rally_keeps_its_numbering(rally, backup):
    move_to(rally, Stage.PUBLISHED, by=day.OLIVE)
    write_backup(backup)
    bring_back(backup)
    assert Rally.objects.get().next_car_number == 1


def test_a_running_server_forgets_the_standings_from_before_the_restore(rally, player, backup):
    write_backup(backup)
    day.draw(rally, "1A", "4 5", "K 2")
    assert standings_of(Rally.objects.get()).outcome["1A"] == (1, "$20")
    bring_back(backup)
    assert standings_of(Rally.objects.get()).outcome["1A"] == (None, "")


def test_a_restore_that_fails_half_way_changes_nothing(rally, player, backup, monkeypatch):
    write_backup(backup)
    day.car(rally, Bob=1)
    copy = rows._copy

    def fail_at_people(model, *databases):
        if model is Person:
            raise DatabaseError
        copy(model, *databases)

    monkeypatch.setattr(rows, "_copy", fail_at_people)
    with pytest.raises(DatabaseError):
        bring_back(backup)
    assert list(Person.objects.values_list("name", flat=True)) == ["Ann", "Bob"]


def test_a_backup_is_private_and_holds_no_login_and_nothing_erased(organizer, player, backup):
    Person.objects.update(phone="555-0199 " * 4)
    Person.objects.all().delete()
    write_backup(backup)
    assert backup.stat().st_mode & 0o077 == 0
    assert list(backup.parent.iterdir()) == [backup]
    assert b"555-0199" not in backup.read_bytes()
    assert Session.objects.get().session_key.encode() not in backup.read_bytes()


def test_only_the_owner_downloads_a_backup(organizer, other_organizer, player, backup):
    assert Client().get(reverse("download_backup")).status_code == 302
    assert other_organizer.get(reverse("download_backup")).status_code == 403
    response = organizer.get(reverse("download_backup"))
    assert response["Content-Disposition"].startswith('attachment; filename="cardrally-2')
    assert response["Cache-Control"] == "no-store"
    backup.write_bytes(response.getvalue())
    with opened_backup(backup), closing(sqlite3.connect(backup)) as file:
        assert file.execute("SELECT code, name FROM rally_player").fetchall() == [("1A", "Ann")]


def test_mail_that_was_waiting_in_a_backup_is_left_for_the_organizer_to_send(rally, organizer, mail, backup):
    register(rally)
    write_backup(backup)
    assert len(mail.collect()) == 1
    bring_back(backup)
    assert (mail.collect(), "it may have gone since" in rally.letters.failed().get().problem) == ([], True)

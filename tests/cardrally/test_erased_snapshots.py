"""Erasing a rally's personal details can't reach into snapshots, so they are named and can be deleted."""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection
from django.urls import reverse

from cardrally.backup.snapshots import snapshot_folder, take_snapshot
from rally.models import Stage
from rally.setup import change_settings
from rally.stages import move_to
from tests import day
from tests.day import OLIVE, url
from tests.factories import MemberFactory


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def test_snapshots_with_the_details_are_named_and_the_owner_deletes_them(transactional_db, rally, organizer):
    clean = take_snapshot("before-upgrade")
    change_settings(rally, {"organizer_phone": "555-0199"}, by=OLIVE)
    holding = take_snapshot("rolling")
    move_to(rally, Stage.PUBLISHED, by=OLIVE)
    assert holding.name in organizer.post(url("erase_details", rally), {"sure": "on"}, follow=True).text

    page = day.signed_in(MemberFactory(rally=rally).user).get(url("erase_details", rally)).text
    assert (holding.name in page, clean.name in page, "Ask Olive" in page) == (True, False, True)

    form = organizer.get(reverse("snapshots"), {"rally": rally.slug}).context["form"]
    assert form["names"].value() == [holding.name]
    for _ in range(2):
        organizer.post(reverse("snapshots"), {"names": [holding.name], "sure": "on"})
    left = list(snapshot_folder().iterdir())
    assert clean in left
    assert len(left) == (2 if connection.vendor == "sqlite" else 1)  # a new one stands in for the last
    assert not any(b"555-0199" in file.read_bytes() for file in left)
    assert "No snapshot holds" in organizer.get(url("erase_details", rally)).text


def test_a_database_that_cannot_be_read_is_named_too_and_goes_with_its_log(rally, organizer):
    name = "set-aside-2026-05-01T101500Z.sqlite3"
    for ending in ("", "-wal"):
        (snapshot_folder() / f"{name}{ending}").write_text("damaged 555-0199")
    assert name in organizer.get(url("erase_details", rally)).text
    assert "Nothing has been deleted" in organizer.post(reverse("snapshots"), {"names": [name]}).text
    organizer.post(reverse("snapshots"), {"names": [name], "sure": "on"})
    assert list(snapshot_folder().iterdir()) == []


def test_only_snapshots_can_be_deleted(organizer, tmp_path):
    (other := tmp_path / "club.sqlite3").touch()
    organizer.post(reverse("snapshots"), {"names": ["../club.sqlite3"], "sure": "on"})
    assert other.exists()


def test_a_clean_snapshot_from_before_everyone_could_sign_is_not_named(transactional_db, rally, organizer):
    with closing(sqlite3.connect(take_snapshot("before-upgrade"))) as old:
        old.executescript(
            "DROP TABLE rally_passengersignature; ALTER TABLE rally_person DROP COLUMN guardian"
        )
    assert "No snapshot holds" in organizer.get(url("erase_details", rally)).text

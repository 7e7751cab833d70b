import pytest
from django.db import transaction

from rally.models import Installation
from tests.every_url import BusyRally
from tests.factories import RallyFactory, UserFactory
from tests.forms.visitor import Visitor


@pytest.fixture(scope="module")
def built_once(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        owner = UserFactory(username="olive")
        Installation.objects.update_or_create(pk=1, defaults={"owner": owner})
        busy = BusyRally(RallyFactory(organizer=owner), owner)
        yield busy, list(busy.addresses())
        transaction.set_rollback(True)


@pytest.fixture
def visitor(built_once, db, settings, tmp_path, monkeypatch):
    """In a busy rally, which is as it was again after the test."""
    settings.DATA_DIR = tmp_path
    monkeypatch.setenv("CARDRALLY_DATA", str(tmp_path))
    busy, addresses = built_once
    busy.settings, busy.monkeypatch = settings, monkeypatch  # for the scenes that are about the computer
    return Visitor(busy, addresses)

import os

import pytest
from django.test import Client
from hypothesis import settings

from rally.models import Installation, Role
from rally.passes import issue_pass
from tests import day

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything that the tests need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture
def olive(db):
    """The installation's owner, who organizes `rally`."""
    user = day.account("olive")
    Installation.objects.update_or_create(pk=1, defaults={"owner": user})
    return user


@pytest.fixture
def rally(olive):
    return day.new_rally(olive)


@pytest.fixture
def organizer(olive, rally):
    return day.signed_in(olive)


@pytest.fixture
def other_organizer(db):
    """Organizes another rally on the same installation."""
    user = day.account("otto")
    day.new_rally(user, "Another club's rally")
    return day.signed_in(user)


@pytest.fixture
def desk_helper(rally):
    client = Client()
    client.get(issue_pass(rally, "Des", Role.DESK, by=day.OLIVE).get_absolute_url())
    return client


@pytest.fixture
def monitor(rally):
    return day.Phone(issue_pass(rally, "Mona", Role.MONITOR, 1, by=day.OLIVE))


@pytest.fixture
def dealer(rally):
    return day.Phone(issue_pass(rally, "Dee", Role.DEALER, by=day.OLIVE))


@pytest.fixture
def player(rally):
    """Ann, who drives car 1 and has two hands."""
    return day.car(rally, Ann=2).players.get()


@pytest.fixture
def tied(rally):
    """Ann has two nines and Bob one. Cy has 3."""
    day.car(rally, Ann=2)
    day.car(rally, Bob=1)
    day.car(rally, Cy=1)
    day.draw(rally, "1A", "4 5", "K 9")
    day.draw(rally, "2A", "A 8")
    day.draw(rally, "3A", "A 2")
    return rally

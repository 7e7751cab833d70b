import os
from contextlib import ExitStack
from functools import cache

import pytest
from django.test import Client
from hypothesis import settings

from rally.mail.account import store_account
from rally.models import Installation, Role
from tests import day
from tests.factories import PassFactory, RallyFactory, UserFactory
from tests.installs import ON_POSTGRES, migrated_install, new_install
from tests.post_office import PostOffice

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


_SLOW_FIXTURES = {"browser_type", "install", "empty_install", "on_sqlite", "on_postgres"}


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow browser and process tests")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """A browser test mostly waits, on a poll or on the guard against a double tap."""
    return min(os.cpu_count(), 8) + (2 if config.getoption("all") else 1)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    """A test is slow if it drives a browser or an installation. A file that is asked for is run whole."""
    for item in items:
        if "browser_type" in item.fixturenames:
            item.add_marker("browser")
        if _SLOW_FIXTURES.intersection(item.fixturenames) and not item.get_closest_marker("always"):
            item.add_marker("slow")
    yield
    if not (config.getoption("all") or any(".py" in argument for argument in config.args)):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    items.sort(key=lambda item: not item.get_closest_marker("always"))  # or the others would wait for it


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI has everything that the tests need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def template():
    """`template(postgres)` is a migrated installation, made once."""
    with ExitStack() as stack:
        yield cache(lambda postgres: stack.enter_context(migrated_install(postgres=postgres)))


@pytest.fixture
def install(template):
    """An installation with no rally, on the kind of database that the tests run on."""
    with new_install(like=template(ON_POSTGRES)) as install:
        yield install


@pytest.fixture
def olive(db):
    """The installation's owner, who organizes `rally`."""
    user = UserFactory(username="olive")
    Installation.objects.update_or_create(pk=1, defaults={"owner": user})
    return user


@pytest.fixture
def rally(olive):
    return RallyFactory(organizer=olive)


@pytest.fixture
def organizer(olive, rally):
    return day.signed_in(olive)


@pytest.fixture
def other_organizer(db):
    """Organizes another rally on the same installation."""
    user = UserFactory(username="otto")
    RallyFactory(organizer=user, name="Another club's rally")
    return day.signed_in(user)


@pytest.fixture
def desk_helper(rally):
    client = Client()
    client.get(PassFactory(rally=rally, name="Des", role=Role.DESK).get_absolute_url())
    return client


@pytest.fixture
def monitor(rally):
    return day.Phone(PassFactory(rally=rally, name="Mona", checkpoint=1))


@pytest.fixture
def dealer(rally):
    return day.Phone(PassFactory(rally=rally, name="Dee"))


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


@pytest.fixture
def post_office():
    office = PostOffice()
    yield office
    office.close()


@pytest.fixture
def mail(post_office, settings, tmp_path):
    """The post office is open, and the owner has given its account."""
    settings.DATA_DIR = tmp_path
    store_account(post_office.account())
    return post_office.open()

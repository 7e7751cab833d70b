import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests import day
from tests.browser import chromium
from tests.servers import Server, url_of_test_database

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser_type_launch_args():
    if not chromium.PATH:
        pytest.skip("Browser tests need Chromium: `apt install chromium`, or set CHROMIUM to its path.")
    return chromium.LAUNCH


@pytest.fixture(scope="session")
def running_server(django_db_setup):
    with Server(DATABASE_URL=url_of_test_database(), CARDRALLY_SECRET_KEY=settings.SECRET_KEY) as server:
        yield server


@pytest.fixture
def server(running_server, transactional_db):
    """The real server on the tests' database, so a test can set the day up through `tests.day`."""
    return running_server


@pytest.fixture
def visit(browser, server):
    """`visit(path, size, user)` opens a page in a browser of its own. A script error fails the test."""
    contexts, errors = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(path, size=chromium.LAPTOP, user=None, **options):
        context = browser.new_context(**{"base_url": server.url, **size, **options})
        contexts.append(context)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", note)
        if user:
            session = day.signed_in(user).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors

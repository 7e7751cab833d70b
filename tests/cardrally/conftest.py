import pytest

from tests.installs import POSTGRES_URL, new_install


@pytest.fixture
def empty_install():
    """One that has never been started, on the kind of database that the tests run on."""
    with new_install() as install:
        yield install


@pytest.fixture
def on_sqlite(template):
    with new_install(postgres=False, like=template(False)) as install:
        yield install


@pytest.fixture
def on_postgres(template):
    if not POSTGRES_URL:
        pytest.skip(
            "This test needs PostgreSQL: set TEST_POSTGRES_URL to a server where it may make databases."
        )
    with new_install(postgres=True, like=template(True)) as install:
        yield install


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "Zoë's backup #1?.sqlite3"

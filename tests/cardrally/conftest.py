import pytest

from tests.installs import POSTGRES_URL, new_install


@pytest.fixture
def install():
    """An empty installation on the kind of database that the tests run on."""
    with new_install() as install:
        yield install


@pytest.fixture
def on_sqlite():
    with new_install(postgres=False) as install:
        yield install


@pytest.fixture
def on_postgres():
    if not POSTGRES_URL:
        pytest.skip(
            "This test needs PostgreSQL: set TEST_POSTGRES_URL to a server where it may make databases."
        )
    with new_install(postgres=True) as install:
        yield install


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "Zoë's backup #1?.sqlite3"

"""The real settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["CARDRALLY_DATA"] = tempfile.mkdtemp(prefix="cardrally-tests-")
atexit.register(shutil.rmtree, os.environ["CARDRALLY_DATA"], ignore_errors=True)
# Playwright runs an event loop in the tests' thread, and Django would take that for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from cardrally.settings import *  # noqa: E402, F403
from cardrally.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads and the real server can share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

# Each test client starts the middleware anew, and would list every static file as it does.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["tests.hasher.QuickHasher"]

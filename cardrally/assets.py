"""Where the templates and static files are, and a name for this edition of them."""

import hashlib
from importlib.metadata import version
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside this package; a checkout has them beside it.
ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def edition() -> str:
    """Part of every static address, so that phones can keep files for good and still get new ones."""
    digest = hashlib.sha256()
    for library in ("django-bootstrap-static", "django-htmx", "django-leaflet"):
        digest.update(version(library).encode())
    for file in sorted([*(ROOT / "static").rglob("*.*"), *(ROOT / "templates/checkpoints").rglob("*.*")]):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]

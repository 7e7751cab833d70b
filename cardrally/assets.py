"""Where the templates, static files and manual are, and a name for this edition of them."""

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
    in_the_check_sheet = [*(ROOT / "templates/checkpoints").rglob("*.*"), ROOT / "docs/monitor.md"]
    for file in sorted([*(ROOT / "static").rglob("*.*"), *in_the_check_sheet]):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:10]

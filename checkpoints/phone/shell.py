"""The files that a phone must hold to open its check sheet with no signal."""

from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static

_FOLDER = "checkpoints/phone"
_STYLES = ["base/colours.css", "base/cards.css", "base/keypad.css", f"{_FOLDER}/sheet.css"]


@cache
def shell_files() -> dict[str, object]:
    folder = Path(str(finders.find(_FOLDER)))
    own = sorted(f"{_FOLDER}/{file.relative_to(folder).as_posix()}" for file in folder.rglob("*.js"))
    return {
        "edition": settings.EDITION,
        "styles": [static(name) for name in _STYLES],
        "scripts": [static(name) for name in ["base/card.js", "base/keypad.js", *own]],
    }

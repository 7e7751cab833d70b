"""A lower app reaches a higher one by a link and in no other way. import-linter sees only the imports."""

import ast
import re

import pytest
from django.apps import apps

from tests.servers import ROOT

ABOVE = {
    "rally": {"checkpoints", "finish", "office", "casino"},
    "checkpoints": {"finish", "office", "casino"},
    "finish": {"office", "casino"},
    "casino": {"finish", "office"},
}


def names_in(source):
    """Attributes, and the parts of keywords such as `players__slots__isnull`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.keyword) and node.arg:
            yield from node.arg.split("__")
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and "__" in node.value:
            yield from node.value.split("__")


def test_rally_uses_no_reverse_accessor_of_a_higher_app():
    accessors = {
        relation.get_accessor_name()
        for model in apps.get_app_config("rally").get_models()
        for relation in model._meta.related_objects
        if relation.related_model._meta.app_label in ABOVE["rally"]
    }
    assert {"slots", "draws", "lot_winners"} <= accessors
    assert "slots" in names_in("cars.exclude(players__slots__isnull=False)")
    used = {file: set(names_in(file.read_text("utf-8"))) for file in (ROOT / "rally").rglob("*.py")}
    for file in (ROOT / "templates/rally").rglob("*.html"):
        used[file] = set(re.findall(r"\w(?<!words)\.(\w+)", file.read_text("utf-8")))
    assert {file.name: names & accessors for file, names in used.items() if names & accessors} == {}


@pytest.mark.parametrize("app", ABOVE)
def test_no_app_takes_a_template_or_a_static_file_from_a_higher_one(app):
    files = [*(ROOT / "templates" / app).rglob("*.html"), *(ROOT / app).rglob("*.py")]
    named = {
        (folder, file.name)
        for file in files
        for folder in re.findall(r"""["'](\w+)/[\w/]+\.(?:html|css|js)["']""", file.read_text("utf-8"))
    }
    assert app in {folder for folder, _ in named}
    assert {(folder, name) for folder, name in named if folder in ABOVE[app]} == set()

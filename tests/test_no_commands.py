"""Outside the manual and "how to check this result", no page shows a command, a flag or a variable."""

import ast
import re

from bs4 import BeautifulSoup
from django.test import Client

from cardrally.cli import COMMANDS
from tests import day
from tests.browser.pages import every_page
from tests.every_url import BusyRally
from tests.servers import ROOT

_NAMES = "|".join(command.__name__.rpartition(".")[2].replace("_", "-") for command in COMMANDS)
COMMAND = re.compile(
    rf"cardrally (?:{_NAMES})\b|(?<![\w(-])--[a-z][a-z-]+|CARDRALLY_\w+|DATABASE_URL"
    r"|\bbin/\w+|manage\.py|\b(?:pipx?|docker) \w+"
)
CHECKING = ["cardrally score", "--rules"]
# What these say goes to a terminal, before any page can be served.
_FOR_A_TERMINAL = """cardrally/cli.py cardrally/commands/ cardrally/greeting.py cardrally/installation.py
    cardrally/host_choices.py cardrally/computer/ports.py cardrally/computer/running.py"""


def test_no_page_of_a_busy_rally_shows_one(rally, olive):
    clients = {True: day.signed_in(olive), False: Client()}
    found = {}
    for label, address, staff in every_page(BusyRally(rally, olive)):
        page = clients[staff].get(address, follow=True, headers={"Host": "localhost"})
        if not address.startswith("/help/"):
            found[label] = COMMAND.findall(BeautifulSoup(page.text, "html.parser").get_text(" "))
    assert {label: words for label, words in found.items() if words} == dict.fromkeys(
        ["records", "results_published"], CHECKING
    )


def test_no_template_has_one_in_any_of_its_branches():
    found = {file.name: words for file in (ROOT / "templates").rglob("*.*") if (words := _in(file))}
    assert found == {"index.html": CHECKING, "results_live.html": CHECKING}


def _in(file):
    return COMMAND.findall(file.read_text("utf-8"))


def _sentences(source):
    """A module's strings of several words, without its docstrings."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = (node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings)
    return [text for text in texts if isinstance(text, str) and " " in text]


def test_no_refusal_or_error_page_has_one():
    packages = ("cardrally", "office", "finish", "casino", "checkpoints", "rally", "scoring")
    naming_one = {
        file.relative_to(ROOT).as_posix()
        for package in packages
        for file in (ROOT / package).rglob("*.py")
        if any(map(COMMAND.search, _sentences(file.read_text("utf-8"))))
    }
    assert "cardrally/commands/restore.py" in naming_one  # the control
    assert {name for name in naming_one if not name.startswith(tuple(_FOR_A_TERMINAL.split()))} == set()

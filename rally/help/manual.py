"""The manual's files. Each is served under its own name, so the links between them need no rewriting."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.tasklists import tasklists_plugin


class Page(NamedTuple):
    title: str
    body: SafeString


@cache
def files() -> dict[str, Path]:
    folder = settings.MANUAL_DIR
    return {file.relative_to(folder).as_posix(): file for file in folder.rglob("[!.]*.*")}


@cache
def page(name: str) -> Page:
    heading, _, text = files()[name].read_text("utf-8").partition("\n")
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.use(anchors_plugin, max_level=4).use(tasklists_plugin, enabled=True, label=True)
    # A table that is wider than a phone scrolls by itself, by the keyboard too.
    markdown.add_render_rule("table_open", lambda *_: '<div class="wide" tabindex="0"><table>')
    markdown.add_render_rule("table_close", lambda *_: "</table></div>")
    return Page(heading.removeprefix("# "), mark_safe(markdown.render(text)))

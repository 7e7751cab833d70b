"""Pages work on Safari 15.4. No such Safari runs here, so this looks for the likeliest things that it lacks.

The versions are from MDN's browser-compat-data.
"""

import re

import pytest

from tests.servers import ROOT

# The kind of file, what to look for, and an example. A fallback counts if it comes just before.
TOO_NEW = {
    "a range in a media query, 16.4": ("css", r"@media[^{]*[<>]", "@media (width >= 60rem) {"),
    "user-select with no prefix": ("css", r"(?<!-)user-select", "a { user-select: all; }"),
    "a mask with no prefix": ("css", r"(?<![-\w])mask:", "a { mask: none; }"),
    "a container's units, 16": ("css", r"\dcq[a-z]+", "a { font-size: 4cqw; }"),
    "other text for content, 17.4": ("css", r'content: "[^"]*" /', 'a { content: "x" / ""; }'),
    "a newer rule": ("css", r"@(container|property|scope|starting-style)", "@container (a) {"),
    "nesting, 16.5": ("css", r"&[ :.]", "a { &:hover {} }"),
    "a newer value": ("css", r"color-mix\(|light-dark\(|subgrid|\dr?lh\b|overflow: clip", "color-mix("),
    "a newer selector": ("css", r":(user-invalid|popover-open|modal|dir\()|\([^)]* of \.", ":modal"),
    "looking behind in a pattern, 16.4": ("js", r"\(\?<[=!]", "/(?<=a)b/"),
    "a static block, 16.4": ("js", r"\bstatic \{", "class A { static {} }"),
    "await outside a function, unsound in 15": ("js", r"(?m)^((const|let) [^=]*= )?await ", "await a;"),
    "a newer method": (
        "js",
        r"\.(toSorted|toReversed|toSpliced|with|groupBy|fromAsync|withResolvers|union|intersection"
        r"|difference|isSubsetOf|requestSubmit|showPicker|showPopover|checkVisibility|canParse|timeout)\(",
        "cards.toSorted()",
    ),
    "a newer property": ("js", r"\.inert\b|requestIdleCallback|CompressionStream", "part.inert = true"),
    "a newer element or attribute": ("html", r"<search|\bpopover\b|importmap", "<div popover>"),
}
_WITH_A_FALLBACK = re.compile(r"(?:-webkit-)?([\w-]+): [^;{}]*; \1: [^;{}]*;")


def uses(pattern, text):
    return bool(re.search(pattern, _WITH_A_FALLBACK.sub("", text)))


@pytest.mark.parametrize("feature", TOO_NEW)
def test_no_file_needs(feature):
    kind, pattern, example = TOO_NEW[feature]
    assert uses(pattern, example)
    files = [file for folder in ("static", "templates") for file in (ROOT / folder).rglob(f"*.{kind}")]
    assert files
    assert [file.name for file in files if uses(pattern, file.read_text("utf-8"))] == []

"""The XML of a route file, at a bounded cost and with its faults in plain words.

Prefixes are dropped and namespaces never looked up, since programs get those wrong in every way.
"""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ExpatError, ParserCreate, errors

from rally.route.reading import EXPORT_AGAIN, EXPORT_LESS
from scoring.errors import BadInput, quoted

MAX_MARKUP = 900_000  # tags and attributes. 10 MB of a sat nav's recording has fewer
MAX_DEPTH = 50
NOT_A_ROUTE = f"This is not a GPX, KML or KMZ file. {EXPORT_AGAIN}"
_ROOTS = ("gpx", "kml")
_CUT_SHORT = (
    errors.XML_ERROR_NO_ELEMENTS,
    errors.XML_ERROR_UNCLOSED_TOKEN,
    errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
    errors.XML_ERROR_PARTIAL_CHAR,
)


class _Tree:
    def __init__(self) -> None:
        self.builder = TreeBuilder()
        self.depth = 0
        self.begun = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if not self.begun and tag not in _ROOTS:
            raise BadInput(f"This is a {quoted(tag)} file, not GPX, KML or KMZ. {EXPORT_AGAIN}")
        self.begun, self.depth = True, self.depth + 1
        if self.depth > MAX_DEPTH:
            raise BadInput(f"This file’s parts are nested more than {MAX_DEPTH} deep. {EXPORT_AGAIN}")
        self.builder.start(tag, attributes)

    def end(self, name: str) -> None:
        self.depth -= 1
        self.builder.end(name.rpartition(":")[2])


def parse(data: bytes) -> Element:
    """The root, which is `gpx` or `kml`."""
    if not (xml := data.lstrip()):
        raise BadInput("This file is empty.")
    if xml.count(b"<") + xml.count(b"=") > MAX_MARKUP:
        raise BadInput(f"This file has more than {MAX_MARKUP:,} tags and attributes. {EXPORT_LESS}")
    tree, parser = _Tree(), ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_definitions
    parser.StartElementHandler, parser.EndElementHandler = tree.start, tree.end
    parser.CharacterDataHandler = tree.builder.data
    try:
        parser.Parse(xml, True)
    except BadInput:
        raise
    except (ValueError, LookupError) as error:
        raise BadInput("This file is in an encoding that can’t be read. Save it as UTF-8.") from error
    except ExpatError as error:
        if not (tree.begun or re.search(b"<gpx|<kml", xml[:2000])):
            raise BadInput(NOT_A_ROUTE) from error
        line = error.lineno + data.count(b"\n", 0, len(data) - len(xml))
        raise BadInput(_fault(errors.messages[error.code], line, xml[: parser.ErrorByteIndex])) from error
    return tree.builder.close()


def _refuse_definitions(name: str, system: str | None, public: str | None, has_definitions: int) -> None:
    """With them a small file can swell without end, or name another file."""
    if has_definitions:
        raise BadInput(f"This file defines XML entities or rules, which no route needs. {EXPORT_AGAIN}")


def _fault(cause: str, line: int, before: bytes) -> str:
    if cause in _CUT_SHORT:
        return f"This file is cut short, at line {line}. {EXPORT_AGAIN}"
    if cause == errors.XML_ERROR_UNDEFINED_ENTITY or re.search(rb"&[^\s;<]*\Z", before[-100:]):
        return (
            f"Line {line} of this file has an “&” that a route file can’t hold. Write “and” in its place, "
            "in your map app or in a text editor, and try again."
        )
    if cause == errors.XML_ERROR_INVALID_TOKEN:
        return (
            f"Line {line} of this file has a character that can’t be read there, such as a “<” in a name, "
            f"or an accent that wasn’t saved as UTF-8. {EXPORT_AGAIN}"
        )
    return f"This file is damaged at line {line}. {EXPORT_AGAIN}"

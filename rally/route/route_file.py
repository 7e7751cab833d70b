"""Reading a route from GPX, KML or KMZ. What is in the file says which, and never its name."""

import io
import zlib
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from rally.route.gpx_reader import read_gpx
from rally.route.kml_reader import read_kml
from rally.route.reading import EXPORT_AGAIN, EXPORT_LESS, Reading
from rally.route.xml_tree import NOT_A_ROUTE, parse
from scoring.errors import BadInput
from scoring.spreadsheet import MAX_BYTES


def read_route(data: bytes) -> Reading:
    root = parse(_unzipped(data) if data.startswith(b"PK") else data)
    reading = read_gpx(root) if root.tag == "gpx" else read_kml(root)
    if not (reading.lines or reading.waypoints):
        raise BadInput(f"This file has no line and no waypoints. {EXPORT_AGAIN}")
    return reading


def _unzipped(data: bytes) -> bytes:
    """A KMZ's map is its `doc.kml`, or else its first KML file. Its icons are never unpacked."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            maps = [name for name in archive.namelist() if _is_kml(PurePosixPath(name.lower()))]
            member = archive.getinfo("doc.kml" if "doc.kml" in maps else maps[0]) if maps else None
            # The other methods are no part of KMZ, and are unpacked whole however little is read.
            if not member or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise BadInput(NOT_A_ROUTE)
            if member.file_size > MAX_BYTES:
                raise BadInput(f"Unpacked, this file’s map is larger than 10 MB. {EXPORT_LESS}")
            with archive.open(member) as file:
                return file.read(MAX_BYTES)
    except BadInput:
        raise
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError) as error:
        raise BadInput(f"This KMZ file is damaged, cut short or locked. {EXPORT_AGAIN}") from error


def _is_kml(path: PurePosixPath) -> bool:
    return path.suffix == ".kml" and not path.name.startswith("._")  # a Mac zips such a twin with each file

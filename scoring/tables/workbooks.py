"""Tells the kinds of workbook apart. Each library loads slowly, so it waits until a file needs it."""

import io
from zipfile import ZipFile

from scoring.errors import BadInput
from scoring.tables.grid import DAMAGED, WRONG_KIND, Grid

MAX_UNPACKED_BYTES = 100 * 1024 * 1024
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def worksheets(data: bytes) -> list[Grid]:
    otherwise = WRONG_KIND
    try:
        if data.startswith(_OLD_EXCEL):  # or a newer one with a password
            from scoring.tables import xls

            otherwise = DAMAGED
            return xls.worksheets(data)
        archive = ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise BadInput("This workbook unpacks to more than 100 MB, which is the limit.")
        if "xl/workbook.xml" in archive.namelist():
            from scoring.tables import xlsx

            otherwise = DAMAGED
            return xlsx.worksheets(archive)
        if archive.read("mimetype").startswith(b"application/vnd.oasis.opendocument.spreadsheet"):
            from scoring.tables import ods

            otherwise = DAMAGED
            return ods.worksheets(archive, io.BytesIO(data))
    except BadInput:
        raise
    except Exception as error:  # the libraries let through whatever their zip and XML readers raise
        raise BadInput(otherwise) from error
    raise BadInput(otherwise)

"""A picture's pixels, made smaller as they are read. One that would take too much memory is refused."""

import io
import re
import warnings
from itertools import product
from math import ceil

from PIL import ExifTags, Image, ImageMode, ImageOps, JpegImagePlugin, PngImagePlugin, UnidentifiedImageError

from scoring.errors import BadInput

FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "BMP"]  # Safari converts a HEIC photograph to the first
MAX_MEGAPIXELS = 60
MAX_SIDE = 30_000
MAX_DECODING_BYTES = 200_000_000  # with the smaller copy and the server itself, under 300 MB
_TILE = 512  # pixels of the original, each way
_SMALLER = "Save a smaller copy, or take a screenshot."
_HEIC = re.compile(rb"....ftyp(hei[cxms]|hev[cx]|mif1|msf1)", re.DOTALL)
_JPEG_SEGMENT = re.compile(rb"\xff([\xc0-\xcf\xda-\xfe])(..)", re.DOTALL)

PngImagePlugin.MAX_TEXT_MEMORY = 4_000_000  # a PNG's captions are compressed too


def decode(data: bytes, side: int) -> Image.Image:
    """Upright, in RGBA, and no longer than this on either side."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of a size that we refuse ourselves
            image = Image.open(io.BytesIO(data), formats=FORMATS)
        if image.width * image.height > MAX_MEGAPIXELS * 1_000_000 or max(image.size) > MAX_SIDE:
            raise Image.DecompressionBombError
        scale = max(max(image.size) / side, 1)
        size = max(round(image.width / scale), 1), max(round(image.height / scale), 1)
        held = _held_by_decoder(image, data)
        image.draft(None, size)  # a JPEG is then decoded at a half, a quarter or an eighth of its size
        if held + image.width * image.height * _bytes_per_pixel(image) > MAX_DECODING_BYTES:
            raise BadInput(f"This picture has too many pixels for the way in which it was saved. {_SMALLER}")
        small = _shrunk(image, size)
        small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    except BadInput:
        raise
    except Image.DecompressionBombError as error:
        limit = f"more than {MAX_MEGAPIXELS} megapixels, or more than {MAX_SIDE:,} pixels on a side"
        raise BadInput(f"This picture has {limit}. {_SMALLER}") from error
    except UnidentifiedImageError as error:
        kind = "a HEIC photograph, not" if _HEIC.match(data) else "not"
        raise BadInput(
            f"This file is {kind} a JPEG, PNG, WebP, GIF or BMP picture. "
            "Save it as a JPEG, or take a screenshot."
        ) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise BadInput("This picture is damaged or cut short. Save it again and retry.") from error
    image.close()
    ImageOps.exif_transpose(small, in_place=True)
    return small


def _bytes_per_pixel(image: Image.Image) -> int:
    mode = ImageMode.getmode(image.mode)
    return 4 if len(mode.bands) > 1 else int(mode.typestr[-1])


def _held_by_decoder(image: Image.Image, data: bytes) -> float:
    """The bytes that it needs beside the picture that it makes, however small that is."""
    pixels = image.width * image.height
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        colours = len(image.getbands())
        if not image.info.get("progressive") and _colours_in_first_scan(data) == colours:
            return 0
        samples = {1: 2, 2: 1.5}.get(JpegImagePlugin.get_sampling(image), colours)  # 4:2:2 and 4:2:0
        return pixels * samples * 2
    return pixels * {"WEBP": 12, "BMP": 2, "GIF": 1}.get(image.format or "", 0)


def _colours_in_first_scan(jpeg: bytes) -> int:
    """If that isn't all of them, the whole picture is held until the last scan, as a progressive one is."""
    at = 0
    while segment := _JPEG_SEGMENT.search(jpeg, at):
        if segment[1] == b"\xda":
            return int.from_bytes(jpeg[segment.end() : segment.end() + 1])
        at = segment.start(2) + int.from_bytes(segment[2])
    return 0


def _shrunk(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A tile at a time, because converting and resizing each copy all that they are given."""
    image.load()
    small = Image.new("RGBA", size)
    across, down = image.width / small.width, image.height / small.height
    scale = max(across, down)
    step, margin = ceil(_TILE / scale), ceil(2 * scale)  # the filter reaches into the tiles around
    for x, y in product(range(0, small.width, step), range(0, small.height, step)):
        width, height = min(step, small.width - x), min(step, small.height - y)
        left, top = x * across, y * down
        right, bottom = min((x + width) * across, image.width), min((y + height) * down, image.height)
        x0, y0 = max(int(left) - margin, 0), max(int(top) - margin, 0)
        x1, y1 = min(ceil(right) + margin, image.width), min(ceil(bottom) + margin, image.height)
        tile = _in_rgba(image.crop((x0, y0, x1, y1)))
        small.paste(tile.resize((width, height), box=(left - x0, top - y0, right - x0, bottom - y0)), (x, y))
    return small


def _in_rgba(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # a scanner's grey, which `convert` would clip to white
        image = image.point(lambda level: level / 256)
    return image.convert("RGBA")

import io
import subprocess
import sys

import pytest
from PIL import ExifTags, Image, ImageChops, PngImagePlugin

from rally.models.route import Picture
from rally.route import decoding
from rally.route.pictures import redraw
from scoring.errors import BadInput
from tests.rally.route.files import DRIVE, plain_picture, saved


def redrawn(data, kind=Picture.Kind.MAP):
    return Image.open(io.BytesIO(redraw(data, kind)["data"]))


@pytest.mark.parametrize("kind", Picture.Kind)
def test_a_photograph_comes_out_upright_and_without_where_it_was_taken(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # to be turned a quarter clockwise
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"my house"
    photo = Image.new("RGB", (80, 40), "white")
    photo.paste("black", (0, 0, 40, 40))
    data = saved(photo, "JPEG", exif=exif, comment=b"my house", xmp=b"my house")
    assert data.count(b"my house") == 3

    assert b"my house" not in redraw(data, kind)["data"]
    image = redrawn(data, kind)
    assert (image.size, dict(image.getexif())) == ((40, 80), {})
    assert image.convert("L").getpixel((20, 10)) < 10


def test_a_logo_stays_transparent_and_a_map_is_put_on_white():
    clear = saved(Image.new("RGBA", (8, 8), (0, 0, 0, 0)))
    assert redrawn(clear, Picture.Kind.LOGO).getpixel((0, 0))[3] == 0
    assert redrawn(clear).getpixel((0, 0)) == (255, 255, 255)


def test_a_wide_picture_is_made_smaller():
    assert redrawn(plain_picture((4800, 100))).size == (2400, 50)


def test_a_scanners_sixteen_bit_grey_stays_grey():
    assert redrawn(saved(Image.new("I;16", (8, 8), 128 * 256))).getpixel((0, 0)) == (128, 128, 128)


@pytest.mark.parametrize("mode", ["RGB", "P", "1", "LA"])
def test_a_picture_that_is_shrunk_in_tiles_has_no_seams(mode):
    image = Image.effect_noise((1301, 703), 80).convert(mode)
    whole = image.convert("RGBA").resize((600, 324))
    difference = ImageChops.difference(decoding.decode(saved(image), 600), whole)
    assert max(most for _, most in difference.getextrema()) <= 2


@pytest.mark.parametrize("kind", ["PNG", "GIF"])
def test_a_palettes_clear_colour_stays_clear(kind):
    logo = redrawn(saved(Image.new("P", (900, 900)), kind, transparency=0), Picture.Kind.LOGO)
    assert logo.getchannel("A").getextrema() == (0, 0)


def test_only_what_shrinks_as_it_is_decoded_may_be_larger_than_the_memory_for_it(monkeypatch):
    monkeypatch.setattr(decoding, "MAX_DECODING_BYTES", 1_000_000)
    image = Image.new("RGB", (800, 800))
    jpeg = saved(image, "JPEG", comment=b"\xff\xda\x00\x08\x01")
    assert decoding.decode(jpeg, 100).size == (100, 100)
    a_colour_to_a_scan = jpeg.replace(b"\xff\xda\x00\x0c\x03", b"\xff\xda\x00\x08\x01")
    for data in (
        saved(image),
        saved(image, "WEBP"),
        saved(image, "JPEG", progressive=True),
        a_colour_to_a_scan,
    ):
        with pytest.raises(BadInput, match="too many pixels for the way in which it was saved"):
            decoding.decode(data, 100)


PEAK = """
import pathlib, sys, django
django.setup()
from rally.route.pictures import redraw
print(redraw(sys.stdin.buffer.read(), "map")["width"])
print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize(
    ("kind", "mode", "size", "options"),
    [
        ("JPEG", "RGB", (8064, 6048), {}),
        ("JPEG", "RGB", (8064, 6048), {"progressive": True}),
        ("PNG", "1", (7745, 7745), {}),
        ("PNG", "RGBA", (7000, 7000), {}),
        ("GIF", "P", (7745, 7745), {}),
        ("WEBP", "RGBA", (4032, 3024), {"lossless": True}),
    ],
)
def test_the_largest_pictures_are_taken_within_300_mb(kind, mode, size, options):
    data = saved(Image.new(mode, size), kind, **options)
    done = subprocess.run([sys.executable, "-c", PEAK], input=data, capture_output=True, check=True)
    width, kibibytes = map(int, done.stdout.split())
    assert width == 2400
    assert kibibytes * 1024 < 300_000_000


def long_captions():
    captions = PngImagePlugin.PngInfo()
    for number in range(5):
        captions.add_text(str(number), "a" * 1_000_000, zip=True)
    return saved(Image.new("1", (1, 1)), pnginfo=captions)


BAD = {
    "a HEIC photograph.* Save it as a JPEG": b"\0\0\0\x18ftypheic\0\0\0\0mif1heic",
    "30,000 pixels on a side": saved(Image.new("1", (1, 30_001))),
    "damaged": long_captions(),
    "not a JPEG, PNG": DRIVE,
    "damaged or cut short": saved(Image.effect_noise((99, 99), 50))[:2000],
    "more than 60 megapixels": saved(Image.new("1", (8000, 8000))),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_picture_is_refused_with_its_cause(cause):
    with pytest.raises(BadInput, match=cause):
        redraw(BAD[cause], Picture.Kind.MAP)

import io

import pytest
from PIL import ExifTags, Image

from rally.models.route import Picture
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


BAD = {
    "not a JPEG, PNG": DRIVE,
    "damaged or cut short": saved(Image.effect_noise((99, 99), 50))[:2000],
    "more than 60 megapixels": saved(Image.new("1", (8000, 8000))),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_picture_is_refused_with_its_cause(cause):
    with pytest.raises(BadInput, match=cause):
        redraw(BAD[cause], Picture.Kind.MAP)

"""The picture beside a shared link. It has no words, since the link's title stands next to it."""

import io

from PIL import Image, ImageDraw, ImageOps

from rally.flyer.colours import USUAL
from rally.models import Flyer, Picture, Rally

SIZE = (1200, 630)
_RED = "#b3201f"


def draw_preview(rally: Rally) -> bytes:
    """The photograph; or, on the rally's colour, the club's logo or else three cards or dice."""
    picture = Image.new("RGB", SIZE, Flyer.of(rally).colour or USUAL)
    if photo := _opened(rally, Picture.Kind.PHOTO):
        picture = ImageOps.fit(photo, SIZE)
    elif logo := _opened(rally, Picture.Kind.LOGO):
        ImageDraw.Draw(picture).rounded_rectangle((340, 55, 860, 575), 40, "white")
        _place(ImageOps.contain(logo, (440, 440)), picture, 600, 315)
    else:
        for pips, (x, y, tilt) in enumerate([(330, 335, 12), (600, 295, 0), (870, 335, -12)], 1):
            face = _face(pips, die=rally.game_rules.game.own_faces is not None)
            _place(face.rotate(tilt, Image.Resampling.BICUBIC, expand=True).reduce(2), picture, x, y)
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=80)
    return file.getvalue()


def _opened(rally: Rally, kind: Picture.Kind) -> Image.Image | None:
    stored = Picture.objects.filter(rally=rally, kind=kind, removed=False).first()
    return Image.open(io.BytesIO(stored.data)) if stored else None


def _face(pips: int, *, die: bool) -> Image.Image:
    """At twice its size, which smooths the edges."""
    width, height = (460, 460) if die else (560, 800)
    face = Image.new("RGBA", (width, height))
    pen = ImageDraw.Draw(face)
    pen.rounded_rectangle((4, 4, width - 5, height - 5), 56, "white", "#888", 4)
    for step in (pip - (pips - 1) / 2 for pip in range(pips)):
        if die:
            pen.circle((width / 2 + 120 * step, height / 2 + 120 * step), 46, _RED)
        else:
            x, y = width / 2, height / 2 + 235 * step
            pen.polygon([(x, y - 100), (x + 75, y), (x, y + 100), (x - 75, y)], _RED)
    return face


def _place(part: Image.Image, picture: Image.Image, x: int, y: int) -> None:
    picture.paste(part, (x - part.width // 2, y - part.height // 2), part)

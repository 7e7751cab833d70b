"""Uploaded pictures are drawn again, so nothing of the file is kept but what it looks like."""

import hashlib
import io

from PIL import Image

from rally.models import Rally
from rally.models.route import Picture
from rally.route.decoding import decode

LONGEST_SIDE = {Picture.Kind.MAP: 2400, Picture.Kind.LOGO: 600}


def picture_of(rally: Rally, kind: Picture.Kind) -> Picture | None:
    """Without its bytes, which only the view that sends them needs."""
    return Picture.objects.filter(rally=rally, kind=kind, removed=False).defer("data").first()


def redraw(data: bytes, kind: Picture.Kind) -> dict[str, object]:
    """The fields of a `Picture`. A logo keeps its transparency; a map is put on white."""
    upright = decode(data, LONGEST_SIDE[kind])
    is_logo = kind == Picture.Kind.LOGO
    fresh = Image.new("RGBA", upright.size, (0, 0, 0, 0) if is_logo else "white")
    fresh.alpha_composite(upright)
    file = io.BytesIO()
    if is_logo:
        fresh.save(file, "PNG")
    else:
        fresh.convert("RGB").save(file, "JPEG", quality=85, progressive=True)
    return {
        "data": file.getvalue(),
        "content_type": "image/png" if is_logo else "image/jpeg",
        "width": fresh.width,
        "height": fresh.height,
        "digest": hashlib.sha256(file.getvalue()).hexdigest()[:16],
    }

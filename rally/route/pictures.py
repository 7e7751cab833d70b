"""Uploaded pictures are drawn again, so nothing of the file is kept but what it looks like."""

import hashlib
import io

from django.http import HttpResponse
from django.utils.cache import patch_cache_control
from PIL import Image

from rally.models import Rally
from rally.models.route import Picture
from rally.route.decoding import decode

LONGEST_SIDE = {Picture.Kind.MAP: 2400, Picture.Kind.LOGO: 600, Picture.Kind.PHOTO: 1600}
_A_YEAR = 365 * 24 * 3600


def picture_of(rally: Rally, kind: Picture.Kind) -> Picture | None:
    """Without its bytes, which only the view that sends them needs."""
    return Picture.objects.filter(rally=rally, kind=kind, removed=False).defer("data").first()


def send_picture(data: bytes | memoryview, content_type: str) -> HttpResponse:
    """Its digest is in its address, so a browser can keep it for good."""
    response = HttpResponse(bytes(data), content_type=content_type)
    patch_cache_control(response, max_age=_A_YEAR, immutable=True)
    return response


def redraw(data: bytes, kind: Picture.Kind, *, side: int | None = None) -> dict[str, object]:
    """The fields of a `Picture`. A logo keeps its transparency; any other is put on white."""
    upright = decode(data, side or LONGEST_SIDE[kind])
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

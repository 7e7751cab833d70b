"""Uploaded pictures are drawn again, so nothing of the file is kept but what it looks like."""

import hashlib
import io
import warnings

from PIL import Image, ImageOps, UnidentifiedImageError

from rally.models import Rally
from rally.models.route import Picture
from scoring.errors import BadInput

MAX_MEGAPIXELS = 60
LONGEST_SIDE = {Picture.Kind.MAP: 2400, Picture.Kind.LOGO: 600}
_FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "BMP"]
_TOO_LARGE = (
    f"This picture has more than {MAX_MEGAPIXELS} megapixels, which is the limit. Save a smaller copy."
)


def picture_of(rally: Rally, kind: Picture.Kind) -> Picture | None:
    """Without its bytes, which only the view that sends them needs."""
    return Picture.objects.filter(rally=rally, kind=kind, removed=False).defer("data").first()


def redraw(data: bytes, kind: Picture.Kind) -> dict[str, object]:
    """The fields of a `Picture`. A logo keeps its transparency; a map is put on white."""
    upright = _upright(data, LONGEST_SIDE[kind])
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


def _upright(data: bytes, side: int) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):  # of a size that we refuse ourselves
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
            raise Image.DecompressionBombError
        image.draft(None, (side, side))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "I;16":  # a scanner's grey, which `convert` would clip to white
            image = image.point(lambda level: level / 256)
        image = image.convert("RGBA")
    except Image.DecompressionBombError as error:
        raise BadInput(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise BadInput(
            "This file is not a JPEG, PNG, WebP, GIF or BMP picture. Save it as one, or take a screenshot."
        ) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise BadInput("This picture is damaged or cut short. Save it again and retry.") from error
    image.thumbnail((side, side))
    return image

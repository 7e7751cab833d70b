"""The shades of a rally's colour. Each is held to a luminance, so its hue can't spoil the contrast."""

import colorsys
import re
from functools import lru_cache

USUAL = "#12402f"
SUGGESTED = {
    "Racing green": USUAL,
    "Navy": "#14346b",
    "Sky blue": "#58b7ee",
    "Teal": "#006d77",
    "Purple": "#5b2a86",
    "Pink": "#f78fb8",
    "Red": "#c1121f",
    "Orange": "#f77f1b",
    "Yellow": "#ffd23f",
    "Black": "#1b1b1b",
}
WRITTEN = re.compile(r"#[0-9a-f]{6}\Z")
_GOLD, _INK, _WHITE, _BLACK = "#e9b949", "#1d2420", "#ffffff", "#000000"
_AA = 4.5


@lru_cache
def shades(colour: str) -> dict[str, str]:
    """Values for the properties in `colours.css`. The banner is the colour itself, however light."""
    mid, dark, deep = (_no_lighter(colour, most) for most in (0.075, 0.04, 0.017))
    on_banner = _WHITE if _contrast(colour, _WHITE) >= _AA else _BLACK
    gold_shows = _contrast(colour, _GOLD) >= _AA
    # Away from the text's colour, so that the far end of the gradient has more contrast still.
    far = _at(colour, _luminance(colour) * 0.6 + (0.4 if on_banner == _BLACK else 0))
    link = _no_lighter(colour, 0.065)
    return {
        "green": dark,
        "green-mid": mid,
        "green-deep": deep,
        "green-pale": _at(colour, 0.86),
        "link-rgb": ", ".join(map(str, _channels(link))),
        "link-hover-rgb": ", ".join(map(str, _channels(deep))),
        "trim": _GOLD if gold_shows else colour,
        "banner": colour,
        "banner-far": far,
        "on-banner": on_banner,
        "accent": _GOLD if gold_shows else on_banner,
        "on-accent": _INK if gold_shows else colour,
    }


def _no_lighter(colour: str, luminance: float) -> str:
    return colour if _luminance(colour) <= luminance else _at(colour, luminance)


def _at(colour: str, luminance: float) -> str:
    """The lightest shade of the same hue that has no more than this luminance."""
    hue, _, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in _channels(colour)))
    found, low, high = _BLACK, 0.0, 1.0
    for _ in range(12):
        lightness = (low + high) / 2
        shade = "#" + bytes(round(255 * one) for one in colorsys.hls_to_rgb(hue, lightness, saturation)).hex()
        if _luminance(shade) <= luminance:
            found, low = shade, lightness
        else:
            high = lightness
    return found


def _contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    """As WCAG defines it."""
    levels = (channel / 255 for channel in _channels(colour))
    red, green, blue = (one / 12.92 if one <= 0.04045 else ((one + 0.055) / 1.055) ** 2.4 for one in levels)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])

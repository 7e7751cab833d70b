"""Small GPX files and pictures."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

GARMIN = "http://www.garmin.com/xmlschemas/GpxExtensions/v3"


def gpx(*parts, encoding="utf-8", version="1.1"):
    namespace = f"http://www.topografix.com/GPX/{version.replace('.', '/')}"
    head = f'<?xml version="1.0" encoding="{encoding}"?>\n'
    root = f'<gpx version="{version}" xmlns="{namespace}" xmlns:gpxx="{GARMIN}">'
    return f"{head}{root}\n{''.join(parts)}\n</gpx>".encode(encoding)


def points(tag, *places):
    return "".join(f'<{tag} lat="{latitude}" lon="{longitude}"/>' for latitude, longitude in places)


def track(*segments):
    return "<trk>" + "".join(f"<trkseg>{points('trkpt', *one)}</trkseg>" for one in segments) + "</trk>"


def route(*places):
    return f"<rte>{points('rtept', *places)}</rte>"


def waypoint(name, latitude, longitude):
    return f'<wpt lat="{latitude}" lon="{longitude}"><name>{name}</name></wpt>'


# Due north for 0.2 degrees, which is 22.3 km. The mill comes first on the road, and last in the file.
DRIVE = gpx(
    waypoint("Old bridge", 44.15, -72),
    waypoint("My house", 44.5, -72.5),
    waypoint("Cider mill", 44.05, -72),
    track([(44, -72), (44.1, -72), (44.2, -72)]),
)
SECOND_DRIVE = gpx(
    waypoint("Ford", 44.16, -72), waypoint("Quarry", 44.06, -72), track([(44, -72), (44.2, -72)])
)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain_picture(size=(40, 30), colour="red"):
    return saved(Image.new("RGB", size, colour))


def upload(data):
    return SimpleUploadedFile("file", data)

"""Small route files and pictures."""

import io
import zipfile
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

SAMPLES = Path(__file__).parent / "samples"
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


def kml(*parts):
    spaces = 'xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="http://www.google.com/kml/ext/2.2"'
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<kml {spaces}>'
    return f"{head}<Document><name>Autumn run</name>\n{''.join(parts)}\n</Document></kml>".encode()


def layer(*placemarks):
    return f"<Folder><name>Untitled layer</name>{''.join(placemarks)}</Folder>"


def placemark(name, geometry):
    return f"<Placemark><name>{name}</name><styleUrl>#icon-1899</styleUrl>{geometry}</Placemark>"


def geometry(tag, coordinates):
    return f"<{tag}><coordinates>\n  {coordinates}\n</coordinates></{tag}>"


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


# The same road as DRIVE: two layers of directions, each with its line and its stops, and a layer of pins.
MY_MAP = kml(
    '<Style id="icon-1899"><IconStyle><Icon><href>images/icon-1.png</href></Icon></IconStyle></Style>',
    layer(
        placemark("Directions from Green to Mill", geometry("LineString", "-72,44,0\n -72,44.05,0")),
        placemark("Green", geometry("Point", "-72,44,0")),
        placemark("Mill", geometry("Point", "-72,44.05,0")),
    ),
    layer(
        placemark("Directions from Mill to Inn", geometry("LineString", "-72,44.05,0\n -72,44.2,0")),
        placemark("Mill", geometry("Point", "-72,44.05,0")),
    ),
    layer(placemark("<![CDATA[Fox & Hounds]]>", geometry("Point", "-72,44.15,0"))),
)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain_picture(size=(40, 30), colour="red"):
    return saved(Image.new("RGB", size, colour))


def upload(data):
    return SimpleUploadedFile("file", data)

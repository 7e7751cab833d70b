"""A flyer as a club would fill it in, and one with too much of everything."""

from rally.flyer.editing import write_flyer
from rally.flyer.sponsors import MAX_SPONSORS, save_sponsor, sponsors_of, upload_logo
from rally.models import Picture
from rally.route.editing import upload_picture
from rally.setup import change_settings
from tests.day import OLIVE
from tests.factories import PrizeFactory
from tests.rally.route.files import plain_picture

WORDS = {
    "description": "Fine views, five friendly stops and a barbecue at the end.\r\n\r\n"
    "All makes are welcome, and every dollar goes to the children’s ward.",
    "timetable": "8:30 Sign-in and coffee\r\n10:00 We set off\r\n3:00 PM Barbecue\r\n4:30 PM Prizes",
    "own_rules": "Rain or shine\r\nNo alcohol before the finish",
}


def fill(rally, colour="#f77f1b"):
    write_flyer(rally, by=OLIVE, colour=colour, **WORDS)
    upload_picture(rally, Picture.Kind.PHOTO, plain_picture((150, 100), "skyblue"), by=OLIVE)
    save_sponsor(rally, "Hill Tyres", link="https://tyres.example/", by=OLIVE)
    upload_logo(rally, "Hill Tyres", plain_picture((300, 100), "navy"), by=OLIVE)
    save_sponsor(rally, "Mabel’s Diner", by=OLIVE)


def overfill(rally):
    long = "Featherstonehaugh and Cholmondeley Memorial Weekend " * 4
    lines = "\n".join(f"{hour}:00 {long[:90]}" for hour in range(1, 21))
    write_flyer(rally, by=OLIVE, description=long * 19, timetable=lines, own_rules=lines, colour="#5b2a86")
    details = dict.fromkeys(("name", "club", "cause"), long[:100]) | {"place": long[:200]}
    prices = {"car_fee": 500, "member_first_hand": 200, "passenger_first_hand": 100}
    change_settings(rally, details | prices | {"finish_address": "The Old Mill Inn, Mill Lane"}, by=OLIVE)
    upload_picture(rally, Picture.Kind.PHOTO, plain_picture((150, 100), "skyblue"), by=OLIVE)
    upload_picture(rally, Picture.Kind.LOGO, plain_picture((200, 200)), by=OLIVE)
    for number in range(len(sponsors_of(rally)), MAX_SPONSORS):
        save_sponsor(rally, name := f"Main Street Shop{number}", by=OLIVE)
        if number % 2:
            upload_logo(rally, name, plain_picture((30 + 5 * number, 90), (6 * number, 90, 160)), by=OLIVE)
    for place in range(4, 10):
        PrizeFactory(rally=rally, place=place, goods=long[:60], sponsor=f"Donor{place}")

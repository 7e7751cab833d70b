"""What each letter says, from the rally as it stands when the letter goes."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from rally.accounts import password_reset_path
from rally.fees import account_of
from rally.mail.outbox import mailbox_of, reachable
from rally.models import Car, Letter, Player, Rally, Registration
from rally.statement import lines_of
from rally.web.ticket_links import short_code, signing_token, ticket_path
from rally.words import speaking, words

_MOST_CARS = 20  # in one letter
_LIKE_A_LINK = re.compile(r"[/@]|\w\.\w\w")


class Part(NamedTuple):
    text: str
    path: str = ""  # makes it a link
    as_code: bool = False  # the link is a QR code instead
    heading: bool = False


class Wording(NamedTuple):
    subject: str
    parts: list[Part]
    signed: str = "Card Rally"


def wording_of(letter: Letter) -> Wording | None:
    """None if it has nothing true left to say."""
    if rally := letter.rally:
        with speaking(rally.words):
            return _from_the_rally(letter, rally)
    if user := letter.user:
        still_wanted = user.email == letter.to and timezone.now() - letter.made_at < timedelta(days=3)
        return _password_link(user) if still_wanted else None
    return Wording("Card Rally can send email", [Part("This is the test that you asked for. It works.")])


def _from_the_rally(letter: Letter, rally: Rally) -> Wording | None:
    about, signed = (
        Part("About the rally", reverse("front_page", args=[rally.slug])),
        rally.club or rally.name,
    )
    cars = rally.cars.not_withdrawn().filter(people__email__iexact=letter.to).distinct()
    if news := letter.announcement:
        if not (cars.exists() or letter.mailbox in {mailbox_of(address) for address, _ in reachable(rally)}):
            return None
        gist = Truncator(news.text.splitlines()[0]).chars(70)
        parts = [Part(news.text), about, Part(f"You have this because you are entered in {rally.name}.")]
        return Wording(f"{rally.name}: {gist}", parts, signed)
    theirs = list((cars.filter(pk=letter.car_id) if letter.car_id else cars)[:_MOST_CARS])
    if not theirs or (letter.car_id and rally.published):
        return None
    start = [
        words.day(rally.date, "full"),
        words.clock(rally.start_time) if rally.start_time else "",
        rally.place,
    ]
    parts = [
        Part(", ".join(filter(None, start))),
        *(part for car in theirs for part in _entry(rally, car)),
        Part("Add it to your calendar", reverse("calendar", args=[rally.slug])),
        about,
        Part("Keep this email to yourself, since its links open your tickets."),
        Part("If you didn’t enter, someone has mistyped their address. You can ignore this."),
    ]
    subject = f"you are {words.car} {theirs[0].number}" if letter.car_id else "your tickets"
    return Wording(f"{rally.name}: {subject}", parts, signed)


def _entry(rally: Rally, car: Car) -> Iterator[Part]:
    yield Part(f"You are {words.car} {car.number}", heading=True)
    if not car.arrived:
        due = account_of(car).due
        to_pay = f", and pay {words.money(due, rally.currency)}" if due else ""
        yield Part(f"Show this code at the sign-in desk, or just say your number{to_pay}.")
        arrival = reverse("arrival", args=[rally.slug, car.number])
        yield Part(f"The desk’s code for {words.car} {car.number}", arrival, as_code=True)
        yield Part("\n".join(line.name for line in lines_of(car)))
    if car.yet_to_sign:
        signing = reverse("sign_by_phone", args=[rally.slug, signing_token(rally, car.number)])
        yield Part("Sign the waiver now, to save time at the desk", signing)
    if own := Registration.objects.filter(car=car).first():
        yield Part("See your entry, pay or cancel", reverse("registered", args=[rally.slug, own.token]))
    for player in car.players.filter(withdrawn=False):
        yield Part(
            f"Ticket {short_code(rally, player.code)}{_whose(player)}", ticket_path(rally, player.code)
        )


def _whose(player: Player) -> str:
    """Anyone can register, so a name that a mail app would turn into a link is left out."""
    return "" if _LIKE_A_LINK.search(player.name) else f", for {player.name}"


def _password_link(user: User) -> Wording:
    parts = [
        Part(f"Your username is {user.username}."),
        Part("Choose a new password", password_reset_path(user)),
        Part("The link works once, within three days. If you didn’t ask for it, your password is unchanged."),
    ]
    return Wording("A new password for Card Rally", parts)

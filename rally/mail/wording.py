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
from rally.flyer.colours import USUAL
from rally.mail.announcing import announcements_of
from rally.mail.outbox import mailbox_of, reachable
from rally.models import Car, Flyer, Letter, Player, Rally, Registration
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
    banner: str = "Card Rally"
    colour: str = USUAL


def wording_of(letter: Letter) -> Wording | None:
    """None if it has nothing true left to say."""
    if rally := letter.rally:
        with speaking(rally.words):
            wording = _from_the_rally(letter, rally)
        colour = Flyer.of(rally).colour or USUAL
        return wording and wording._replace(signed=rally.club or rally.name, banner=rally.name, colour=colour)
    if user := letter.user:
        still_wanted = user.email == letter.to and timezone.now() - letter.made_at < timedelta(days=3)
        return _password_link(user) if still_wanted else None
    return Wording("Card Rally can send email", [Part("This is the test that you asked for. It works.")])


def _from_the_rally(letter: Letter, rally: Rally) -> Wording | None:
    about = Part("About the rally", reverse("front_page", args=[rally.slug]))
    cars = rally.cars.not_withdrawn().filter(people__email__iexact=letter.to).distinct()
    if news := letter.announcement:
        if not (cars.exists() or letter.mailbox in {mailbox_of(address) for address, _ in reachable(rally)}):
            return None
        gist = Truncator(news.text.splitlines()[0]).chars(70)
        parts = [Part(news.text), about, Part(f"You have this because you are entered in {rally.name}.")]
        return Wording(f"{rally.name}: {gist}", parts)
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
        *(Part(f"From the organizer: {one.text}") for one in announcements_of(rally)),
        *(part for car in theirs for part in _entry(rally, car)),
        Part("Add it to your calendar", reverse("calendar", args=[rally.slug])),
        about,
        Part("Keep this email to yourself, since its links open your tickets."),
        Part("If you didn’t enter, someone has mistyped their address. You can ignore this."),
    ]
    subject = f"you are {words.car} {theirs[0].number}" if letter.car_id else "your tickets"
    return Wording(f"{rally.name}: {subject}", parts)


def _entry(rally: Rally, car: Car) -> Iterator[Part]:
    yield Part(f"You are {words.car} {car.number}", heading=True)
    if not (car.arrived or rally.published):
        yield from _before_the_desk(rally, car)
    if car.yet_to_sign and not rally.published:
        signing = reverse("sign_by_phone", args=[rally.slug, signing_token(rally, car.number)])
        yield Part("Sign the waiver now, to save time at the desk", signing)
    for player in car.players.filter(withdrawn=False):
        yield Part(
            f"Ticket {short_code(rally, player.code)}{_whose(player)}", ticket_path(rally, player.code)
        )


def _before_the_desk(rally: Rally, car: Car) -> Iterator[Part]:
    account = account_of(car)
    paid, due = (words.money(amount, rally.currency) for amount in (account.paid, account.due))
    so_far, to_pay = f"You have paid {paid}. " * bool(account.paid), f", and pay {due}" * bool(account.due)
    yield Part(f"{so_far}Show this code at the sign-in desk, or just say your number{to_pay}.")
    arrival = reverse("arrival", args=[rally.slug, car.number])
    yield Part(f"The desk’s code for {words.car} {car.number}", arrival, as_code=True)
    yield Part("\n".join(line.name for line in lines_of(car)))
    if own := Registration.objects.filter(car=car).first():
        yield Part("See your entry, pay or cancel", reverse("registered", args=[rally.slug, own.token]))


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

"""Letters are stored in the transaction of their cause. None is sent here, so a rollback takes them back."""

from collections.abc import Iterable
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from rally.actors import Actor
from rally.changes import Refused, changing, writing
from rally.mail.account import mail_account
from rally.models import Car, Letter, Person, Rally
from rally.models.mail import LetterQuerySet

NO_ACCOUNT = "Card Rally has no mail account any more, so it can’t send email."
# The most of each kind that public forms can send to one mailbox in a day, over all rallies.
A_DAY = {Letter.Kind.CONFIRMATION: 5, Letter.Kind.TICKETS: 3, Letter.Kind.PASSWORD: 3}


def mailbox_of(address: str) -> str:
    """`Ann+1@example.org` reaches `ann@example.org`, and Gmail ignores dots too."""
    name, _, domain = address.strip().lower().rpartition("@")
    name = name.strip('"').partition("+")[0]
    if domain in ("gmail.com", "googlemail.com"):
        name, domain = name.replace(".", ""), "gmail.com"
    return f"{name}@{domain}"[:254]


def letter_to(address: str, kind: Letter.Kind, **more: object) -> Letter:
    """Unsaved."""
    return Letter(to=address.strip(), mailbox=mailbox_of(address), kind=kind, **more)


def reachable(rally: Rally) -> list[tuple[str, int]]:
    """Each address of an entry that stands, with the id of its car."""
    people = Person.objects.filter(car__rally=rally, car__withdrawn=False).exclude(email="")
    return list(people.values_list("email", "car"))


def confirm_entry(car: Car, address: str) -> None:
    """Use it inside the change that enters the car."""
    _unless_flooding(letter_to(address, Letter.Kind.CONFIRMATION, rally=car.rally, car=car))


def resend_tickets(rally: Rally, address: str) -> None:
    """Whoever asks learns nothing, and only an address that is on an entry gets anything."""
    people = Person.objects.filter(car__rally=rally, car__withdrawn=False, email__iexact=address)
    if person := people.first():
        with changing(rally):
            _unless_flooding(letter_to(person.email, Letter.Kind.TICKETS, rally=rally))


def send_password_link(address: str) -> None:
    with writing():
        for user in User.objects.select_for_update().filter(email__iexact=address):
            _unless_flooding(letter_to(user.email, Letter.Kind.PASSWORD, user=user))


def send_test(address: str) -> None:
    with writing():
        tests = Letter.objects.filter(kind=Letter.Kind.TEST)
        if not tests.waiting().filter(to=address).exists():
            tests.delete()
            letter_to(address, Letter.Kind.TEST).save()


def _unless_flooding(letter: Letter) -> None:
    day_ago = timezone.now() - timedelta(days=1)
    earlier = Letter.objects.filter(mailbox=letter.mailbox, kind=letter.kind, made_at__gt=day_ago)
    on_its_way = earlier.waiting().filter(rally=letter.rally, car=letter.car, user=letter.user)
    if mail_account() and earlier.count() < A_DAY[Letter.Kind(letter.kind)] and not on_its_way.exists():
        letter.save()


def unconfirmed(rally: Rally) -> list[Letter]:
    """Unsaved: for imported cars that have had none. Not for those that registered, which may be a flood."""
    letters = rally.letters.filter(kind=Letter.Kind.CONFIRMATION)
    had_one = set(letters.values_list("mailbox", "car"))
    listed = set(rally.cars.expected().filter(registration=None).values_list("pk", flat=True))
    addresses = {(mailbox_of(address), car): address for address, car in reachable(rally) if car in listed}
    return [
        letter_to(address, Letter.Kind.CONFIRMATION, rally=rally, car_id=car)
        for (mailbox, car), address in addresses.items()
        if (mailbox, car) not in had_one
    ]


def confirm_all(rally: Rally, *, shown: str, by: Actor) -> int:
    """`shown` is how many the organizer was told of. Gives how many will go."""
    with changing(rally) as log:
        if not (letters := unconfirmed(rally)):
            return 0
        if shown != str(len(letters)):
            raise Refused("The entries have changed since you looked, so nothing is sent. Look again.")
        post_all(letters)
        log(by, "confirmations emailed", detail=str(len(letters)), backstage=True)
        return len(letters)


def post_all(letters: Iterable[Letter]) -> None:
    if not mail_account():
        raise Refused(NO_ACCOUNT)
    Letter.objects.bulk_create(letters, batch_size=500)


def try_again(letters: LetterQuerySet) -> int:
    with writing():
        return letters.in_trouble().update(
            state=Letter.State.WAITING, problem="", tries=0, unanswered=0, next_try=None
        )


def give_up(letters: LetterQuerySet) -> int:
    with writing():
        return letters.unsent().update(state=Letter.State.DROPPED, problem="")


def note_no_account() -> None:
    with writing():
        Letter.objects.waiting().update(problem=NO_ACCOUNT)

"""A mail server that is away, slow or fussy."""

import asyncio
import ssl
import threading
from datetime import timedelta

import pytest
import trustme
from django.db import connection
from django.utils import timezone

from rally.mail import sending, smtp
from rally.mail.account import store_account
from rally.mail.announcing import announce
from rally.mail.sending import send_due
from rally.models import Letter, Person
from rally.roster.importing import import_roster
from tests import day
from tests.day import OLIVE, url
from tests.events.club import press, text_of
from tests.rally.mail.riders import register
from tests.rally.roster.lists import read
from tests.together import together


def seen(organizer, rally, name="announcements"):
    return text_of(organizer.get(url(name, rally)))


def enter(rally, count):
    rows = "".join(f"Rider {n},r{n}@home.test\n" for n in range(count))
    import_roster(rally, read(f"Name,Email\n{rows}"), by=OLIVE)


def test_while_it_is_away_the_organizer_is_told_and_afterwards_all_goes(rally, organizer, mail):
    mail.close()
    register(rally)
    register(rally, "Bob Roy", "bob@home.test")
    rally.refresh_from_db()
    version = rally.version
    for _ in range(30):
        assert mail.collect() == []
    rally.refresh_from_db()
    assert rally.version == version + 1  # open pages hear of it, once
    assert "2 emails haven’t gone" in seen(organizer, rally, "home")
    assert "2 emails are waiting. There is no answer from 127.0.0.1" in seen(organizer, rally)
    assert len(mail.open().collect()) == 2
    assert "gone" not in seen(organizer, rally, "home")


def test_the_waits_grow_to_ten_minutes_and_a_button_cuts_them_short(rally, organizer, mail):
    mail.close()
    register(rally)
    waits = []
    for _ in range(8):
        mail.collect()
        waits.append((Letter.objects.get().next_try - timezone.now()).total_seconds())
    assert waits == pytest.approx([5, 10, 30, 60, 120, 300, 600, 600], abs=4)
    mail.open()
    send_due()
    assert mail.taken == []
    press(organizer, url("announcements", rally), "Try them all again")
    send_due()
    assert len(mail.taken) == 1


def test_one_bad_address_holds_up_no_other_and_can_be_corrected(rally, organizer, mail):
    mail.answers = {"ann@hone.test": "550 No such user", "bob@home.test": "451 Try later"}
    for name, address in {"Ann": "ann@hone.test", "Bob": "bob@home.test", "Cy": "cy@home.test"}.items():
        register(rally, name, address)
    assert [one["To"] for one in mail.collect()] == ["cy@home.test"]
    assert "for car 1. The mail server refused this address. It said: 550 No such user" in seen(
        organizer, rally
    )
    mail.answers = {}
    assert [one["To"] for one in mail.collect()] == ["bob@home.test"]
    address = url("readdress_letter", rally, Letter.objects.failed().get().pk)
    press(organizer, address, "Save and send", email="ann@home.test")
    assert (
        [one["To"] for one in mail.collect()] == [Person.objects.get(name="Ann").email] == ["ann@home.test"]
    )


@pytest.mark.parametrize(
    "listed", ["none", "a@home.test; b@home.test", "a@home.test\nBcc: b@home.test", "é@home.test"]
)
def test_what_a_list_had_in_place_of_an_address_is_shown_and_not_sent(rally, organizer, mail, listed):
    enter(rally, 2)
    Person.objects.filter(name="Rider 0").update(email=listed)
    announce(rally, "Rain", email=True, by=OLIVE)
    assert [one["To"] for one in mail.collect()] == ["r1@home.test"]
    assert "isn’t an email address" in seen(organizer, rally)


def test_a_server_that_hangs_up_half_way_loses_and_doubles_nothing(rally, mail):
    enter(rally, 5)
    announce(rally, "Rain", email=True, by=OLIVE)
    mail.answers = {"r2@home.test": "421 Too much at once"}
    mail.collect()
    mail.answers = {}
    mail.collect()
    assert sorted(one["To"] for one in mail.taken) == [f"r{n}@home.test" for n in range(5)]


def test_a_confirmation_overtakes_a_long_announcement(rally, mail):
    enter(rally, 25)
    announce(rally, "Rain", email=True, by=OLIVE)
    register(rally)
    assert [one["To"] for one in mail.collect()].index("ann@home.test") == 0


def test_a_letter_whose_sender_was_killed_goes_again_under_the_same_id(rally, mail, monkeypatch):
    def killed(*_):
        raise SystemExit

    register(rally)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(sending, "_note", killed)
        send_due()
    assert timedelta(0) < Letter.objects.waiting().get().next_try - timezone.now() <= timedelta(minutes=5)
    mail.collect()
    first, again = mail.taken
    assert first["Message-ID"] == again["Message-ID"]


def test_two_processes_send_each_letter_once(rally, mail, transactional_db):
    enter(rally, 12)
    announce(rally, "Rain", email=True, by=OLIVE)
    Letter.objects.update(next_try=timezone.now() - timedelta(minutes=1))
    together(lambda _: send_due(), 3)
    assert sorted(one["To"] for one in mail.taken) == sorted(f"r{n}@home.test" for n in range(12))


def test_nobody_waits_for_a_slow_mail_server(rally, mail, transactional_db):
    asked, may_answer, take = threading.Event(), threading.Event(), mail.handle_DATA

    async def slowly(*given):
        asked.set()
        await asyncio.to_thread(may_answer.wait, 20)
        return await take(*given)

    mail.handle_DATA = slowly
    register(rally)
    sender = threading.Thread(target=lambda: (send_due(), connection.close()))
    sender.start()
    assert asked.wait(20)
    assert (day.car(rally, Bob=1).number, mail.taken) == (2, [])
    may_answer.set()
    sender.join()
    assert len(mail.taken) == 1


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize("encryption", ["starttls", "ssl"])
@pytest.mark.parametrize(
    ("trusted", "password", "problem"),
    [
        (True, "right", ""),
        (True, "wrong", "refused the username or password"),
        (False, "right", "doesn’t trust"),
    ],
)
def test_the_password_goes_only_to_a_server_with_a_good_certificate(
    rally, mail, tmp_path, monkeypatch, encryption, trusted, password, problem
):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    if trusted:
        authority.cert_pem.write_to_path(tmp_path / "ca.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    secure = {"tls_context": context} if encryption == "starttls" else {"ssl_context": context}
    mail.open("right", auth_require_tls=encryption == "starttls", **secure)
    store_account(mail.account(encryption=encryption, username="club", password=password))
    register(rally)
    assert len(mail.collect()) == (0 if problem else 1)
    assert problem in Letter.objects.get().problem


@pytest.mark.parametrize(
    ("encryption", "problem"), [("starttls", "doesn’t offer"), ("ssl", "doesn’t use that")]
)
def test_nothing_goes_in_the_clear_when_encryption_was_chosen(rally, mail, encryption, problem):
    store_account(mail.account(encryption=encryption))
    register(rally)
    assert (mail.collect(), problem in Letter.objects.get().problem) == ([], True)


def test_a_letter_that_is_never_answered_holds_up_no_other_and_goes_three_times_at_most(
    rally, mail, monkeypatch
):
    async def late_for_the_first(*given):
        answer = await take(*given)
        await asyncio.sleep(3 if mail.taken[-1]["To"] == "r0@home.test" else 0)
        return answer

    take, mail.handle_DATA = mail.handle_DATA, late_for_the_first
    monkeypatch.setattr(smtp, "PATIENCE", 1.5)
    enter(rally, 3)
    announce(rally, "Rain", email=True, by=OLIVE)
    assert [len(mail.collect()) for _ in range(4)] == [3, 1, 1, 0]
    assert "may have gone" in Letter.objects.failed().get().problem


def test_a_server_that_takes_few_at_a_time_is_called_again_at_once(rally, mail):
    async def three_at_most(server, session, envelope, address, options):
        session.count, envelope.mail_from = getattr(session, "count", 0) + 1, address
        return "250 OK" if session.count <= 3 else "421 Too many in one connection"

    mail.handle_MAIL = three_at_most
    enter(rally, 12)
    announce(rally, "Rain", email=True, by=OLIVE)
    assert [len(mail.open().collect()) for _ in range(2)] == [9, 3]


def test_a_long_mailing_has_the_standings_computed_again_once(rally, mail, monkeypatch):
    monkeypatch.setattr(sending, "_AT_ONCE", 2)
    enter(rally, 6)
    announce(rally, "Rain", email=True, by=OLIVE)
    version = rally.version
    mail.collect()
    rally.refresh_from_db()
    assert (len(mail.taken), rally.version) == (6, version + 1)


def test_what_waits_when_the_account_is_removed_shows_on_the_home_page(rally, organizer, mail):
    register(rally)
    press(organizer, "/email/", "Remove the account")
    assert "1 email hasn’t gone" in seen(organizer, rally, "home")


@pytest.mark.filterwarnings("ignore:Requiring AUTH")
def test_a_server_that_wants_a_password_is_asked_once_for_all_the_letters(rally, mail):
    mail.open("right", auth_required=True, auth_require_tls=False)
    enter(rally, 3)
    announce(rally, "Rain", email=True, by=OLIVE)
    Letter.objects.update(next_try=None)
    send_due()
    assert Letter.objects.delayed().filter(problem__contains="won’t send from rally@club.test").count() == 3

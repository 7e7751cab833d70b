import stat

import pytest
from django.urls import reverse

from cardrally.host_choices import mail_account as from_the_environment
from rally.mail.account import MailAccount, mail_account
from rally.mail.sending import send_due
from scoring.errors import BadInput
from tests.events.club import press, text_of

PAGE = reverse("mail_settings")
TYPED = {"sender": "rally@club.test", "server": " localhost ", "encryption": "starttls", "password": "s3cret"}


@pytest.fixture
def owner(organizer, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return organizer


def test_an_address_a_server_and_a_password_are_enough(owner, tmp_path):
    assert "s3cret" not in owner.post(PAGE, TYPED, follow=True).text
    assert mail_account() == MailAccount(
        "rally@club.test", "localhost", 587, "starttls", "rally@club.test", "s3cret"
    )
    assert stat.S_IMODE((tmp_path / "mail-account.json").stat().st_mode) == 0o600


def test_the_password_is_kept_for_the_same_server_alone(owner):
    owner.post(PAGE, TYPED)
    press(owner, PAGE, "Save the account", encryption="ssl")
    assert (mail_account().port, mail_account().password) == (465, "s3cret")
    assert "type the password again" in owner.post(PAGE, TYPED | {"server": "127.0.0.1", "password": ""}).text
    assert mail_account().server == "localhost"


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"server": "smtp://localhost:587"}, "Write only the server’s name"),
        ({"sender": "rally"}, "That isn’t an email address"),
        ({"username": "club", "password": ""}, "Type the password"),
        ({"server": "smtp.club.test", "encryption": "none"}, "could read the password"),
    ],
)
def test_a_slip_is_named_and_nothing_is_stored(owner, slip, message):
    assert (message in owner.post(PAGE, TYPED | slip).text, bool(mail_account())) == (True, False)


def test_a_slip_elsewhere_does_not_lose_the_typed_password(owner):
    assert 'value="s3cret"' in owner.post(PAGE, TYPED | {"sender": "rally"}).text


def test_the_test_says_whether_it_worked_and_is_not_retried(organizer, mail):
    mail.close()
    assert "Sending the test" in press(organizer, PAGE, "Send a test", email="olive@home.test")
    send_due()
    assert "The test wasn’t sent. There is no answer from 127.0.0.1" in text_of(organizer.get(PAGE))
    assert mail.open().collect() == []
    press(organizer, PAGE, "Send a test")
    assert [one["To"] for one in mail.collect()] == ["rally@club.test"]
    assert "It works." in organizer.get(reverse("mail_test_result"), headers={"HX-Request": "true"}).text


def test_removing_it_forgets_the_password(owner, tmp_path):
    owner.post(PAGE, TYPED)
    press(owner, PAGE, "Remove the account")
    assert not mail_account() and "s3cret" not in (tmp_path / "mail-account.json").read_text()


def test_the_hosts_account_cannot_be_changed_on_the_page(owner, settings):
    settings.MAIL_ACCOUNT = from_the_environment("smtp+ssl://club%40mail.test:a%2Fb@localhost", "")
    assert "can’t be changed here" in owner.post(PAGE, TYPED).text
    assert mail_account() == MailAccount("club@mail.test", "localhost", 465, "ssl", "club@mail.test", "a/b")


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ("localhost:587", "CARDRALLY_EMAIL_URL"),
        ("smtps://me:s3cret@localhost", "CARDRALLY_EMAIL_URL"),
        ("smtp+tls://me:s3cret/x@localhost", "CARDRALLY_EMAIL_URL"),
        ("smtp+tls://me:s3cret@localhost", "CARDRALLY_EMAIL_FROM"),
    ],
)
def test_a_bad_setting_is_named_without_its_password(given, named):
    with pytest.raises(BadInput, match=named) as refusal:
        from_the_environment(given, "")
    assert "s3cret" not in str(refusal.value)

import pytest

from rally.amendments import set_withdrawn
from rally.mail.announcing import announce
from rally.mail.sending import send_due
from rally.models import Letter
from rally.roster.importing import import_roster
from tests import day
from tests.day import OLIVE, url
from tests.events.club import press, text_of
from tests.post_office import text_in
from tests.rally.roster.lists import read

RAIN = "Rain date: <Sunday> at 10.\r\nBring a chair."
LIST = "Name,Email\nAnn,ann@home.test\nAl,Ann+al@home.test\nBob,bob@home.test\nCy,\nDi,di@home.test\n"


@pytest.fixture
def entered(rally):
    import_roster(rally, read(LIST), by=OLIVE)
    set_withdrawn(rally.cars.get(number=5), True, by=OLIVE)
    return rally


def test_it_is_on_every_ticket_until_it_is_taken_down_with_no_mail_account(rally, player, organizer, client):
    press(organizer, url("announcements", rally), "Announce it", text=RAIN)
    assert "Rain date: &lt;Sunday&gt; at 10.<br>Bring a chair." in client.get(day.ticket(rally, "1A")).text
    assert "Rain date" not in client.get(url("front_page", rally)).text
    press(organizer, url("announcements", rally), "Take it down")
    assert "Rain date" not in client.get(day.ticket(rally, "1A")).text


def test_an_open_ticket_hears_of_it(rally, player, client):
    address = day.ticket(rally, "1A")
    shown = client.get(address).context
    poll = {"seen": shown["rally"].version, "news": shown["news"]}
    announce(rally, "Lunch is at one", by=OLIVE)
    assert "Lunch is at one" in client.get(address, poll, headers={"HX-Request": "true"}).text


def test_the_public_page_has_it_if_the_organizer_says_so(rally, organizer, client):
    press(organizer, url("announcements", rally), "Announce it", text=RAIN, public="on")
    assert "Rain date" in client.get(url("front_page", rally)).text


def test_each_mailbox_gets_one_email_of_its_own_after_a_minute(entered, organizer, mail):
    assert "Email it to 2 addresses" in organizer.get(url("announcements", entered)).text
    press(organizer, url("announcements", entered), "Announce it", text=RAIN)
    send_due()
    assert mail.taken == []
    letters = mail.collect()
    assert sorted(one["To"].lower()[:3] for one in letters) == ["ann", "bob"]
    assert letters[0]["Subject"] == "Sunday rally: Rain date: <Sunday> at 10."
    assert text_in(letters[0]).startswith("Rain date: <Sunday> at 10.\nBring a chair.")
    assert "Emailed to 2." in text_of(organizer.get(url("announcements", entered)))


def test_taking_it_down_stops_its_emails(entered, organizer, mail):
    press(organizer, url("announcements", entered), "Announce it", text="Cancelled")
    assert "2 emails won’t be sent" in press(organizer, url("announcements", entered), "Take it down")
    assert mail.collect() == []


def test_two_organizers_who_announce_the_same_send_it_once(entered, organizer, mail):
    for _ in range(2):
        page = organizer.post(url("announcements", entered), {"text": RAIN, "email": "on"})
    assert ("has been announced already" in page.text, Letter.objects.count()) == (True, 2)


def test_it_is_not_said_to_be_emailed_once_the_account_has_gone(entered, organizer):
    page = organizer.post(url("announcements", entered), {"text": RAIN, "email": "on"})
    assert "no mail account any more" in page.text and "Bring a chair" in page.text
    assert not entered.announcements.exists()

import re

from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from rally.accounts import first_run_path, is_owner
from tests import day
from tests.day import url
from tests.factories import PASSWORD, UserFactory


def new_account(username):
    return {
        "first_name": username.title(),
        "username": username,
        "password1": PASSWORD,
        "password2": PASSWORD,
    }


def test_the_first_link_makes_the_owner_once_and_the_first_page_offers_a_demo(db, client):
    link = first_run_path()
    assert client.get(reverse("first_run", args=["a-guess"])).status_code == 404
    assert "Try a demo rally" in client.post(link, new_account("olive"), follow=True).text
    client.post(link, new_account("otto"))
    assert [(user.username, is_owner(user)) for user in User.objects.all()] == [("olive", True)]
    assert "on the road" in client.post(reverse("try_demo"), follow=True).text


def test_an_invitation_makes_one_co_organizer(rally, organizer, client):
    page = organizer.post(url("invite", rally), {"job": "organizer"}, follow=True)
    link = re.search(r"/join/[\w-]+/", page.text)[0]
    assert client.post(link, new_account("cora"), follow=True).request["PATH_INFO"] == url("home", rally)
    assert Client().post(link, new_account("otto")).status_code == 404
    assert [member.user.username for member in rally.members.all()] == ["olive", "cora"]


def test_the_owner_resets_a_password_with_a_link_that_works_once(organizer, client):
    UserFactory(username="cora")
    link = re.search(r"/reset/[\w/-]+", organizer.post(reverse("accounts"), {"username": "cora"}).text)[0]
    client.post(client.get(link).url, {"new_password1": "another road", "new_password2": "another road"})
    assert User.objects.get(username="cora").check_password("another road")
    assert "has been used" in client.get(link, follow=True).text


def test_a_capital_from_a_phones_keyboard_still_logs_in(olive, client):
    assert client.post(reverse("login"), {"username": "Olive", "password": PASSWORD}).url == "/"


def test_a_revoked_desk_pass_reads_nothing_until_it_is_restored(rally, organizer, desk_helper):
    revoke = url("revoke_pass", rally, rally.passes.get().pk)
    organizer.post(revoke)
    assert desk_helper.get(url("cars", rally)).status_code == 403
    organizer.post(revoke, {"restore": 1})
    assert desk_helper.get(url("cars", rally)).status_code == 200


def test_what_a_helper_records_on_their_own_hand_is_marked(rally, player, organizer, monitor):
    day.car(rally, Bob=1)
    organizer.post(url("pass_plays_as", rally, monitor.held.pk), {"player": "1a"})
    monitor.send("1A", 1, "9")
    monitor.send("2A", 1, "9")
    assert [entry.about for entry in organizer.get(url("log", rally), {"own": ""}).context["page"]] == ["1A"]
    assert organizer.get(url("leaderboard", rally)).text.count("Recorded their own card") == 1


def test_the_log_is_read_by_player_or_by_person(rally, player, organizer, monitor):
    day.car(rally, Bob=1)
    monitor.send("1A", 1, "9")
    monitor.send("2A", 1, "K")

    def read(**query):
        return [
            (entry.action, entry.about) for entry in organizer.get(url("log", rally), query).context["page"]
        ]

    assert read(by="Mona") == [("card recorded", "2A"), ("card recorded", "1A")]
    assert read(q="bob") == [
        ("card recorded", "2A"),
        ("fee paid", "2"),
        ("driver signed", "2"),
        ("car signed in", "2"),
    ]

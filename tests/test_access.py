"""Every URL, as every role."""

import re
from copy import deepcopy

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from rally.models import Installation, Rally
from tests import day
from tests.every_url import ROLES, WHO_MAY, BusyRally, url_patterns
from tests.factories import RallyFactory, UserFactory
from tests.markup import said


@pytest.fixture(scope="module")
def built_once(django_db_setup, django_db_blocker):
    """In a transaction around the module's tests, each of which rolls back its own part."""
    with django_db_blocker.unblock(), transaction.atomic():
        owner = UserFactory(username="olive")
        Installation.objects.update_or_create(pk=1, defaults={"owner": owner})
        yield BusyRally(RallyFactory(organizer=owner), owner)
        transaction.set_rollback(True)


@pytest.fixture
def on_the_road(built_once, db):
    built_once.rally.refresh_from_db()
    return built_once


@pytest.fixture
def busy(on_the_road):
    busy = on_the_road
    busy.start_the_tie_break()
    busy.publish()
    return busy


def client_of(role, busy, other_organizer):
    if role.endswith("account") or role == "organizer":
        return day.signed_in(busy.members[role.split()[0]].user)
    client = Client()
    if opens := {"desk pass": busy.desk_pass.get_absolute_url(), "player": day.ticket(busy.rally, "1A")}.get(
        role
    ):
        client.get(opens)
    known = {"owner": day.signed_in(busy.owner), "other organizer": other_organizer}
    return {**known, "monitor": busy.monitor.client, "dealer": busy.dealer.client}.get(role, client)


def lets_in(client, method, address):
    """Whatever the request changed is undone. One that is turned away must change nothing."""
    cookies, versions = deepcopy(client.cookies), list(Rally.objects.values_list("version"))
    with transaction.atomic():
        answer = client.generic(method, address)
        sent_to_log_in = answer.get("Location", "").startswith(reverse("login"))
        turned_away = answer.status_code in (401, 403, 404) or sent_to_log_in
        assert not turned_away or versions == list(Rally.objects.values_list("version")), address
        transaction.set_rollback(True)
    client.cookies = cookies
    return None if answer.status_code == 405 else not turned_away


def test_every_url_has_a_known_audience():
    assert {pattern.name for pattern in url_patterns()} == set(WHO_MAY)


@pytest.mark.parametrize("role", ROLES)
def test_a_role_gets_into_its_own_pages_and_no_others(role, busy, other_organizer):
    client = client_of(role, busy, other_organizer)
    wrong = [
        (name, answers)
        for name, address in busy.addresses()
        # A backup reads through a connection of its own, which can't see into this test's transaction.
        if (name, role) != ("download_backup", "owner")
        if (answers := {lets_in(client, method, address) for method in ("GET", "POST")} - {None})
        != {role in WHO_MAY[name]}
    ]
    assert wrong == []


def test_a_wrong_secret_opens_nothing(busy, client):
    opened = {
        name
        for name, address in busy.addresses(wrong_secret=True)
        if lets_in(client, "GET", address) or lets_in(client, "POST", address)
    }
    # The sheet is an empty shell, and the others only say that the link is of no use.
    assert opened == {"check_sheet", "first_run", "first_restore", "reset_password"}


def test_another_rallys_rows_cannot_be_reached_through_ones_own(busy, other_organizer):
    theirs = Rally.objects.exclude(pk=busy.rally.pk).get()
    busy.rally.refresh_from_db()
    version = busy.rally.version
    for _, address in busy.addresses():
        if address.startswith(("/run/", "/desk/")):
            for send in (other_organizer.get, other_organizer.post):
                page = send(address.replace(busy.rally.slug, theirs.slug))
                assert not re.search(rb"Featherstone|Cy Park|Mona\b", page.getvalue()), address
    busy.rally.refresh_from_db()
    assert busy.rally.version == version


@pytest.mark.parametrize("role", ["desk pass", "desk account", "player", "public"])
def test_before_publication_nobody_but_organizers_sees_another_players_cards(role, on_the_road):
    busy, rally = on_the_road, on_the_road.rally
    client = client_of(role, busy, None)
    showing_bobs_eight = [
        name
        for name, address in busy.addresses()
        # Ann has an eight of her own, and the rules give one as an example.
        if name not in ("ticket", "scan_stop", "rules", "front_page", "desk_pass")
        and not name.startswith("casino_")
        and b'aria-label="eight"' in client.get(address).getvalue()
    ]
    assert showing_bobs_eight == []
    assert "Bob" not in said(client.get(day.ticket(rally, "1A")))

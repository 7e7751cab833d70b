"""The check sheet's page, and the way to it from an account."""

import re
from pathlib import Path
from urllib.parse import urljoin

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.test import Client

from rally.models import Role
from tests import day
from tests.factories import MemberFactory, UserFactory


def member(rally, role, checkpoint=None):
    user = UserFactory(username="mo")
    MemberFactory(rally=rally, user=user, role=role, checkpoint=checkpoint)
    return day.signed_in(user)


def test_the_page_is_the_same_for_any_token_and_needs_no_database():
    pages = [Client().get(f"/pass/{token}/") for token in ("one", "another")]
    assert [page.status_code for page in pages] == [200, 200]
    assert pages[0].content == pages[1].content


def test_the_page_is_cached_for_a_year_whatever_the_cookies(organizer):
    page = organizer.get("/pass/any/")
    assert page["Cache-Control"] == "private, max-age=31536000"
    assert "Cookie" not in page.get("Vary", "")
    assert not page.cookies
    assert organizer.get("/pass/any/?afresh")["Cache-Control"] == "no-store"


def test_the_page_and_the_worker_name_every_module_that_is_imported():
    page, worker = (Client().get(path).text for path in ("/pass/any/", "/pass/worker.js"))
    scripts = set(re.findall(r'rel="modulepreload" href="(.*?)"', page))
    assert len(scripts) > 20
    for script in scripts:
        assert f'"{script}"' in worker
        source = Path(finders.find(script.removeprefix(settings.STATIC_URL))).read_text()
        assert {urljoin(script, name) for name in re.findall(r'from "(\..*?)";', source)} <= scripts


def test_an_organizer_gets_a_pass_of_their_own_once(organizer, rally):
    first = organizer.get(day.url("open_sheet", rally, 2), {"car": "007", "next": "/run/x/?a=1"})
    again = organizer.get(day.url("open_sheet", rally, 2), {"car": "<b>"})
    held = rally.passes.get()
    assert (held.name, held.role, held.checkpoint) == ("Olive", Role.MONITOR, 2)
    assert first.url == f"/pass/{held.token}/#/car/7?back=%2Frun%2Fx%2F%3Fa%3D1"
    assert again.url.startswith(f"/pass/{held.token}/#/?back=%2F")


@pytest.mark.parametrize("elsewhere", ["//elsewhere.test/", "http://elsewhere.test/", "/\\elsewhere.test"])
def test_the_way_back_never_leads_to_another_site(organizer, rally, elsewhere):
    assert "elsewhere" not in organizer.get(day.url("open_sheet", rally, 0), {"next": elsewhere}).url


@pytest.mark.parametrize(
    ("role", "checkpoint", "statuses"),
    [
        (Role.MONITOR, 1, [403, 302, 403, 404]),
        (Role.DEALER, None, [302, 403, 403, 404]),
        (Role.DESK, None, [403, 403, 403, 404]),
    ],
)
def test_a_member_opens_only_the_sheet_of_their_own_duty(rally, role, checkpoint, statuses):
    client = member(rally, role, checkpoint)
    assert [client.get(day.url("open_sheet", rally, number)).status_code for number in range(4)] == statuses


def test_outsiders_get_no_pass(rally, other_organizer):
    assert other_organizer.get(day.url("open_sheet", rally, 1)).status_code == 404
    assert Client().get(day.url("open_sheet", rally, 1)).url.startswith("/login/")
    assert not rally.passes.exists()

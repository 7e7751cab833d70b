"""Trials, the archive, and deleting a rally."""

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse

from cardrally.demo import add_demo
from rally.models import Rally
from tests import day
from tests.day import url
from tests.every_url import BusyRally
from tests.factories import MemberFactory, RallyFactory
from tests.markup import form_on


def listed():
    return [rally.name for rally in Client().get("/").context["current"]]


def delete(client, rally, name="Sunday rally", page=None):
    address = url("delete_rally", rally)
    return client.post(address, {**form_on(page or client.get(address)), "name": name}, follow=True)


def test_a_demo_is_not_on_the_public_first_page(olive, rally):
    add_demo(olive, players=1, drawn=0)
    assert listed() == ["Sunday rally"]


def test_a_rally_that_is_made_as_a_trial_is_never_on_the_public_first_page(rally, organizer):
    organizer.post(reverse("new_rally"), {"name": "Dry run", "date": rally.date, "trial": "on"})
    assert (Rally.objects.count(), listed()) == (2, ["Sunday rally"])


@pytest.mark.parametrize("button", ["mark_trial", "archive_rally"])
def test_a_trial_or_an_archived_rally_leaves_the_first_page_until_that_is_undone(rally, organizer, button):
    entries = rally.log.count()
    for _ in range(2):
        organizer.post(url(button, rally))
    assert (listed(), rally.log.count()) == ([], entries + 1)
    organizer.post(url(button, rally), {"undo": 1})
    assert listed() == ["Sunday rally"]


def test_an_archived_rally_is_folded_away_and_still_takes_cards(rally, organizer, player, monitor):
    organizer.post(url("archive_rally", rally), follow=True)
    above, _, folded = organizer.get("/").text.partition("<summary>Archived")
    assert ("Sunday rally" in above, "Sunday rally" in folded) == (False, True)
    assert monitor.send("1A", 1, "K")["status"] == "counted"


def test_deleting_takes_the_rallys_name(rally, organizer):
    assert "Nothing has been deleted" in delete(organizer, rally, "Monday rally").text
    assert Rally.objects.exists()
    assert "Sunday rally is deleted" in delete(organizer, rally, " sunday  Rally").text
    assert not Rally.objects.exists()
    assert "has been deleted" in organizer.post(url("delete_rally", rally)).text


@pytest.mark.parametrize("has", ["money", "a card", "a phone that may carry cards"])
def test_a_real_rally_that_has_been_used_cannot_be_deleted(rally, organizer, monitor, has):
    page = organizer.get(url("delete_rally", rally))
    {"money": lambda: day.car(rally, Ann=1), "a card": lambda: day.draw(rally, "1A", "K ?")}.get(
        has, monitor.sheet
    )()
    assert "only if it was a trial" in delete(organizer, rally, page=page).text
    assert Rally.objects.exists()


def test_deleting_stops_if_more_has_come_than_the_page_showed(rally, organizer):
    organizer.post(url("mark_trial", rally))
    page = organizer.get(url("delete_rally", rally))
    day.car(rally, Ann=1)
    again = delete(organizer, rally, page=page)
    assert ("has changed" in again.text, Rally.objects.exists()) == (True, True)
    delete(organizer, rally, page=again)
    assert not Rally.objects.exists()


def test_the_form_sent_again_spares_a_new_rally_at_the_same_address(olive, rally, organizer):
    page = organizer.get(url("delete_rally", rally))
    delete(organizer, rally, page=page)
    again = RallyFactory(organizer=olive)
    delete(organizer, rally, page=page)
    assert (again.slug, Rally.objects.get()) == (rally.slug, again)


def test_a_trial_goes_whole_and_takes_nothing_else_with_it(olive):
    def rows():
        ours = [one for one in apps.get_models() if one._meta.app_label not in ("auth", "sessions", "axes")]
        return {model.__name__: model.objects.count() for model in ours}

    day.car(RallyFactory(organizer=olive, name="The real one"), Ann=1)
    before, organizer = rows(), day.signed_in(olive)
    busy = BusyRally(RallyFactory(organizer=olive), olive)
    busy.start_the_tie_break()
    busy.publish()
    organizer.post(url("mark_trial", busy.rally))
    page = organizer.get(url("delete_rally", busy.rally))
    assert "<dt>Cars</dt><dd>4</dd>" in page.text
    delete(organizer, busy.rally, page=page)
    assert rows() == before


def test_an_organizer_is_warned_before_deleting_their_only_rally(rally, organizer):
    cora = day.signed_in(MemberFactory(rally=rally).user)
    pages = [client.get(url("delete_rally", rally)).text for client in (cora, organizer)]
    assert ["Make the next one first" in page for page in pages] == [True, False]

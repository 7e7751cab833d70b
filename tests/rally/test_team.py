"""Joining and leaving a team, and what those who are turned away are told."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from rally.changes import Refused
from rally.models import Role
from rally.passes import issue_pass, set_revoked
from rally.setup import change_settings
from rally.team import cancel_invitation, invite, open_invitations, remove_member
from tests import day
from tests.day import OLIVE, url
from tests.factories import MemberFactory, PassFactory, UserFactory
from tests.markup import form_on


@pytest.fixture
def cora(rally):
    return MemberFactory(rally=rally, user=UserFactory(username="cora"))


def team(rally):
    return [member.user.username for member in rally.members.all()]


def remove_checkpoint_2(rally):
    change_settings(rally, {"cards_per_stop": [2]}, by=OLIVE)


def test_a_removed_organizer_cannot_rejoin_by_a_link_that_they_saw(rally, cora):
    link = invite(rally, Role.ORGANIZER, by=OLIVE).get_absolute_url()
    remove_member(cora, by=OLIVE)
    assert "was cancelled" in day.signed_in(cora.user).post(link).text
    assert team(rally) == ["olive"]


def test_removing_a_helper_leaves_the_invitations_open(rally):
    invitation = invite(rally, Role.DESK, by=OLIVE)
    remove_member(MemberFactory(rally=rally, role=Role.DESK), by=OLIVE)
    assert list(open_invitations()) == [invitation]


def test_removing_an_organizer_asks_first_and_happens_once(rally, organizer, cora):
    invite(rally, Role.DESK, by=OLIVE)
    remove = url("remove_member", rally, cora.pk)
    question = organizer.post(remove)
    assert team(rally) == ["olive", "cora"]
    assert "1 open invitation" in question.text
    assert "You will be its only organizer" in question.text
    for _ in range(2):
        organizer.post(remove, form_on(question))
    assert team(rally) == ["olive"]
    assert rally.log.filter(action="removed from the team").count() == 1


def test_the_last_organizer_cannot_be_removed(rally):
    with pytest.raises(Refused, match="needs an organizer"):
        remove_member(rally.members.get(), by=OLIVE)


def test_an_invitation_has_no_job_until_one_is_chosen_and_is_made_once(rally, organizer):
    page = organizer.get(url("invite", rally))
    assert '<option value="" selected>' in page.text
    for _ in range(2):
        organizer.post(url("invite", rally), {**form_on(page), "job": "desk"})
    assert [one.duty for one in open_invitations()] == ["Desk helper"]


def test_a_pass_that_is_asked_for_twice_is_made_once(rally, organizer):
    answers = [organizer.post(url("new_pass", rally), {"name": "Mona", "job": "1"}) for _ in range(2)]
    assert [answer.url for answer in answers] == [url("show_pass", rally, rally.passes.get().pk)] * 2


def test_a_dead_invitation_says_why_and_a_guess_learns_nothing(rally, client):
    used, cancelled, old = (invite(rally, Role.DESK, by=OLIVE) for _ in range(3))
    day.signed_in(UserFactory(username="cora")).post(used.get_absolute_url())
    cancel_invitation(cancelled, by=OLIVE)
    rally.invitations.filter(pk=old.pk).update(made_at=timezone.now() - timedelta(days=15))
    for invitation, why in [(used, "has been used"), (cancelled, "was cancelled"), (old, "two weeks old")]:
        page = client.get(invitation.get_absolute_url())
        assert (page.status_code, why in page.text, "Cora" in page.text) == (404, True, False)
    guess = client.get("/join/a-guess/")
    assert ("Ask the organizer for a new" in guess.text, rally.name in guess.text) == (True, False)


def test_ones_own_used_invitation_leads_to_ones_post_until_one_is_removed(rally):
    link, dan = invite(rally, Role.DESK, by=OLIVE).get_absolute_url(), day.signed_in(UserFactory())
    assert [dan.post(link).url, dan.post(link).url] == [url("enter", rally)] * 2
    remove_member(rally.members.get(role=Role.DESK), by=OLIVE)
    assert "has been used" in dan.post(link).text
    assert team(rally) == ["olive"]


def test_cancelling_an_invitation_too_late_says_that_it_was_used(rally, organizer):
    invitation = invite(rally, Role.ORGANIZER, by=OLIVE)
    day.signed_in(UserFactory(username="cora")).post(invitation.get_absolute_url())
    page = organizer.post(url("cancel_invitation", rally, invitation.pk), follow=True)
    assert "already been used" in page.text


def test_a_removed_helper_is_told_so_on_every_page(rally):
    member = MemberFactory(rally=rally, role=Role.MONITOR, checkpoint=1)
    helper = day.signed_in(member.user)
    remove_member(member, by=OLIVE)
    for address in url("cars", rally), url("home", rally), url("open_sheet", rally, 1):
        assert "You aren’t on this rally’s team" in helper.get(address).text
    assert "Nothing was saved" in helper.post(url("sign_in", rally)).text
    assert helper.get(url("home", rally), headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_a_revoked_desk_pass_says_so_and_a_stranger_is_only_asked_to_log_in(rally, desk_helper, client):
    set_revoked(issued := rally.passes.get(), True, by=OLIVE)
    for page in desk_helper.get(url("cars", rally)), Client().get(issued.get_absolute_url()):
        assert "This pass has been revoked" in page.text
    assert client.get(url("cars", rally)).url.startswith("/login/")


def test_a_removed_checkpoints_pass_stays_revoked_and_its_cards_are_kept(rally, player, organizer):
    phone = day.Phone(PassFactory(rally=rally, checkpoint=2))
    set_revoked(phone.held, True, by=OLIVE)
    remove_checkpoint_2(rally)
    restore = url("revoke_pass", rally, phone.held.pk)
    assert "no checkpoint 2" in organizer.post(restore, {"restore": 1}, follow=True).text
    assert phone.sheet()["error"] == "revoked_pass"
    assert phone.send("1A", 1, "K")["status"] == "held"
    assert 'aria-label="king"' in organizer.get(url("review", rally)).text

    change_settings(rally, {"cards_per_stop": [1, 1]}, by=OLIVE)
    organizer.post(restore, {"restore": 1})
    sheet = phone.sheet()
    assert (sheet["title"], [draw["card"] for draw in sheet["draws"]]) == ("Checkpoint 2", ["K"])


def test_a_checkpoint_stays_while_an_account_or_an_invitation_is_for_it(rally):
    member = MemberFactory(rally=rally, user=UserFactory(username="max"), role=Role.MONITOR, checkpoint=2)
    invitation = invite(rally, Role.MONITOR, 2, by=OLIVE)
    with pytest.raises(Refused, match="Max is the monitor at checkpoint 2"):
        remove_checkpoint_2(rally)
    remove_member(member, by=OLIVE)
    with pytest.raises(Refused, match="invitation for checkpoint 2"):
        remove_checkpoint_2(rally)
    cancel_invitation(invitation, by=OLIVE)
    remove_checkpoint_2(rally)
    assert rally.checkpoints.count() == 1


def test_nobody_is_given_a_checkpoint_that_is_gone(rally):
    remove_checkpoint_2(rally)
    with pytest.raises(Refused, match="no checkpoint 2"):
        issue_pass(rally, "Mona", Role.MONITOR, 2, by=OLIVE)
    with pytest.raises(Refused, match="no checkpoint 2"):
        invite(rally, Role.MONITOR, 2, by=OLIVE)


def test_an_account_that_was_left_with_such_a_checkpoint_is_told_so(rally):
    member = MemberFactory(rally=rally, role=Role.MONITOR, checkpoint=1)
    rally.members.filter(pk=member.pk).update(checkpoint=3)
    assert "no checkpoint 3" in day.signed_in(member.user).get(url("enter", rally), follow=True).text

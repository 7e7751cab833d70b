import threading
from contextlib import contextmanager, suppress
from datetime import date

import pytest
from django.db import IntegrityError

from checkpoints import recording
from checkpoints.dealing import deal_at_stop
from checkpoints.working_copy import WorkingCopy
from rally import setup
from rally.changes import Log
from rally.models import Checkpoint, Stage
from rally.stages import move_to
from tests import day
from tests.checkpoints.cards import card, phone, send
from tests.factories import UserFactory
from tests.together import together

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("player")]


@pytest.fixture(autouse=True)
def slow_writers(monkeypatch):
    """Having looked at the slots, a writer waits for the other to have looked too, if the lock lets it."""
    both_looked, save = threading.Barrier(2), WorkingCopy.save

    def wait_then_save(copy):
        with suppress(threading.BrokenBarrierError):
            both_looked.wait(wait_then_save.patience)
        save(copy)

    wait_then_save.patience = 0.3
    monkeypatch.setattr(WorkingCopy, "save", wait_then_save)


def race(rally, draws):
    senders = [phone(rally, name=f"Monitor {number}") for number in range(len(draws))]
    return sorted(answer for (answer,) in together(lambda n: send(senders[n], draws[n]), len(draws)))


def test_concurrent_requests_for_one_slot_leave_one_counting_draw(rally):
    assert race(rally, [card("1A", 1, rank) for rank in "A23456"]) == ["counted"] + ["held slot_taken"] * 5
    assert (rally.slots.count(), rally.draws.count()) == (1, 6)


def test_without_the_lock_the_same_requests_collide(rally, monkeypatch):
    @contextmanager
    def unlocked(rally):
        yield Log(rally)

    monkeypatch.setattr(recording, "changing", unlocked)
    WorkingCopy.save.patience = 30
    with pytest.raises(IntegrityError):
        race(rally, [card("1A", 1, rank) for rank in "A2"])
    assert rally.draws.filter(state="counted").count() == 2


def test_a_draw_sent_four_times_at_once_is_stored_once(rally):
    assert race(rally, [card("1A", 1, "K")] * 4) == ["counted"] * 4
    assert rally.draws.count() == 1


def test_scanning_a_poster_twice_at_once_deals_once(rally, player):
    rally.checkpoints.update(unmanned=True)
    move_to(rally, Stage.ROAD, by=day.OLIVE)
    together(lambda _: deal_at_stop(Checkpoint.objects.get(number=1), player), 2)
    assert rally.draws.count() == 2  # one for each of Ann's hands


def test_new_rallies_of_one_name_get_addresses_of_their_own(monkeypatch):
    both_chose, choose = threading.Barrier(2), setup._free_slug

    def choose_then_wait(name):
        slug = choose(name)
        with suppress(threading.BrokenBarrierError):
            both_chose.wait(0.3)
        return slug

    monkeypatch.setattr(setup, "_free_slug", choose_then_wait)
    users, details = [UserFactory(), UserFactory()], {"name": "Spring", "date": date(2027, 4, 1)}
    slugs = together(lambda number: setup.create_rally(users[number], details).slug, 2)
    assert sorted(slugs) == ["spring", "spring-2"]

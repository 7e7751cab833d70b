"""Two requests that the server has in hand at the same time."""

from django.urls import reverse

from rally.models import Rally
from tests import day
from tests.forms.sending import buttons_on
from tests.together import together


def test_a_double_click_makes_one_demo(transactional_db, olive):
    clients = [day.signed_in(olive) for _ in range(2)]
    demo = next(one for one in buttons_on(clients[0].get(reverse("rallies"))) if one.route == "try_demo")
    answers = together(lambda number: demo.press(clients[number]).url, 2)
    assert answers == [day.url("home", Rally.objects.get())] * 2


def test_edits_that_arrive_together_are_all_kept(transactional_db, rally, olive):
    edits = {"club": "Hill Club", "place": "The green", "finish_address": "The inn", "organizer_phone": "555"}
    names, clients = list(edits), [day.signed_in(olive) for _ in edits]
    save = next(
        one for one in buttons_on(clients[0].get(day.url("details", rally))) if one.route == "details"
    )
    together(lambda number: save.press(clients[number], **{names[number]: edits[names[number]]}), len(edits))
    assert Rally.objects.values(*edits).get() == edits

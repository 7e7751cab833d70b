"""Pressing the finish's buttons as a browser would, with what the page held when it was shown."""

from tests.day import url
from tests.markup import form_on

REASON = "We have waited long enough"


def go_ahead(organizer, rally, reason=REASON):
    shown = form_on(organizer.get(url("ready", rally)), url("go_ahead", rally))
    return organizer.post(url("go_ahead", rally), shown | {"usual": reason}, follow=True)


def looked_at_result(organizer, rally):
    return form_on(organizer.get(url("result", rally)), url("publish", rally))


def publish(organizer, rally):
    page = organizer.post(url("publish", rally), looked_at_result(organizer, rally), follow=True)
    rally.refresh_from_db()
    return page


def confirm(organizer, question):
    return organizer.post(question.wsgi_request.get_full_path(), form_on(question), follow=True)

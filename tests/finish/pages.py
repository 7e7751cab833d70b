"""Pressing the finish's buttons as a browser would, with what the page held when it was shown."""

from finish.confirm_changes import CONFIRMED
from tests.day import url

REASON = "We have waited long enough"


def go_ahead(organizer, rally, reason=REASON):
    seen = organizer.get(url("ready", rally)).context["open"].fingerprint
    return organizer.post(url("go_ahead", rally), {"seen": seen, "usual": reason}, follow=True)


def looked_at_result(organizer, rally):
    shown = organizer.get(url("result", rally)).context
    seen = {"seen": shown["open"].fingerprint, "standings_seen": shown["standings"].fingerprint}
    return {**seen, "usual": REASON, "next": url("result", rally)}


def publish(organizer, rally):
    page = organizer.post(url("publish", rally), looked_at_result(organizer, rally), follow=True)
    rally.refresh_from_db()
    return page


def confirm(organizer, second_look):
    fields = [*second_look.context["fields"], (CONFIRMED, second_look.context["confirmation"][1])]
    return organizer.post(second_look.wsgi_request.get_full_path(), dict(fields), follow=True)

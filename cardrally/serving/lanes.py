"""Staff come first. The public has threads of its own and a short queue, and past that is told to come back.

Reading and writing are apart too, so that writers who wait for a rally's lock hold up no page. So is
paperwork, which takes many seconds in a large rally, so that people ask for it again while they wait.
"""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cardrally.serving.crowd import CLOSE, Appointments, Queue, Turns, turn_away
from cardrally.serving.limits import PAPERWORK_PLACES, POLLS_WAITING, PUBLIC_PLACES, THREADS, Alarm
from cardrally.serving.request_buffer import buffer_requests

_PUBLIC = re.compile(r"/(r|casino/table|casino/seat)/")
_PAPERWORK = re.compile(r"/run/(?P<rally>[^/]+)/(records/download|print)/.|/backup/")
_too_many = Alarm(
    "More of the public are asking than the server can answer, so some are told to come back shortly. "
    "Monitors, the desks and organizers are served as usual."
)
_too_much_paperwork = Alarm(
    f"{PAPERWORK_PLACES} downloads and printouts are waiting, so further ones are told to come back shortly."
)


class Lanes:
    def __init__(self, app: WSGIApplication) -> None:
        self._staff_reading = buffer_requests(app, threads=THREADS.staff_reading)
        self._staff_writing = buffer_requests(app, threads=THREADS.staff_writing)
        self._public_reading = buffer_requests(app, threads=THREADS.public_reading), Queue()
        self._public_writing = buffer_requests(app, threads=THREADS.public_writing), Queue()
        self._paper = buffer_requests(app, threads=THREADS.paperwork), Queue()
        self._appointments, self._turns = Appointments(), Turns()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path, sent = environ["PATH_INFO"], environ["REQUEST_METHOD"] == "POST"
        if _PUBLIC.match(path):
            return self._public(environ, start_response, sent)
        if not sent and (paperwork := _PAPERWORK.match(path)):  # a body that stalls would keep the turn
            return self._paperwork(environ, start_response, paperwork["rally"] or "")
        writes = sent or path.startswith("/api/")  # asking for the sheet is a phone's heartbeat
        return (self._staff_writing if writes else self._staff_reading)(environ, start_response)

    def _public(self, environ: WSGIEnvironment, start_response: StartResponse, sent: bool) -> Iterable[bytes]:
        lane, queue = self._public_writing if sent else self._public_reading
        is_poll = not sent and "HTTP_HX_REQUEST" in environ
        # A casino table has few seats, and its cards turn by the second.
        wait = self._appointments.next() if is_poll and environ["PATH_INFO"].startswith("/r/") else 0
        # A poll gives way to someone who is opening a page.
        with queue.place(among=POLLS_WAITING if is_poll else PUBLIC_PLACES) as admitted:
            if not admitted:
                _too_many.log()
                return turn_away(environ, start_response, self._appointments.after_a_refusal())
            more = [CLOSE, ("Retry-After", str(wait))] if wait else [CLOSE]
            return lane(environ, lambda status, headers, *_: start_response(status, [*headers, *more]))

    def _paperwork(
        self, environ: WSGIEnvironment, start_response: StartResponse, rally: str
    ) -> Iterable[bytes]:
        """A rally has one of the threads at most, which leaves another for the rest."""
        lane, queue = self._paper
        with queue.place(among=PAPERWORK_PLACES) as admitted:
            if not admitted:
                _too_much_paperwork.log()
                return turn_away(environ, start_response)
            with self._turns.of(rally):
                return lane(environ, start_response)

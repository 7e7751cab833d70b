"""Hands a request to Django's few threads only once all of it has arrived.

A phone that leaves the hotspot in mid-request never says so, and granian has no time limit for a body.
Such a request waits here in one of granian's many threads, which hold no database connection.
"""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from tempfile import SpooledTemporaryFile
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.http import HttpResponse

from cardrally.request_sizes import largest_request


def buffer_requests(app: WSGIApplication, *, threads: int) -> WSGIApplication:
    pool = ThreadPoolExecutor(threads)

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response = app(environ, start_response)
        if not isinstance(response, HttpResponse):
            return response  # a file, which is sent piece by piece
        response.close()  # gives this thread's connection back
        return [response.content]

    def admit(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        promised = int(environ.get("CONTENT_LENGTH") or 0)
        if environ["REQUEST_METHOD"] != "POST" or promised > (largest := largest_request(environ)):
            return pool.submit(answer, environ | {"wsgi.input": BytesIO()}, start_response).result()
        with SpooledTemporaryFile(max_size=256 * 1024) as body:
            while body.tell() <= largest and (piece := environ["wsgi.input"].read(64 * 1024)):
                body.write(piece)
            size = body.tell()
            if size < promised:  # Django would take half a form for a whole one
                start_response("400 Bad Request", [])
                return []
            body.seek(0)
            whole = environ | {"wsgi.input": body, "CONTENT_LENGTH": str(size)}
            return pool.submit(answer, whole, start_response).result()

    return admit

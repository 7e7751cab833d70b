"""A visitor to the real server, who keeps cookies and sends forms."""

import re
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class _StayPut(HTTPRedirectHandler):
    def redirect_request(self, *arguments):
        return None


class Visitor:
    def __init__(self, url, headers=(), *handlers):
        self.url, self.headers, self.cookies = url, dict(headers), SimpleCookie()
        self._opener = build_opener(ProxyHandler({}), _StayPut, *handlers)

    def get(self, path, headers=(), body=None):
        cookies = "; ".join(f"{name}={one.coded_value}" for name, one in self.cookies.items())
        request = Request(self.url + path, body, {"Cookie": cookies, **self.headers, **dict(headers)})
        try:
            response = self._opener.open(request, timeout=60)
        except HTTPError as error:
            response = error
        with response:
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return Answer(response.status, response.headers, response.read())

    def upload(self, path, **files):
        fields = {name: SimpleUploadedFile("chosen", content) for name, content in files.items()}
        body = encode_multipart(BOUNDARY, {"csrfmiddlewaretoken": self._token_on(path), **fields})
        return self.get(path, {"Origin": self.url, "Content-Type": MULTIPART_CONTENT}, body)

    def _token_on(self, path):
        return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(path).text)[1]

    def submit(self, path, headers=(), on=None, **fields):
        """`on` is the page that has the form, if that is another."""
        body = urlencode({"csrfmiddlewaretoken": self._token_on(on or path), **fields}).encode()
        return self.get(path, {"Origin": self.url, **self.headers, **dict(headers)}, body)

    def log_in(self, demo):
        assert self.submit("/login/", **demo["organizer"]).status == 302
        return self

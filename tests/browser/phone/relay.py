"""The signal between a phone and the real server, on loopback, with everything that can go wrong with it.

Playwright's own interception turns the browser's cache off, and the check sheet depends on that cache.
"""

import http.client
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PORTAL = (200, b"<!DOCTYPE html><title>Wi-Fi</title><h1>Accept our terms</h1>")
BAD_GATEWAY = (502, b"<h1>Bad gateway</h1>")


class Relay(ThreadingHTTPServer):
    """`signal` is "good", "none", "one way" (answers are lost), or a status and a page to answer with."""

    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream, self.signal = server, "good"
        self.batches = []  # the draws of each request that reached the server
        self.fetched = []  # the path and size of each answer
        # Chromium takes localhost for HTTPS. A .test name is plain http, as on a laptop's hotspot.
        self.secure = f"http://localhost:{self.server_port}"
        self.plain = f"http://laptop.test:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A browser that is closed hangs up mid-answer."""


class _Handler(BaseHTTPRequestHandler):
    def relay(self):
        signal = self.server.signal
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if isinstance(signal, tuple):
            self.answer(signal[0], [("Content-Type", "text/html")], signal[1])
        elif signal != "none":
            answer = self.ask_the_server(body)
            if signal == "good":
                self.answer(*answer)

    do_GET = do_POST = do_OPTIONS = relay

    def ask_the_server(self, body):
        # Under its own name: only `--lan` lets other names in, and that listens beyond loopback.
        headers = {name: value for name, value in self.headers.items() if name != "Host"}
        path = re.sub("^http://[^/]*", "", self.path)  # WebKit comes here as to a proxy
        connection = http.client.HTTPConnection("127.0.0.1", self.server.upstream.port, timeout=60)
        try:
            connection.request(self.command, path, body or None, headers)
            response = connection.getresponse()
            content = response.read()
        finally:
            connection.close()
        if body and self.path.endswith("/draws"):
            self.server.batches.append(json.loads(body)["draws"])
        self.server.fetched.append((self.path, len(content)))
        return response.status, response.getheaders(), content

    def answer(self, status, headers, content):
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in ("transfer-encoding", "connection"):
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

"""A client of the console, and Chromium. Both reach only the loopback port that a test has started one on."""

import base64
import http.client
import json
import shutil
import socket
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from tests.rig.waiting import eventually

PHONE = {"viewport": {"width": 375, "height": 740}, "is_mobile": True, "has_touch": True}
DESK = {"viewport": {"width": 1280, "height": 800}}


class Console:
    def __init__(self, tls=None):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        self._tls = tls

    def request(self, method, path, body=None, password=None, **headers):
        """A body that is not bytes is sent as JSON. An underscore in a header's name stands for a hyphen."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if body is not None and not isinstance(body, bytes):
            body, headers = json.dumps(body), {"Content-Type": "application/json"} | headers
        if password:
            headers["Authorization"] = f"Basic {base64.b64encode(f'staff:{password}'.encode()).decode()}"
        kind, how = (
            (http.client.HTTPSConnection, {"context": self._tls}) if self._tls else (http.client.HTTPConnection, {})
        )
        with closing(kind("127.0.0.1", self.port, timeout=120, **how)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            data = response.read()
        parsed = json.loads(data) if response.headers.get_content_type() == "application/json" else None
        return SimpleNamespace(status=response.status, headers=response.headers, data=data, json=parsed)

    def get(self, path, **how):
        return self.request("GET", path, **how)

    def post(self, name, body, **how):
        return self.request("POST", f"/api/{name}", body, **how)

    def wait(self):
        def is_listening():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", self.port)) == 0

        eventually(is_listening, "the console", 120)


@contextmanager
def chromium():
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    path = shutil.which("chromium")
    assert path, "Install chromium."
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=path, args=quiet)) as browser,
    ):
        yield browser


@contextmanager
def serving_a_blank_page():
    """Another site, on another loopback port."""

    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()

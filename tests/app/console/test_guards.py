"""What the console refuses."""

import io
import os
import socket
import ssl
import subprocess
import zipfile
from contextlib import ExitStack

import pytest

from app.errors import UserError
from app.osc.endpoint import Endpoint
from app.staff.console_options import ConsoleOptions
from app.staff.passwords import Throttle, hash_path, store_hash, stored_hash
from app.staff.state import StaffStore, staff_folder
from tests.rig.program import pegpond, refusal
from tests.rig.waiting import eventually

PASSWORD = "ripples in the café"


@pytest.mark.parametrize("address", ["0.0.0.0:8080", "[::]:8080", "kiosk.invalid:8080"])
def test_an_address_that_is_not_loopback_needs_a_password(address):
    with pytest.raises(UserError, match="pegpond password"):
        ConsoleOptions.checked(address, None, None)
    store_hash("password", PASSWORD)
    assert str(ConsoleOptions.checked(address, None, None).endpoint) == address


def test_a_bare_port_is_on_loopback_and_without_one_there_is_no_console():
    assert ConsoleOptions.checked("8080", None, None).endpoint == Endpoint("127.0.0.1", 8080)
    assert ConsoleOptions.checked(None, None, None) is None


def test_waits_begin_at_the_third_wrong_try_and_double_for_that_client_alone():
    throttle, waits = Throttle(), []
    for _ in range(12):
        throttle.note(False, "one")
        waits.append(throttle.seconds_left("one"))
    assert waits == pytest.approx([0, 0, 1, 2, 4, 8, 16, 32, 60, 60, 60, 60], abs=0.9)
    assert throttle.seconds_left("other") == 0
    throttle.note(True, "one")
    assert throttle.seconds_left("one") == 0


@pytest.mark.parametrize("text", ["", "{", '{"volume": 7}', '{"open_until": "2027-01-01T10:00Z"}'])
def test_a_damaged_file_of_what_staff_set_is_forgotten(text, caplog):
    staff_folder().mkdir(parents=True)
    (staff_folder() / "staff.json").write_text(text)
    assert StaffStore(is_kept=True).state.volume == 1
    assert "cannot be read" in caplog.text


@pytest.mark.sweep
def test_the_password_and_the_pin_are_stored_as_private_hashes(home):
    assert "8 to 200" in refusal("password", input="short\n")
    assert "digits" in refusal("password", "--pin", input="12a4\n")
    assert "pegpond password" in refusal("autostart", "--console", "0.0.0.0:8080")
    pegpond("password", input=f"{PASSWORD}\r\n")
    assert "ripples" not in hash_path("password").read_text()
    assert os.name == "nt" or hash_path("password").stat().st_mode & 0o077 == 0
    assert stored_hash("password").matches(PASSWORD.replace("é", "e\u0301"))
    assert not stored_hash("password").matches(PASSWORD[:-1])
    pegpond("password", "--remove")
    assert stored_hash("password") is None


@pytest.mark.sweep
def test_other_sites_and_bad_requests_are_refused(serve):
    console = serve()
    assert console.get("/api/status").json == {"state": "starting", "volume": 1}
    assert console.get("/api/status", Host=f"localhost:{console.port}").status == 200
    for headers in (
        {"Host": f"other.invalid:{console.port}"},
        {"Host": "127.0.0.1.other.invalid"},
        {"Origin": "http://other.invalid"},
        {"Origin": f"http://127.0.0.1:{console.port + 1}"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "same-site"},
    ):
        assert console.get("/api/status", **headers).status == 403, headers
        assert console.post("volume", {"value": 0}, **headers).status == 403, headers
    assert console.post("volume", b'{"value": 0}', Content_Type="text/plain").status == 415
    for body in (b"", b"[" * 9999, b'{"value": NaN}', b'{"\\ud800": 1}', b'{"value": 2}', b'{"value": "1"}', b"[]"):
        assert console.post("volume", body, Content_Type="application/json").status == 400, body
    assert console.post("volume", b"", Content_Type="application/json", Content_Length=str(1 << 30)).status == 413
    assert console.post("stay-open", {"until": "25:00"}).status == 400
    assert console.get("/api/visitors?days=9999").status == 400
    assert console.get("/pages/../guard.py").status == console.get("/pages/%2e%2e/guard.py").status == 404
    assert console.get("/picture.jpg").status == console.post("skip", {}).status == 503
    assert console.get("/api/status").json["volume"] == 1
    assert "default-src 'self'" in console.get("/").headers["Content-Security-Policy"]

    with ExitStack() as slow:
        clients = [slow.enter_context(socket.create_connection(("127.0.0.1", console.port), 60)) for _ in range(220)]
        assert console.post("volume", {"value": 0.3}, Origin=console.url).json["volume"] == 0.3
        assert clients[0].recv(1) == b""
    eventually(lambda: StaffStore(is_kept=True).state.volume == 0.3)


@pytest.mark.sweep
def test_a_password_guards_everything_and_a_certificate_encrypts_it(serve, tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-nodes", "-out", certificate, "-keyout", key]
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", *names, *files], check=True, capture_output=True)
    with pytest.raises(UserError, match="--key"):
        ConsoleOptions.checked("8080", certificate, None)
    store_hash("password", PASSWORD)
    console = serve(tls=ssl.create_default_context(cafile=certificate), certificate=certificate, key=key)
    for path in ("/api/status", "/picture.jpg", "/api/show", "/api/report.zip", "/api/visitors.csv", "/pages/now.js"):
        assert console.get(path).status == 401, path
    assert console.post("volume", {"value": 0}).status == 401
    assert console.get("/api/status", password=PASSWORD).status == 200
    cookie = console.post("sign-in", {"password": PASSWORD}).headers["Set-Cookie"]
    assert all(word in cookie.lower() for word in ("httponly", "samesite=strict", "secure"))
    cookie = cookie.partition(";")[0]
    assert console.get("/api/status", Cookie=cookie).status == 200
    assert console.get("/api/status", Cookie=cookie.replace("=", "=9")).status == 401

    staff_folder().mkdir(parents=True, exist_ok=True)
    (staff_folder() / "exhibit.log").write_text("rtsp://admin:hunter2@camera.invalid/ has gone")
    report = zipfile.ZipFile(io.BytesIO(console.get("/api/report.zip", Cookie=cookie).data))
    assert report.read("exhibit.log") == b"rtsp://camera.invalid/ has gone"
    assert not any(stored_hash("password").scrypt.encode() in report.read(name) for name in report.namelist())

    eventually(lambda: console.post("sign-in", {"password": "a wrong one"}).status == 429)
    assert console.get("/api/status", Cookie=cookie).status == 200
    store_hash("password", "another password")
    assert console.get("/api/status", Cookie=cookie).status == 401
    eventually(lambda: console.get("/api/status", password="another password").status == 200)
    hash_path("password").write_text("")
    assert console.get("/api/status").status == 503

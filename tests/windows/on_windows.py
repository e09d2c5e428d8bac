"""Tests that run in the zip's own Python. test_zip.py starts them."""

import _winapi
import ctypes
import json
import logging
import subprocess
import sys
import wave
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from unittest.mock import Mock

import glfw
import numpy as np
import psutil
import pytest

import app
from app.checks.files import check_file
from app.config.files import write_text
from app.drawing.text import check_letters
from app.errors import UserError
from app.exhibit import logs
from app.exhibit.crash_cause import ExitInfo, preset_may_be_at_fault
from app.exhibit.usage import Usage
from app.exhibit.usage_file import BY_DAY, BY_HOUR, read_file
from app.exhibit.windows_desktop import unattended
from app.export.encoders import Mp4
from app.live.documents.save_actions import is_taken
from app.live.status_file import StatusFile, check_writable
from app.sound import sapi
from app.sound.file_input import decode
from app.sound.speech import Voice, spoken
from hw_bridge.launcher import module_command
from tests.rig.waiting import eventually


@contextmanager
def in_a_spreadsheet(path):
    """Others may only read it."""
    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 1, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


def test_this_is_the_zips_pegpond():
    assert Path(app.__file__).is_relative_to(Path(sys.executable).parent)


@pytest.mark.parametrize("name", ["Year 9: slits", "Why?"])
def test_save_refuses_a_name_that_windows_forbids(name):
    with pytest.raises(UserError, match=r"cannot have [:?] in it"):
        is_taken(name, Mock())


def test_counts_for_a_file_in_a_spreadsheet_outlast_a_restart(tmp_path):
    def a_run_with_one_visit():
        usage = Usage(tmp_path)
        usage.note({"state": "closed", "preset": "pond", "visits": {"pond": 1}}, datetime(2027, 1, 4, 9), 0)
        usage.close()

    days, hours = tmp_path / "2027-01.csv", tmp_path / "hourly/2027-01.csv"
    a_run_with_one_visit()
    with in_a_spreadsheet(days), in_a_spreadsheet(hours):
        a_run_with_one_visit()
        a_run_with_one_visit()
        assert read_file(days, BY_DAY)["2027-01-04", "pond"]["visits"] == 1
    Usage(tmp_path).close()
    a_run_with_one_visit()
    assert read_file(days, BY_DAY)["2027-01-04", "pond"]["visits"] == 4
    assert read_file(hours, BY_HOUR)["2027-01-04", "9", "pond"]["visits"] == 4


def test_a_log_that_is_open_loses_no_line_and_no_old_log(tmp_path):
    path, log = tmp_path / "exhibit.log", logging.getLogger("app.test")
    path.write_bytes(b"full" * logs.MOST_BYTES)
    for age in range(1, logs.OLD_FILES + 1):
        (tmp_path / f"exhibit.log.{age}").write_text(str(age))
    with logs.logging_to(path):
        with path.open():
            for number in range(6):
                log.warning("viewed %d", number)
        with in_a_spreadsheet(path):
            log.warning("locked")
        assert [old.read_text() for old in sorted(tmp_path.glob("*.log.?"))] == list("1234")
        log.warning("free")
    assert (tmp_path / "exhibit.log.1").read_text().count("viewed") == 6
    assert [line.split()[-1] for line in path.read_text().splitlines()] == ["locked", "free"]


def test_a_status_that_is_open_in_a_viewer_goes_on_changing(tmp_path):
    path = tmp_path / "status.json"
    path.write_text(json.dumps({"pid": 1, "state": "a long word"}))
    with path.open():
        check_writable(path)
        status = StatusFile(path)
        status.post({"pid": 2})
        assert eventually(lambda: path.read_text() == '{"pid": 2}\n')
        status.close()


def test_another_file_that_is_open_is_refused_by_name_and_kept(tmp_path):
    write_text(path := tmp_path / "bins.csv", "old")
    with in_a_spreadsheet(path), pytest.raises(UserError, match=r"bins\.csv: it is open in another program"):
        write_text(path, "new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("words", ["مرحبا", "שלום", "नमस्ते", "สวัสดี", "Łódź, Ελλάδα, Київ"], ids=range(5))
def test_every_script_draws(words):
    assert check_letters(words, None, "title") is None


def test_a_preset_that_is_printed_into_a_file_opens_again(tmp_path):
    (tmp_path / "own.toml").write_text('extends = "galton"\ntitle = "Łódź à"\n', encoding="utf-8")
    command = [sys.executable, "-m", "app", "presets", tmp_path / "own.toml"]
    text = subprocess.run(command, capture_output=True, check=True).stdout.decode()
    assert "Łódź à" in text
    for encoding in ("utf-8", "utf-16"):
        (tmp_path / "copy.toml").write_bytes(text.encode(encoding))
        assert check_file(tmp_path / "copy.toml") == "preset"


def test_a_kill_is_not_blamed_on_the_preset_and_a_crash_has_a_name():
    assert not any(preset_may_be_at_fault(ExitInfo(code)) for code in (1, 15, 0xFFFFFFFF, 0xC000013A))
    assert not ExitInfo(1, words=["Traceback (most recent call last):", "KeyError"]).is_taskkill
    assert str(ExitInfo(0xC0000005)) == "ended on an access violation (0xC0000005)"


def test_a_failed_supervisors_hung_child_is_ended_and_its_command_is_run_again(tmp_path):
    code = """
import contextlib, psutil, subprocess, sys, time
from app.exhibit.watchdog import start_watchdog
start_watchdog()
while True:
    time.sleep(0.1)
    with contextlib.suppress(psutil.Error, OSError):
        if any("app.exhibit.watchdog" in child.cmdline() for child in psutil.Process().children()):
            break
print(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], stdout=subprocess.DEVNULL).pid)
sys.exit(3)
"""
    result = subprocess.run([sys.executable, "-c", code, "words", "cy"], cwd=tmp_path, stdout=subprocess.PIPE)
    eventually((tmp_path / "cy.po").exists, "the command", 200)
    eventually(lambda: not psutil.pid_exists(int(result.stdout)), "the child to end")


def test_libraries_find_no_pipe_at_standard_input_once_it_is_taken():
    code = """
import _winapi, msvcrt
from hw_bridge.launcher import take_stdin
stream = take_stdin()
print(_winapi.GetFileType(_winapi.GetStdHandle(-10)), _winapi.GetFileType(msvcrt.get_osfhandle(0)), stream.read())
"""
    result = subprocess.run([*module_command("")[0][:-2], "-c", code], input="typed", capture_output=True, text=True)
    assert result.stdout.split() == [str(_winapi.FILE_TYPE_CHAR)] * 2 + ["b'typed'"], result.stderr


def test_without_pyav_a_wav_file_is_read_and_the_rest_is_refused(tmp_path):
    with wave.open(str(tmp_path / "a.wav"), "wb") as file:
        file.setparams((1, 2, 22_050, 0, "NONE", ""))
        file.writeframes(np.full(100, 900, "<i2").tobytes())
    assert np.array_equal(decode(tmp_path / "a.wav"), np.full((200, 2), 900))
    (tmp_path / "a.mp3").write_bytes(b"ID3" + bytes(99))
    with pytest.raises(UserError, match=r"a\.mp3: .*only a 16-bit WAV"):
        decode(tmp_path / "a.mp3")
    with pytest.raises(UserError, match=r"Write a \.gif"):
        Mp4(tmp_path / "a.mp4", (64, 64), 30)


def test_a_speech_api_that_fails_is_a_problem_and_no_crash():
    """Wine's cannot speak."""
    voice = Voice()
    voice.say(["Hola"], "es")
    assert "voice failed to read the language es" in eventually(lambda: voice.problem)
    voice.close()


def test_a_voice_is_chosen_by_its_language_and_reads_text_as_text(monkeypatch):
    """With a stand-in for the Speech API."""
    tokens = [Mock(**{"GetAttribute.return_value": each}) for each in ("409;9", "C0A", "80A", "none")]
    api = Mock(**{"GetVoices.return_value": Mock(Count=4, Item=tokens.__getitem__), "GetData.return_value": (0, 64)})
    monkeypatch.setattr(sapi, "CreateObject", lambda _: api)
    for language, place in (("en_GB", 0), ("es_ES", 1), ("es_MX", 2)):
        assert (list(spoken("<b>", language)), api.Voice) == ([0.5], tokens[place])
    api.Speak.assert_called_with("<b>", 16)
    with pytest.raises(UserError, match="no voice to read the language cy"):
        spoken("Helo", "cy")


def test_an_exhibit_holds_off_sleep_and_the_screen_saver_and_puts_that_back():
    def saver():
        ctypes.windll.user32.SystemParametersInfoW(0x10, 0, ctypes.byref(value := ctypes.c_uint()), 0)
        return value.value

    ctypes.windll.user32.SystemParametersInfoW(0x11, True, None, 0)
    with unattended():
        assert not saver()
        assert ctypes.windll.kernel32.SetThreadExecutionState(ctypes.c_uint(0x80000000)) & 1
    assert saver()


def test_windows_is_told_that_pegpond_scales_for_each_monitor():
    assert glfw.init()
    ctypes.windll.shcore.GetProcessDpiAwareness(None, ctypes.byref(awareness := ctypes.c_int()))
    assert awareness.value == 2

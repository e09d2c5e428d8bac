"""PulseAudio with a null sink, which ALSA reaches as its default device."""

import os
import signal
import subprocess
from contextlib import contextmanager

import numpy as np

from tests.rig.waiting import eventually, stop

RATE = 48_000


class SoundServer:
    def __init__(self, home):
        self._socket = home / "pulse.sock"
        self.address = f"unix:{self._socket}"
        self._env = os.environ | {"HOME": str(home), "XDG_RUNTIME_DIR": str(home), "PULSE_SERVER": self.address}
        (home / ".asoundrc").write_text("pcm.!default { type pulse }\n")
        self.start()

    def start(self):
        self._process = subprocess.Popen(
            [
                *[
                    "pulseaudio",
                    "-n",
                    "--daemonize=no",
                    "--exit-idle-time=-1",
                    "--use-pid-file=no",
                    "--disable-shm=yes",
                ],
                *["-L", f"module-native-protocol-unix socket={self._socket}"],
                *["-L", f"module-null-sink sink_name=rig rate={RATE} format=float32le norewinds=1"],
            ],
            env=self._env,
            stderr=subprocess.DEVNULL,
        )
        eventually(lambda: b"rig" in self._pactl("list", "short", "sinks"), "PulseAudio")

    def stop(self):
        stop(self._process)

    @contextmanager
    def frozen(self):
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def _pactl(self, *words):
        return subprocess.run(["pactl", *words], env=self._env, capture_output=True, timeout=60).stdout

    def play(self, path):
        """A WAV file, to its end. The default input is the sink's monitor, so a microphone hears it."""
        subprocess.run(["paplay", "--latency-msec=50", path], env=self._env, check=True, timeout=60)

    @property
    def listeners(self):
        return len(self._pactl("list", "short", "source-outputs").splitlines())

    def record(self, seconds):
        """What is being played, in mono."""
        command = ["parec", "-d", "rig.monitor", "--format=float32le", f"--rate={RATE}", "--channels=1"]
        with subprocess.Popen([*command, "--latency-msec=20"], env=self._env, stdout=subprocess.PIPE) as recorder:
            heard = recorder.stdout.read(4 * round(seconds * RATE))
            recorder.kill()
        return np.frombuffer(heard, np.float32)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


def pitch(samples, rate=RATE, smoothing=20):
    """The strongest frequency, once the spectrum is smoothed over `smoothing` hertz."""
    power = np.abs(np.fft.rfft(samples)) ** 2
    width = max(round(smoothing * len(samples) / rate), 3)
    return np.convolve(power, np.hanning(width), "same").argmax() * rate / len(samples)

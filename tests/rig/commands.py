"""Commands that run in the test's own process, which is far quicker than starting one."""

from types import SimpleNamespace

from app.cli import cli
from app.gpu_setup import selection


def share_gpu(gpu, monkeypatch):
    """A second OpenGL context would displace the one that the other tests share."""
    shared = SimpleNamespace(gpu=gpu, tuning=SimpleNamespace(if_worth_it=lambda seconds: None))
    monkeypatch.setattr(selection, "SelectedGpu", lambda wanted: shared)


def command(line):
    cli(line.split(), standalone_mode=False)

import pytest

THREE = """
[[presets]]
preset = "galton"
caption = "Sixty balls."
[[presets]]
preset = "galton-ideal"
[[presets]]
preset = "galton-rp2040"
"""


@pytest.fixture
def show(tmp_path):
    """Writes the show's file: these keys, and then these presets."""
    path = tmp_path / "show.toml"

    def write(keys="", presets=THREE):
        path.write_text(f"{keys}\n{presets}", encoding="utf-8")
        return path

    return write


@pytest.fixture
def exhibit(run, show):
    """Starts an exhibit on a small show, and waits until it has rehearsed."""

    def start(keys="", *args, presets=THREE):
        app = run("--exhibit", "--show", show(keys, presets), *args)
        app.until(lambda status: status.get("ready"))
        return app

    return start


@pytest.fixture
def staff(home):
    return home / ".local" / "state" / "pegpond"

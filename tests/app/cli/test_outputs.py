"""No command costs the user a file."""

import json
import signal
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from app.errors import UserError
from compute.driver import GpuError
from compute.gpu import Gpu
from tests.rig.commands import command, share_gpu
from tests.rig.program import PEGPOND, ROOT
from tests.rig.waiting import eventually


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch, gpu):
    monkeypatch.chdir(tmp_path)
    share_gpu(gpu, monkeypatch)
    monkeypatch.setenv("DISPLAY", "")
    for name in ("g.png", "later.png"):
        Image.new("L", (8, 8), 200).save(name)
    Path("base.toml").write_text('extends = "pond"\nparams = { mask = "g.png", width = 120, height = 60 }')
    Path("a.toml").write_text('extends = "base.toml"')
    Path("show.toml").write_text('presets = ["a.toml"]')
    Path("e.jsonl").write_text('{"step": 1, "control": "command", "value": "mask=later.png"}')
    Path("levels").mkdir()
    Path("levels/1.txt").write_bytes(min((ROOT / "app/scenes/dive/levels").iterdir()).read_bytes())
    Path("notes.json").write_text('{"mine": 1}')
    Path("soft.csv").symlink_to("base.toml")
    Path("hard.csv").hardlink_to("base.toml")
    Path("locked.csv").write_text("mine")
    Path("locked.csv").chmod(0o444)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("render a.toml --steps 1 --csv a.toml", "this command reads"),
        ("render a.toml --steps 1 --csv soft.csv", "reads .*base.toml"),
        ("render a.toml --steps 1 --csv hard.csv", "reads .*base.toml"),
        ("render a.toml --steps 1 --png levels/../g.png", "reads .*g.png"),
        ("render a.toml --steps 2 --input e.jsonl --save e.jsonl", "reads .*e.jsonl"),
        ("render a.toml --steps 2 --input e.jsonl --png later.png", "reads .*later.png"),
        ("render treasure-dive --steps 1 --set levels=levels --csv levels/1.txt", "reads .*1.txt"),
        ("render galton --steps 1 --csv soft.csv", "a link to .*base.toml"),
        ("render galton --steps 1 --csv show.toml", "must end in .csv"),
        ("render galton --steps 1 --png x.jpg", "must end in .png"),
        ("render galton --steps 1 --wav x.mp3", "must end in .wav"),
        ("render galton --steps 1 --save x.png", "must end in .npz"),
        ("render galton --steps 1 --png new.png --csv locked.csv", "read-only"),
        ("render galton --steps 0 --video z.mp4", "--steps 1 or more"),
        ("run a.toml --record hard.csv", "reads .*base.toml"),
        ("run --show show.toml --status g.png", "reads .*g.png"),
        ("run --settings notes.json --record notes.json", "reads .*notes.json"),
        ("run --status new --record new", "a file of its own"),
        ("autostart --status notes.json", "other than a status"),
    ],
)
def test_an_output_that_would_lose_or_garble_a_file_is_refused(line, message):
    before = contents()
    with pytest.raises(UserError, match=message):
        command(line)
    assert contents() == before


@pytest.mark.sweep
@pytest.mark.parametrize("options", ["", "--exhibit --show show.toml"])
def test_a_status_replaces_only_a_status(desktop, options):
    before = contents()
    for name in ("notes.json", "locked.csv"):
        with pytest.raises(UserError, match=name):
            command(f"run {options} --seconds 0 --status {name}")
    assert contents() == before


def test_outputs_can_be_written_again_and_a_snapshot_over_itself(capsys):
    command("render galton --steps 1 --save s --png out.png")
    Path("out.png").chmod(0o600)
    first = Path("out.png").read_bytes()
    command("render galton --steps 50 --load s --save s --png out.png")
    assert Path("out.png").read_bytes() != first
    assert Path("out.png").stat().st_mode & 0o777 == 0o600
    with pytest.raises(UserError, match="reads s"):
        command("render galton --steps 1 --load s --csv s")
    command("render galton --steps 1 --load s")
    assert "step: 52" in capsys.readouterr().out


@pytest.mark.sweep
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_render_that_is_stopped_leaves_no_draft(how):
    before = contents()
    line = "render galton --steps 1000000 --video v.gif --wav w.wav --png later.png"
    with subprocess.Popen(
        [*PEGPOND, *line.split()], preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
    ) as process:
        try:
            eventually(lambda: any(path.stat().st_size for path in Path().glob(".v.*")), "a draft")
            process.send_signal(how)
            assert process.wait(60) == 128 + how
        finally:
            process.kill()
    assert contents() == before


@pytest.mark.parametrize("line", ["render waves.toml --steps 1 --png w.png", "run waves.toml"])
def test_words_that_cannot_be_drawn_are_named(line):
    Path("waves.toml").write_text('extends = "galton"\ncaption = "Waves 🌊"', encoding="utf-8")
    with pytest.raises(UserError, match=r"waves\.toml: caption: the built-in font cannot draw 🌊"):
        command(line)


def test_a_missing_shader_is_not_blamed_on_the_output(monkeypatch):
    kernel = Gpu.kernel
    monkeypatch.setattr(
        Gpu,
        "kernel",
        lambda gpu, path, **how: kernel(gpu, Path("gone.comp") if path.stem == "measure" else path, **how),
    )
    before = contents()
    with pytest.raises(GpuError, match=r"gone\.comp.*install"):
        command("render galton --steps 2 --size 64x48 --video out.gif")
    assert contents() == before


def test_a_running_record_has_one_header_through_a_change_of_preset():
    def switch_to(probes):
        preset = {"name": "b", "scene": "pond", "params": {"width": 120, "height": 60, "probes": probes}}
        Path("e.jsonl").write_text(json.dumps({"step": 2, "control": "preset", "value": preset}))
        command("render a.toml --steps 5 --set probes=[[0.5,0.5]] --input e.jsonl --probes p.csv")

    switch_to([[0.2, 0.2]])
    written = Path("p.csv").read_text()
    assert (written.count("probe1"), len(written.splitlines())) == (1, 6)
    switch_to([[0.2, 0.2], [0.4, 0.4]])
    rows = [line.split(",") for line in Path("p.csv").read_text().splitlines()]
    assert [row[3] for row in rows] == ["probe2", "", "", "0.0", "0.0", "0.0"]
    assert [row[:3] for row in rows[:3]] == [line.split(",") for line in written.splitlines()[:3]]


def test_a_probe_that_is_added_on_the_way_gets_a_column():
    Path("e.jsonl").write_text(json.dumps({"step": 2, "control": "command", "value": "probes=[[0.5,0.5],[0.1,0.1]]"}))
    command("render a.toml --steps 4 --set probes=[[0.5,0.5]] --input e.jsonl --probes p.csv")
    assert [line.split(b",")[3] for line in Path("p.csv").read_bytes().split(b"\r\n")[:-1]] == [
        b"probe2",
        b"",
        b"",
        b"0.0",
        b"0.0",
    ]


@pytest.mark.parametrize("full", ["v.mp4", "v.gif", "s.wav", "p.png", "t.csv", "l.csv", "s.npz"])
def test_the_output_whose_disk_is_full_is_the_one_that_is_named(full):
    Path(full).symlink_to("/dev/full")
    video = "v.mp4" if full == "v.mp4" else "v.gif"
    outputs = f"--video {video} --wav s.wav --png p.png --csv t.csv --landings l.csv --save s.npz"
    before = contents()
    with pytest.raises(UserError, match=rf"^{full}: No space left"):
        command(f"render galton-rp2040 --steps 8 --size 64x48 {outputs}")
    assert contents() == before


def test_a_setting_gives_csv_for_a_spreadsheet_with_decimal_commas():
    Path("german.toml").write_text('[csv]\ndecimal = ","')
    tank = "render ripple-point --set width=120 --set height=80 --set probes=[[0.6,0.5]] --steps 5"
    command(f"{tank} --csv t.csv --probes p.csv")
    command(f"{tank} --csv t2.csv --probes p2.csv --settings german.toml")
    assert "." in Path("p.csv").read_text()
    for name in "tp":
        assert Path(f"{name}2.csv").read_text() == Path(f"{name}.csv").read_text().replace(",", ";").replace(".", ",")


def test_an_mp4_has_its_index_before_its_pictures():
    command("render galton-rp2040 --steps 2 --size 64x48 --video v.mp4")
    data = Path("v.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")

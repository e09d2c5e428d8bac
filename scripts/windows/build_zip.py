"""Builds dist/Pegpond-windows.zip: conda-forge's Python for Windows, the pinned wheels, Pegpond and its launchers."""

import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import Requirement

from scripts.windows.manual import add_manual

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
WORK = ROOT / ".windows"
ZIP = ROOT / "dist" / "Pegpond-windows.zip"
PYTHON = "3.12"
"""python-rtmidi has no wheels for a later one."""
_RUNTIME = {
    "python": "3.12.14",
    "bzip2": "1.0.8",
    "libexpat": "2.8.1",
    "libffi": "3.7.0",
    "liblzma": "5.8.3",
    "libzlib": "1.3.2",
    "openssl": "3.6.4",
    "vc14_runtime": "14.51.36247",
}
_DISTLIB = "distlib==0.4.5"
_MARKERS = {"sys_platform": "win32", "python_version": PYTHON, "python_full_version": _RUNTIME["python"]}
_UNUSED = (
    "__pycache__",
    "test",
    "tests",
    "site-packages",
    "ensurepip",
    "idlelib",
    "tkinter",
    "turtledemo",
    "lib2to3",
    "sqlite3",
)
_LAUNCHERS = {"Start Pegpond": {}, "Start the exhibit": {"exhibit": True}, "Ripple lab": {"preset": "ripple-lab"}}
_DEBIAN_LICENCES = {
    "FriBiDi": "/usr/share/common-licenses/LGPL-2.1",
    "PortAudio": "/usr/share/doc/libportaudio2/copyright",
    "pyserial-3.5": "/usr/share/common-licenses/BSD",
}
"""Of what comes with no licence of its own."""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL)


def pins(file: str) -> dict[str, str]:
    """Those for Windows, by name. pip would read the markers for this machine."""
    listed = map(Requirement, (ROOT / file).read_text().splitlines())
    wanted = (each for each in listed if not each.marker or each.marker.evaluate(_MARKERS))
    return {each.name: f"{each.name}{each.specifier}" for each in wanted}


def install_wheels(folder: Path, wanted: Iterable[str | Path]) -> None:
    for_windows = ("--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:")
    plainly = ("-qq", "--no-deps", "--no-compile", "--ignore-requires-python", "--root-user-action=ignore")
    run(sys.executable, "-m", "pip", "install", *for_windows, *plainly, "--target", folder, *wanted)
    shutil.rmtree(folder / "bin", ignore_errors=True)


def conda_environment(name: str, *wanted: str) -> Path:
    """It is made again only when what is wanted changes."""
    folder, stamp = WORK / name, WORK / name / "wanted"
    if not (stamp.exists() and stamp.read_text() == str(wanted)):
        shutil.rmtree(folder, ignore_errors=True)
        channel = ("--channel=conda-forge", "--override-channels")
        run("micromamba", "create", "-qy", "--root-prefix", WORK / "mamba", "--prefix", folder, *channel, *wanted)
        stamp.write_text(str(wanted))
    return folder


def add_python(python: Path, licences: Path) -> None:
    """Windows has its own Universal C Runtime. The ._pth file keeps any other Python's variables and packages out."""
    source = conda_environment("python", "--platform=win-64", *(f"{name}={pin}" for name, pin in _RUNTIME.items()))
    shutil.copytree(source / "Lib", python / "Lib", ignore=shutil.ignore_patterns(*_UNUSED))
    shutil.copytree(source / "DLLs", python / "DLLs", ignore=shutil.ignore_patterns("_tk*", "_sql*", "*test*", "*.ico"))
    for name in _RUNTIME:
        (listing,) = (source / "conda-meta").glob(f"{name}-{_RUNTIME[name]}-*.json")
        package = json.loads(listing.read_text())
        for file in package["files"]:
            if re.fullmatch(r"(Library/bin/)?[^/]+\.dll|pythonw?\.exe", file):
                shutil.copy(source / file, python)
        shutil.copytree(Path(package["extracted_package_dir"], "info/licenses"), licences / f"{name}-{_RUNTIME[name]}")
    (python / f"python{PYTHON.replace('.', '')}._pth").write_text("Lib\nDLLs\nLib\\site-packages\n")


def add_packages(site: Path, build: Path, wanted: Iterable[str]) -> None:
    run(sys.executable, "-m", "pip", "wheel", "-qq", "--no-deps", "--no-build-isolation", "--wheel-dir", build, ROOT)
    install_wheels(site, [*wanted, *build.glob("*.whl")])
    for unused in (*site.rglob("tests"), *site.glob("pegpond-*/direct_url.json")):
        shutil.rmtree(unused) if unused.is_dir() else unused.unlink()


def add_launchers(top: Path, distlib: Path) -> None:
    """Each is distlib's program, then the Python to start, then a zip for that to run, as pip's commands are."""
    for name, options in _LAUNCHERS.items():
        with zipfile.ZipFile(script := io.BytesIO(), "w") as archive:
            archive.writestr("__main__.py", f"from app.cli.portable import double_click\ndouble_click(**{options})\n")
        start = (distlib / "w64.exe").read_bytes() + b"#!<launcher_dir>\\python\\pythonw.exe\r\n"
        (top / f"{name}.exe").write_bytes(start + script.getvalue())
    for command in HERE.glob("*.cmd"):
        shutil.copy(command, top)


def wheel_licences(site: Path, *excepted: str) -> Iterator[tuple[Path, Path]]:
    """Each file, and its place among the licences. A wheel with none has its licence in its metadata."""
    for package in distributions(path=[str(site)]):
        if package.name not in excepted:
            files = [file for file in package.files or () if file.parts[0].endswith(".dist-info")]
            texts = [file for file in files if re.search("licen[cs]e|copying|notice", str(file), re.IGNORECASE)]
            for file in texts or [file for file in files if file.name == "METADATA"]:
                place = "-".join(part for part in file.parts[1:] if part != "licenses")
                yield site / file, Path(f"{package.name}-{package.version}", place)


def main() -> None:
    if not shutil.which("micromamba"):
        sys.exit("The zip takes its Python from conda-forge, which needs micromamba on PATH.")
    build = WORK / "build"
    shutil.rmtree(build, ignore_errors=True)
    top, donors = build / "Pegpond", build / "donors"
    python, licences, site = top / "python", top / "Licences", top / "python/Lib/site-packages"
    wanted = pins("requirements.txt")
    # PyAV holds x264 and x265, whose GPL would bind the whole zip. It gives only FriBiDi, which Pillow looks for.
    install_wheels(donors, [wanted.pop("av"), _DISTLIB])
    add_python(python, licences)
    add_packages(site, build, wanted.values())
    shutil.copy(next(donors.glob("av.libs/libfribidi*.dll")), python / "fribidi-0.dll")
    add_launchers(top, donors / "distlib")

    from_debian = [(Path(file), Path(name, "LICENSE")) for name, file in _DEBIAN_LICENCES.items()]
    for file, place in (*wheel_licences(site, "pegpond"), *wheel_licences(donors, "av"), *from_debian):
        (licences / place).parent.mkdir(exist_ok=True)
        shutil.copy(file, licences / place)
    shutil.copy(HERE / "licences.txt", licences / "Read me.txt")
    add_manual(ROOT, top)
    shutil.copytree(ROOT / "presets/shows", top / "Shows")

    # Unzipping changes times, and the folder may be read-only, so bytecode is checked by its source's hash.
    compiler = conda_environment("compiler", f"python={PYTHON}") / "bin/python"
    run(compiler, "-I", "-m", "compileall", "-q", "-j0", "--invalidation-mode=checked-hash", "-s", top, python / "Lib")
    shutil.make_archive(str(ZIP.with_suffix("")), "zip", build, top.name)
    shutil.rmtree(build)
    print(f"{ZIP.relative_to(ROOT)}: {ZIP.stat().st_size >> 20} MiB")


if __name__ == "__main__":
    main()

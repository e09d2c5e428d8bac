"""`pegpond presets`, `pegpond words` and `pegpond check`."""

from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def presets(
    preset: Annotated[str | None, typer.Argument(help="Print this preset, or show, as a file to edit.")] = None,
) -> None:
    """List the built-in presets, by topic, and the built-in shows."""
    from app.config.files import read_text
    from app.shows.builtin import SHOWS, built_in_shows
    from app.shows.param_docs import template
    from app.shows.presets import built_in_names, load_preset
    from app.shows.topics import OTHERS, by_topic

    names = built_in_names()
    if preset:
        is_show = preset in built_in_shows() and preset not in names
        print(read_text(SHOWS / f"{preset}.toml") if is_show else template(preset), end="")
        return
    found = [load_preset(name) for name in names]
    width = max(map(len, names))
    groups = [
        "\n".join([topic, *(f"  {names[place]:{width}}  {found[place].title}" for place in places)])
        for topic, places in by_topic(str(each.topic or OTHERS) for each in found).items()
    ]
    shows = "\n".join(["Shows, for --show", *(f"  {name}" for name in built_in_shows())])
    print(*groups, shows, sep="\n\n")


@commands.command()
def words(
    language: Annotated[str, typer.Argument(help="A code such as cy or pt_BR.")],
    show: Annotated[Path | None, typer.Option(metavar="FILE", help="Add this show's own words.")] = None,
) -> None:
    """Write a catalogue to translate, beside the show or in this folder. One that is there keeps its translations."""
    from app.shows.translation import write_catalogue

    path, missing = write_catalogue(language, show)
    print(f"{path}: {missing} phrases to translate.")


@commands.command()
def check(
    file: Annotated[
        Path,
        typer.Argument(help="A preset, show, settings file, MIDI profile, level, mask, event file, snapshot or other."),
    ],
    preset: Annotated[
        str | None, typer.Option(metavar="NAME", help="The preset that events or a snapshot are meant for.")
    ] = None,
) -> None:
    """Validate a file, and say what is wrong with it."""
    from app.checks.files import check_file

    print(f"{file}: a valid {check_file(file, preset)}.")

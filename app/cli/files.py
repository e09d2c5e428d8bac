"""`pegpond presets`, `pegpond words` and `pegpond check`."""

from pathlib import Path
from typing import Annotated

import typer

commands = typer.Typer()


@commands.command()
def presets(
    preset: Annotated[
        str | None, typer.Argument(help="Print this one as a file to edit, with every parameter.")
    ] = None,
) -> None:
    """List the built-in presets, by topic."""
    from app.shows.presets import built_in_names, load_preset
    from app.shows.reference import template
    from app.shows.topics import OTHERS, by_topic

    if preset:
        print(template(preset), end="")
        return
    names = built_in_names()
    found = [load_preset(name) for name in names]
    width = max(map(len, names))
    groups = [
        "\n".join([topic, *(f"  {names[place]:{width}}  {found[place].title}" for place in places)])
        for topic, places in by_topic(str(each.topic or OTHERS) for each in found).items()
    ]
    print(*groups, sep="\n\n")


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

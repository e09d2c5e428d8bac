"""Commands for control panels and MIDI controllers."""

import typer

commands = typer.Typer()

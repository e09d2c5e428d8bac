"""Commands for the technician."""

import typer

commands = typer.Typer()

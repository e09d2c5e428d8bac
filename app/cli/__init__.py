"""The command line. Each command imports what it needs when it runs, to keep start-up short."""

import io
import sys
from typing import Annotated

import typer

from app.cli import bench, devices, exhibit, files, render, run
from app.version import program_version

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for group in (run, render, files, devices, exhibit, bench):
    cli.add_typer(group.commands)


@cli.callback(invoke_without_command=True)
def _default(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    """Physics exhibits on the GPU. With no command, runs the default show in a window."""
    if version:
        print(f"pegpond {program_version()}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        run.run()


def main() -> None:
    from app.errors import exit_on_user_error

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # what is printed into a file must open as one
            stream.reconfigure(encoding="utf-8", errors="replace" if stream is sys.stdout else "backslashreplace")
    with exit_on_user_error():
        cli(prog_name="pegpond")

"""The command line. Each command imports what it needs when it runs, to keep start-up short."""

import logging
import sys

import typer

from app.cli import bench, devices, exhibit, files, render, run

cli = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for group in (run, render, files, devices, exhibit, bench):
    cli.add_typer(group.commands)


@cli.callback(invoke_without_command=True)
def _default(context: typer.Context) -> None:
    """Physics exhibits on the GPU. With no command, runs the default show in a window."""
    if context.invoked_subcommand is None:
        run.run()


def main() -> None:
    from app.errors import MISTAKES

    logging.basicConfig(format="%(message)s")
    for package in ("app", "hw_bridge"):
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        cli(prog_name="pegpond")
    except MISTAKES as error:
        print(error, file=sys.stderr)
        sys.exit(2)

"""The program's version."""

from functools import cache


@cache
def program_version() -> str:
    """A copy that runs from its source folder without being installed has none."""
    from importlib import metadata  # slow to import

    try:
        return metadata.version("pegpond")
    except metadata.PackageNotFoundError:
        return "unknown"

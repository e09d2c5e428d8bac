"""Starting another process of this very copy of Pegpond."""

import os
import sys
from pathlib import Path

_ROOT = Path(__file__).parents[1]


def python_with(module: str) -> tuple[list[str], dict[str, str]]:
    """The command, and the environment, that run a module from any folder."""
    path = os.pathsep.join(filter(None, [str(_ROOT), os.environ.get("PYTHONPATH")]))
    return [sys.executable, "-P", "-m", module], {"PYTHONPATH": path, "PYTHONIOENCODING": "utf-8:replace"}

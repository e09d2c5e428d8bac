"""Starting another process of this very copy of Pegpond."""

import os
import sys
from pathlib import Path

_ROOT = Path(__file__).parents[1]


def python_with(module: str) -> tuple[list[str], dict[str, str]]:
    """The command, and the environment, that run a module from any folder."""
    path = os.pathsep.join(filter(None, [str(_ROOT), os.environ.get("PYTHONPATH")]))
    return [sys.executable, "-P", "-m", module], {"PYTHONPATH": path, "PYTHONIOENCODING": "utf-8:replace"}


def yield_to_others() -> None:
    """Run only on time that nothing else wants. Threads that start later, as llvmpipe's do, inherit this."""
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)

"""For tests of work that a cache would otherwise skip."""

import sys


def clear_caches(*packages):
    """Those of every function in these modules and packages."""
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith(packages) else ():
            if hasattr(value, "cache_clear") and value.__module__ == name:
                value.cache_clear()

"""Import optional dependencies on first use."""

import importlib
from functools import cache
from types import ModuleType


@cache
def imported(module: str, extra: str) -> ModuleType:
    """Import and return *module*. If it is missing, say to install the package's *extra*."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(
            f"this needs {module}, from the {extra} extra:"
            f' in the wordgames folder, run pip install ".[{extra}]"',
            name=module,
        ) from error

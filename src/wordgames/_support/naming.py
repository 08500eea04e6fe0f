"""Give public classes and functions the module that users import them from."""

import sys
from types import FunctionType


def publish(package: str) -> None:
    """Set ``__module__`` to *package* on the classes and functions that the package exports.

    A pickle names a class by its module. With the public module there, pickles still load after
    the class moves from one private module to another.
    """
    module = sys.modules[package]
    for name in module.__all__:
        value = getattr(module, name)
        if not getattr(value, "__module__", "").startswith(f"{package}._"):
            continue
        if isinstance(value, FunctionType):
            value.__module__ = package
        elif isinstance(value, type):
            value.__module__ = package
            # Doctest skips a method whose module is not that of its class.
            for member in vars(value).values():
                if isinstance(function := getattr(member, "__func__", member), FunctionType):
                    function.__module__ = package

"""tests/public_api.txt lists the public surface, so that no name comes or goes by accident."""

import importlib
import inspect
import pkgutil
from pathlib import Path
from types import MethodDescriptorType

import wordgames

PINNED = Path(__file__).with_name("public_api.txt")
MODULES = ["wordgames"] + [
    module.name
    for module in pkgutil.walk_packages(wordgames.__path__, "wordgames.")
    if "._" not in module.name
]


def signature(function):
    if isinstance(function, MethodDescriptorType):  # only some Pythons give these one
        return ""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return ""
    bare = [
        p.replace(annotation=p.empty)
        for p in parameters
        if not p.name.startswith("_") and p.name != "self"
    ]
    return str(inspect.Signature(bare))


def members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("wordgames")]
    names = {name for base in ours for name in [*vars(base), *inspect.get_annotations(base)]}
    return sorted(name for name in names if not name.startswith("_"))


def public_objects():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def surface():
    for name, value in public_objects():
        if inspect.isclass(value) and value.__module__.startswith("wordgames"):
            is_error = issubclass(value, Exception)
            yield name + (
                f" < {', '.join(base.__name__ for base in value.__bases__)}"
                if is_error
                else signature(value)
            )
            for member in members(value):
                found = getattr(value, member, None)
                yield f"{name}.{member}{signature(found) if callable(found) else ''}"
        else:
            yield name + (signature(value) if inspect.isfunction(value) else "")


def test_names_and_signatures_are_pinned():
    assert list(surface()) == PINNED.read_text().splitlines()


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n")

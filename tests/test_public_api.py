"""The public surface is kept for good: tests/public_api.txt may gain lines, and never lose one."""

import ast
import dataclasses
import importlib
import inspect
import pkgutil
from pathlib import Path

import pytest

import wordgames

PINNED = Path(__file__).with_name("public_api.txt")
PACKAGE = Path(wordgames.__file__).parent
MODULES = ["wordgames"] + [
    module.name
    for module in pkgutil.walk_packages(wordgames.__path__, "wordgames.")
    if "._" not in module.name
]
# A layer may import only those with a lower number, or itself.
LAYERS = {"errors": 0, "_core": 0, "_checks": 1, "_files": 2, "lexicon": 3, "_players": 4}
LAYERS |= {
    "ghost": 5,
    "scrabble": 5,
    "testing": 6,
    "__init__": 6,
    "tui": 7,
    "cli": 8,
    "__main__": 9,
}


def signature(function):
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
    names = {
        name for base in ours for name in [*vars(base), *vars(base).get("__annotations__", ())]
    }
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


def test_everything_public_is_documented():
    missing = []
    for name, value in public_objects():
        if inspect.isfunction(value) or (
            inspect.isclass(value) and value.__module__.startswith("wordgames")
        ):
            missing += [name] * (not value.__doc__)
            for member in members(value) if inspect.isclass(value) else ():
                found = getattr(value, member, None)
                is_field = member in getattr(value, "_fields", ()) or (
                    dataclasses.is_dataclass(value) and member in value.__dataclass_fields__
                )
                if not (f" {member}: " in value.__doc__ if is_field else found.__doc__):
                    missing.append(f"{name}.{member}")
    assert missing == []


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("wordgames"):
            for alias in node.names:
                layer = f"{node.module}.{alias.name}".split(".")[1]
                yield layer if layer in LAYERS else "__init__"


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    paths = [*PACKAGE.glob(f"{layer}.py"), *PACKAGE.glob(f"{layer}/*.py")]
    used = {other for path in paths for other in imported_layers(path)} - {layer}
    assert paths
    assert [other for other in used if LAYERS[other] >= LAYERS[layer]] == []


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n")

"""A module uses the private members of its own classes only.

Ruff's SLF001 cannot tell a module's own classes from others, so pyproject.toml exempts the modules
that have functions beside their classes. This holds those modules to the rule.
"""

import ast
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.skipif(not (ROOT / "src").exists(), reason="it reads the source tree")

NAMED_TUPLE_METHODS = {"_asdict", "_replace"}


def foreign_private_members(source):
    """Return the private attributes that a module uses, and that none of its classes defines."""
    tree, defined = ast.parse(source), set(NAMED_TUPLE_METHODS)
    for kind in (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
        for node in ast.walk(kind):
            if isinstance(node, ast.FunctionDef):
                defined.add(node.name)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                defined.add(node.id)
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self":
                defined.add(node.attr)
    used = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
    return {name for name in used - defined if re.match("_[a-zA-Z]", name)}


def expanded(pattern):
    """Return the paths that a pattern such as "{a,b}.py" stands for."""
    before, names, after = re.fullmatch(r"([^{]*)\{?([^}]*)\}?(.*)", pattern).groups()
    return [before + name + after for name in names.split(",")]


def test_the_exempt_modules_use_only_their_own_private_members():
    lint = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["ruff"]["lint"]
    ignores = lint["per-file-ignores"]
    exempt = [path for path in ignores if "SLF001" in ignores[path] and path.startswith("src/")]
    paths = [path for pattern in exempt for path in expanded(pattern)]
    assert paths
    for path in paths:
        assert foreign_private_members((ROOT / path).read_text("utf-8")) == set(), path


def test_a_member_of_another_modules_class_is_seen():
    source = "class Own:\n    _mine = 1\ndef f(own, board):\n    return own._mine, board._tiles"
    assert foreign_private_members(source) == {"_tiles"}


def test_no_module_imports_an_underscored_name_from_another():
    for path in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and "._" in node.module:
                assert not any(re.match("_[a-zA-Z]", each.name) for each in node.names), path

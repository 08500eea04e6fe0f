"""The rules for imports that the linters cannot check. The others are in pyproject.toml."""

import ast
import graphlib
import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "src" / "wordgames"
pytestmark = pytest.mark.skipif(not PACKAGE.exists(), reason="it reads the source tree")

# The folders of the core, from the bottom up. Each may use the earlier layers, but not its own.
CORE_LAYERS = [["support"], ["words"], ["ghost", "movegen"], ["play"], ["analysis"], ["arena"]]
CYTHON_IMPORT = re.compile(r"^\s*(?:from|c?import) (wordgames[\w.]*)", re.MULTILINE)


def cython_imports():
    """For each Cython module, the project's other modules that it uses."""
    graph = {}
    for path in (PACKAGE / "_core").glob("*/*.p[yx][xdi]"):
        module = f"wordgames._core.{path.parent.name}.{path.stem}"
        used = set(CYTHON_IMPORT.findall(path.read_text("utf-8"))) - {module}
        graph.setdefault(module, set()).update(used)
    return graph


def test_cython_imports_point_one_way():
    rank = {folder: number for number, layer in enumerate(CORE_LAYERS) for folder in layer}
    for module, used in cython_imports().items():
        ours = module.split(".")[2]
        for other in used:
            assert other.startswith("wordgames._core."), f"{module} uses {other}"
            theirs = other.split(".")[2]
            assert ours == theirs or rank[theirs] < rank[ours], f"{module} uses {other}"


def test_no_cython_modules_import_each_other():
    assert list(graphlib.TopologicalSorter(cython_imports()).static_order())


def test_no_module_imports_an_underscored_name_from_another():
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and "._" in node.module:
                assert not any(re.match("_[a-zA-Z]", each.name) for each in node.names), path

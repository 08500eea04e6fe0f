"""Imports and cimports point one way, and no module reaches into the privacy of another."""

import ast
import graphlib
import re
import shutil
from pathlib import Path

import pytest

SOURCE = Path(__file__).parent.parent / "src"
pytestmark = pytest.mark.skipif(not SOURCE.exists(), reason="it reads the source tree")

# The parts of each package that has folders in it, from the bottom up. A part may use those that
# come before it, but not one that is joined to it by a plus.
LAYERS = {
    "wordgames": "errors+_core _support lexicon ghost+scrabble __init__ testing+bench+envs tui"
    " cli __main__",
    "wordgames._core": "support words ghost+movegen play analysis arena __init__",
    "wordgames.lexicon": "_letters+_derived+_embedded _languages _spelling+_patterns+_formats"
    " _word_set _lexicon _familiarity+_wordlist __init__",
    "wordgames.scrabble": "_pieces _board _turns _records _game _leaves _analysis _arena"
    " _old_pickles __init__",
    "wordgames.scrabble._analysis": "budget+turns+win_model evaluation+inference"
    " simulation+preendgame+endgame alternatives endgame_bounds methods analyze review __init__",
    "wordgames.cli": "_streams _terminal+_stopping _workers+_outputs _options _side_files _study"
    " _bench+_words+_ghost+_scrabble _app __init__",
}
# The rest of the package may use the underscored members of the public classes in these modules.
MODULES_WITH_SHARED_MEMBERS = [
    "scrabble/_pieces/tiles.py",
    "scrabble/_pieces/rules.py",
    "scrabble/_board/board.py",
    "scrabble/_board/legal_moves.py",
    "scrabble/_board/position.py",
    "scrabble/_turns/view.py",
]
# The command line uses the public API, and only these of the library's private modules.
PRIVATE_MODULES_FOR_THE_COMMAND_LINE = [
    "ghost._fragments",
    "lexicon._familiarity",
    "lexicon._formats.options",
    "lexicon._languages",
    "lexicon._letters",
    "lexicon._spelling",
    "scrabble._arena.bot_errors",
    "scrabble._board.text",
    "scrabble._board.word_list",
    "scrabble._game",
    "scrabble._game.game",
    "scrabble._records",
]
# These are the standard library's, and those that PettingZoo gives its subclasses.
OTHER_LIBRARIES_NAMES = ["_asdict", "_replace", "_hash", "_accumulate_rewards", "_was_dead_step"]
OTHER_LIBRARIES_NAMES += ["_exit", "_arg2fixturedefs", "_processes", "_call_queue", "_reader"]
CYTHON_IMPORT = re.compile(r"^\s*(?:from ([\w.]+) )?c?import (\([^)]*\)|.*)", re.MULTILINE)


def modules(root):
    """Each module's dotted name and its files. A package's own is called __init__."""
    found = {}
    for path in sorted((root / "wordgames").rglob("*")):
        if path.suffix in (".py", ".pyi", ".pyx", ".pxd"):
            found.setdefault(".".join(path.relative_to(root).with_suffix("").parts), []).append(
                path
            )
    return found


def imported_names(path):
    text = path.read_text("utf-8")
    if path.suffix in (".pyx", ".pxd"):
        for source, names in CYTHON_IMPORT.findall(text):
            for name in re.findall(r"[\w.]+", names):
                yield f"{source}.{name}" if source else name
        return
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports(root):
    """For each module, the project's other modules that it uses."""
    files = modules(root)

    def module_of(name):
        while name not in files and f"{name}.__init__" not in files:
            name = name.rpartition(".")[0]
        return name if name in files else f"{name}.__init__"

    graph = {}
    for module, paths in files.items():
        names = (name for path in paths for name in imported_names(path))
        ours = (name for name in names if name.split(".")[0] == "wordgames")
        graph[module] = set(map(module_of, ours)) - {module}
    return graph


def part_of(module, package):
    return module.removeprefix(f"{package}.").split(".")[0]


def ranks(package):
    steps = LAYERS[package].split()
    return {part: rank for rank, step in enumerate(steps) for part in step.split("+")}


def upward_imports(root):
    found, graph = [], imports(root)
    for package in LAYERS:
        rank = ranks(package)
        for module, used in graph.items():
            for other in sorted(used):
                if module.startswith(f"{package}.") and other.startswith(f"{package}."):
                    ours, theirs = part_of(module, package), part_of(other, package)
                    if ours != theirs and rank[theirs] >= rank[ours]:
                        found.append(f"{module} uses {other}")
    return found


def test_every_package_with_folders_has_its_order():
    names = modules(SOURCE)
    packages = {name.removesuffix(".__init__") for name in names if name.endswith(".__init__")}
    assert {package.rpartition(".")[0] for package in packages} - {""} == set(LAYERS)
    for package in LAYERS:
        parts = {part_of(name, package) for name in names if name.startswith(f"{package}.")}
        assert parts == set(ranks(package))


def test_imports_point_one_way():
    assert upward_imports(SOURCE) == []


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("ghost/_tree.py", "import wordgames.scrabble"),
        ("lexicon/_formats/saved.py", "from wordgames import ghost"),
        ("scrabble/_pieces/move.py", "from wordgames.scrabble._board import board"),
        ("_core/words/trie.pyx", "from wordgames._support.checks import quote"),
        ("_core/movegen/grid.pxd", "from wordgames._core.play.match cimport Match"),
        ("_core/movegen/grid.pyx", "cimport wordgames._core.ghost.advisor"),
    ],
)
def test_an_upward_import_is_seen(path, line, tmp_path):
    shutil.copytree(SOURCE, tmp_path, ignore=shutil.ignore_patterns("*.so"), dirs_exist_ok=True)
    with (tmp_path / "wordgames" / path).open("a") as file:
        file.write(f"\n{line}\n")
    assert len(upward_imports(tmp_path)) == 1


def test_no_modules_import_each_other():
    graph = imports(SOURCE)
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(graph)


def private_names(path):
    """The private names that a module defines, the attributes it uses and the names it imports."""
    defined, used, imported = set(), set(), set()
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.FunctionDef):
            defined.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            defined.add(node.id)
        elif isinstance(node, ast.Attribute):
            is_own = isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"
            (defined if is_own else used).add(node.attr)
        elif isinstance(node, ast.ImportFrom) and "._" in node.module:
            imported.update(alias.name for alias in node.names)
    return [{x for x in names if re.match("_[a-zA-Z]", x)} for names in (defined, used, imported)]


def test_private_names_stay_in_their_modules():
    allowed = set(OTHER_LIBRARIES_NAMES)
    for module in MODULES_WITH_SHARED_MEMBERS:
        allowed |= private_names(SOURCE / "wordgames" / module)[0]
    for path in (SOURCE / "wordgames").rglob("*.py"):
        defined, used, imported = private_names(path)
        assert (used - defined - allowed) | imported == set(), path


def test_the_command_line_is_built_on_the_public_api():
    private = re.compile(r"(?:from|import) wordgames\.(_core|(?:ghost|scrabble|lexicon)\._[\w.]*)")
    paths = list((SOURCE / "wordgames" / "cli").rglob("*.py"))
    modules_used = {name for path in paths for name in private.findall(path.read_text("utf-8"))}
    assert modules_used <= set(PRIVATE_MODULES_FOR_THE_COMMAND_LINE)
    for path in paths:
        defined, used, _ = private_names(path)
        assert used - defined - set(OTHER_LIBRARIES_NAMES) == set(), path

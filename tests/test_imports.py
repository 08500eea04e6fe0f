"""A program imports only the parts of the package that it uses."""

import subprocess
import sys

import pytest

import wordgames

LIST_MODULES = (
    "import atexit, sys; before = set(sys.modules);"
    " atexit.register(lambda: print(*set(sys.modules) - before))"
)


def modules_loaded_by(code):
    output = subprocess.check_output([sys.executable, "-c", f"{LIST_MODULES}; {code}"], text=True)
    return set(output.splitlines()[-1].split())


def test_the_library_loads_only_the_standard_library():
    loaded = {name.split(".")[0] for name in modules_loaded_by("from wordgames import *")}
    foreign = loaded - sys.stdlib_module_names
    assert {name for name in foreign if "cython" not in name} == {"wordgames"}


@pytest.mark.parametrize(
    ("code", "used", "unused"),
    [
        ("from wordgames import Lexicon", "lexicon", "ghost scrabble lexicon._formats.reading"),
        (
            "import wordgames; wordgames.ghost.WordTree",
            "ghost",
            "scrabble ghost._formats _support.files",
        ),
        ("from wordgames import scrabble", "scrabble", "ghost"),
        (
            "sys.argv[1:] = 'ghost', 'advise', 'gho'; from wordgames.cli import main; main()",
            "ghost",
            "scrabble bench",
        ),
    ],
)
def test_only_what_is_used_is_loaded(code, used, unused):
    loaded = modules_loaded_by(code)
    assert f"wordgames.{used}" in loaded
    assert loaded & {f"wordgames.{name}" for name in unused.split()} == set()


def test_the_games_are_listed_and_other_names_are_missing():
    assert {"ghost", "scrabble", "Lexicon"} <= set(dir(wordgames))
    assert not hasattr(wordgames, "chess")

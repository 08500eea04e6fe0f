"""What a user's own mypy makes of the library."""

import ast
import doctest
import re
from pathlib import Path

import pytest

import wordgames

ROOT = Path(__file__).parent.parent
PACKAGE = Path(wordgames.__file__).parent
IMPORTS = ast.Import | ast.ImportFrom
WELL_TYPED = [
    *[f'(words {operator} words).match("c*", only="act")' for operator in "&|-^"],
    *[f'(words {operator} ["cat"]).near("cta")[0][1] + 1' for operator in "&|-^"],
    "[child.fragment.upper() for child in words.intersection(words).root.children()]",
]
MISSPELT = [
    'Lexicon.default(vocabulary="comon")',
    'Lexicon.from_file("words", capitalized="kept")',
    'ghost.solve(words, variant="super")',
    'ghost.bot("hard")',
    'scrabble.bot("genius")',
    'scrabble.Rules.named("frensh")',
    'scrabble.Game(scrabble.STANDARD, ["a", "b"], challenge="tripple")',
    'scrabble.selfplay(scrabble.STANDARD, words, ["equity", "gready"])',
]


def python_in(page):
    """Return the code of all the Python blocks of a page, without prompts or output."""
    blocks = re.findall(r"(?ms)^```python\n(.*?)^```", page.read_text("utf-8"))
    return "".join(without_prompts(block) or block for block in blocks)


def without_prompts(text):
    return "".join(example.source for example in doctest.DocTestParser().get_examples(text))


def docstring_examples():
    """Yield each docstring's examples as a program that imports the names of its module."""
    for path in sorted(PACKAGE.rglob("*.py")):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        tree = ast.parse(path.read_text("utf-8"))
        for node in ast.walk(tree):
            if not isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                continue
            if code := without_prompts(ast.get_docstring(node) or ""):
                imports = [ast.unparse(each) for each in tree.body if isinstance(each, IMPORTS)]
                imports += [f"from {module.removesuffix('.__init__')} import *"]
                yield "\n".join([*imports, "from wordgames import Lexicon", code])


@pytest.mark.slow
def test_every_example_is_strictly_typed_and_misspelt_choices_are_caught(tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    pytest.importorskip("pytest_benchmark")
    pages = sorted(ROOT.glob("docs/*.md"))
    programs = [python_in(ROOT / "README.md") + "\n".join(WELL_TYPED + MISSPELT)]
    programs += [*map(python_in, pages), *docstring_examples()]
    programs += [path.read_text("utf-8") for path in ROOT.glob("examples/*.py")]
    monkeypatch.chdir(tmp_path)
    for number, program in enumerate(programs):
        Path(f"example{number}.py").write_text(program, "utf-8")
    # Gymnasium's wrappers, which no example uses, would take a third of mypy's time.
    Path("mypy.ini").write_text("[mypy]\n[mypy-gymnasium.wrappers.*]\nfollow_imports = skip\n")
    monkeypatch.setenv("MYPYPATH", str(ROOT / "src"))
    report, _, _ = mypy.run(["--strict", "--follow-imports=silent", "."])
    places = re.findall(r"(?m)^example(\d+)\.py:(\d+): error:", report)
    faults = [programs[int(number)].splitlines()[int(line) - 1] for number, line in places]
    assert faults == MISSPELT, report

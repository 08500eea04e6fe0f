"""What a user's own mypy makes of the library."""

import doctest
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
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


def test_the_readme_is_strictly_typed_and_misspelt_choices_are_caught(tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    examples = doctest.DocTestParser().get_examples((ROOT / "README.md").read_text("utf-8"))
    lines = "".join(example.source for example in examples).splitlines()
    lines += WELL_TYPED + MISSPELT
    (program := tmp_path / "readme.py").write_text("\n".join(lines), "utf-8")
    monkeypatch.setenv("MYPYPATH", str(ROOT / "src"))
    report, _, _ = mypy.run(["--strict", "--follow-imports=silent", str(program)])
    faults = [line.split(":")[1] for line in report.splitlines() if ": error:" in line]
    assert [lines[int(number) - 1] for number in faults] == MISSPELT, report

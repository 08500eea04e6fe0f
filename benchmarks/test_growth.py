"""Each reader on a large input and on one ten times that: time and memory should follow suit."""

import itertools
import json
from string import ascii_uppercase

import pytest

from benchmarks.race import race
from wordgames import Lexicon, ghost, scrabble
from wordgames.bench._memory import peak_megabytes


def words(count):
    return [
        "".join(x) for x in itertools.islice(itertools.product(ascii_uppercase, repeat=5), count)
    ]


def defined_words(scale):
    return "".join(f"{word}\ta definition [n -S]\n" for word in words(20_000 * scale))


def leave_rows(scale):
    leaves = itertools.combinations_with_replacement(ascii_uppercase, 6)
    return "".join(f"{''.join(x)},1.5\n" for x in itertools.islice(leaves, 20_000 * scale))


def record_lines(scale):
    return ">a: ACT 8G CAT +10 10\n#note why\nnot\n>a: ACT -- -10 0\n>b: - +0 0\n" * 500 * scale


def saved_game(scale):
    """Nineteen passes and a tile, again and again, fill the largest board slowly."""
    rules = scrabble.Rules(
        board=21, tiles=scrabble.TileSet({"A": (1000, 1)}), home="A1", scoreless_turns=20
    )
    game = scrabble.Game(rules, ["a", "b"], seed=1, lexicon=None)
    game.play("1A AA")
    for index in range(2, 40 * scale):
        for turn in [scrabble.PASS] * 19 + [scrabble.Move([(divmod(index, 21), "A")])]:
            game.play(turn)
    return json.dumps(json.loads(game.to_json()))


def solve_superghost(path):
    return ghost.solve(path, variant="superghost")


READERS = {
    "definitions": (defined_words, Lexicon.from_file),
    "superghost": (lambda scale: "\n".join(words(200_000 * scale)).lower(), solve_superghost),
    "leaves": (leave_rows, scrabble.Leaves.from_file),
    "record": (record_lines, scrabble.read_gcg),
    "saved game": (saved_game, scrabble.Game.from_file),
}
# Each check looks at what is read from the end of the smaller input, or depends on all of it.
CHECKS = {
    "definitions": lambda lexicon: list(lexicon) == [word.lower() for word in words(20_000)],
    # Every word has five letters, so the player who starts must finish it.
    "superghost": lambda solution: solution.winning_openings == (),
    "leaves": lambda leaves: (leaves.value("AAJLMN"), leaves.value("AAKLMN")) == (1.5, 0),
    "record": lambda record: len(record.events) == 3 * 500,
    "saved game": lambda game: len(list(game.view().board)) == 40,
}


@pytest.mark.parametrize("name", READERS)
def test_reading(benchmark, tmp_path, name):
    make, read = READERS[name]
    small, large = tmp_path / "small", tmp_path / "large"
    small.write_text(make(1)), large.write_text(make(10))
    benchmark.group = f"{name}; the peer is ten times the input"
    benchmark.extra_info["peak_mb"] = [peak_megabytes(read, path) for path in (small, large)]
    assert CHECKS[name](race(benchmark, lambda: read(small), lambda: read(large), rounds=3))


def play(games):
    return scrabble.selfplay(scrabble.STANDARD, Lexicon.default(), games=games, workers=2)


@pytest.mark.benchmark(group="self-play; the peer is ten times the games")
def test_selfplay(benchmark):
    benchmark.extra_info["peak_mb"] = [peak_megabytes(play, games) for games in (1000, 10_000)]
    report = race(benchmark, lambda: play(1000), lambda: play(10_000), rounds=1)
    # The two bots are the same, so each wins about half. This bound is six standard errors.
    assert report.wins == pytest.approx((500, 500), abs=95)

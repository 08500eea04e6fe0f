"""Move generation, self-play, simulation and endgames.

With --magpie FOLDER, they run on ENABLE beside a MAGPIE that you have built.
docs/performance.md says what the folder must hold.
"""

import csv
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from benchmarks.magpie import Magpie
from benchmarks.race import race
from wordgames import Lexicon, scrabble
from wordgames.lexicon._spelling import Spelling
from wordgames.scrabble import STANDARD, Position


def played_positions(rules, words, games):
    """Every position of some games of self-play."""
    found = []
    for seed in range(games):
        game = scrabble.Game(rules, ["a", "b"], words, seed=seed)
        while not game.is_over:
            found.append(game.view().position)
            game.play(scrabble.bot()(game.view()))
    return found


@pytest.fixture(scope="module")
def positions(reference, enable):
    def read(name):
        with reference(f"{name}.tsv").open() as file:
            rows = csv.DictReader(file, delimiter="\t")
            return [Position.from_cgp(row["cgp"], lexicon=enable) for row in rows]

    return read


@pytest.fixture
def magpie(request):
    """MAGPIE with its word map, or in the mode that a benchmark gives as the parameter."""
    if not (folder := request.config.getoption("magpie")):
        pytest.skip("pass --magpie FOLDER")
    mode = getattr(request, "param", "word map")
    with closing(Magpie(folder, request.config.getoption("magpie_lexicon"), mode)) as peer:
        yield peer


def searches(positions, method):
    calls = [(getattr(position.board, method), position.racks[0]) for position in positions]
    return lambda: sum(bool(search(rack)) for search, rack in calls)


@pytest.mark.parametrize("method", ["legal_moves", "best_move", "has_move"])
@pytest.mark.parametrize("name", ["standard", "twelve"])
def test_search(benchmark, words, name, method):
    boards = played_positions(scrabble.Rules.named(name), words, 16)
    benchmark.group = f"{method} in each of {len(boards)} {name} positions"
    other = "legal_moves" if method == "has_move" else "has_move"
    assert benchmark(searches(boards, method)) == searches(boards, other)() > 0


@pytest.mark.benchmark(group="build the index")
def test_index(benchmark, words):
    def build():
        lexicon = Lexicon(words)
        return lexicon, Spelling.of(STANDARD.tiles).index(lexicon)

    lexicon, index = benchmark(build)
    benchmark.extra_info["bytes"] = len(index.buffer) + len(index.margins)
    # The lexicon keeps its index, so these moves are found with the one that was just built.
    moves = (candidate.move for candidate in scrabble.Board(lexicon=lexicon).legal_moves("AEINRST"))
    bingos = {"".join(tile.letter for tile in move).lower() for move in moves if len(move) == 7}
    assert bingos == set(words.anagrams("aeinrst"))


@pytest.mark.benchmark(group="legal_moves on two threads; the peer is one")
def test_two_threads(benchmark, words):
    search = searches(played_positions(STANDARD, words, 16) * 3, "legal_moves")
    with ThreadPoolExecutor(2) as pool:
        both = race(
            benchmark,
            lambda: list(pool.map(lambda _: search(), "ab")),
            lambda: (search(), search()),
        )
    assert both == [search()] * 2


@pytest.mark.benchmark(group="best_moves on two threads; the peer is one")
def test_best_moves(benchmark, words):
    boards = played_positions(STANDARD, words, 16) * 20
    both = partial(scrabble.best_moves, boards, workers=2)
    assert race(benchmark, both, partial(both, workers=1)) == both(workers=1)


def selfplay(words, games, workers=1):
    return lambda: scrabble.selfplay(STANDARD, words, games=games, seed=1, workers=workers)


@pytest.mark.benchmark(group="800 games on two workers; the peer is one")
def test_two_workers(benchmark, words):
    one_worker = selfplay(words, 800)
    assert race(benchmark, selfplay(words, 800, 2), one_worker, rounds=7) == one_worker()


@pytest.mark.benchmark(group="2,000 games of equity against equity, beside MAGPIE's fastest mode")
@pytest.mark.parametrize("magpie", ["rack table"], indirect=True)
def test_selfplay(benchmark, enable, magpie):
    report = race(benchmark, selfplay(enable, 2000), partial(magpie.run, "autoplay games 2000"))
    assert report == selfplay(enable, 2000, workers=2)()


@pytest.mark.benchmark(group="600 games between positional bots, beside MAGPIE's equity bots")
@pytest.mark.parametrize("magpie", ["rack table"], indirect=True)
def test_positional_selfplay(benchmark, enable, magpie):
    ours = partial(scrabble.selfplay, STANDARD, enable, ["positional"] * 2, games=600, seed=1)
    assert race(benchmark, ours, partial(magpie.run, "autoplay games 600")).games == 600


@pytest.mark.benchmark(group="two-ply iterations in ten positions, beside MAGPIE")
@pytest.mark.parametrize("magpie", ["rack table"], indirect=True)
def test_simulation(benchmark, positions, magpie):
    boards = [position for position in positions("standard_positions") if position.bag_size > 20]
    boards = [Position(position.board, [position.racks[0], ""]) for position in boards[:10]]

    def ours():
        runs = (
            scrabble.simulate(board, goal="spread", iterations=1000, seed=1) for board in boards
        )
        return [sum(estimate.iterations for estimate in run) for run in runs]

    counts = ours()  # it may stop early, so the peer is asked for as many as it made
    options = "-plies 2 -numplays 10 -minplayiterations 1 -scondition none -sinfer false"
    options += (
        " -sr rr -threshold none"  # Sampling in turn, with no statistics, is its fastest way.
    )
    commands = [
        command
        for board, count in zip(boards, counts, strict=True)
        for command in (f"cgp {board}", f"gsim {options} -iterations {count}")
    ]
    benchmark.extra_info["iterations"] = sum(counts)
    assert race(benchmark, ours, partial(magpie.run, *commands), rounds=3) == counts


@pytest.mark.benchmark(group="a simulation on two workers; the peer is one")
def test_simulation_workers(benchmark, words):
    boards = played_positions(STANDARD, words, 1)[2:12]

    def run(workers):
        options = {"goal": "win", "candidates": 20, "seed": 1, "workers": workers}
        return lambda: [scrabble.simulate(board, **options) for board in boards]

    assert race(benchmark, run(2), run(1), rounds=7) == run(1)()


@pytest.mark.benchmark(group="the expert's turn in each position of three games, with no time set")
def test_expert(benchmark, words):
    games = [scrabble.Game.from_position(x) for x in played_positions(STANDARD, words, 3)]
    views = [game.view() for game in games]
    benchmark.extra_info["turns"] = len(views)
    turns = benchmark.pedantic(lambda: list(map(scrabble.bot("expert"), views)), rounds=1)
    # A game refuses an illegal turn, and nearly every turn should be a play.
    kinds = [game.play(turn)[0].kind for game, turn in zip(games, turns, strict=True)]
    assert kinds.count("play") > 0.8 * len(kinds)


@pytest.mark.benchmark(group="the reference endgames, beside MAGPIE")
def test_endgames(benchmark, positions, magpie):
    boards = positions("endgames")
    commands = [command for board in boards for command in (f"cgp {board}", "endgame -eplies 25")]
    # Its first endgame allocates its table, which takes seconds. This one is not in the set.
    warm_up = played_positions(STANDARD, boards[0].board.lexicon, 1)[-1]
    assert not warm_up.bag_size
    assert warm_up not in boards
    magpie.run(f"cgp {warm_up}", "endgame -eplies 25")

    def ours():
        return all(scrabble.solve_endgame(board, seconds=None).exact for board in boards)

    assert race(benchmark, ours, partial(magpie.run, *commands), rounds=1)

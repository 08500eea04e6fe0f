"""What a leave is worth when a table does not list it, and files that lose their header or end."""

import pickle
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.scrabble.leaves.test_leaves import klv
from wordgames import Lexicon, errors
from wordgames.scrabble import (
    STANDARD,
    Board,
    Exchange,
    Leaves,
    Position,
    evaluate,
    train_leaves,
    win_chance,
)
from wordgames.scrabble._pieces.move import tiles_used

FIXTURES = Path(__file__).parents[2] / "fixtures"
SPARSE = {"?": 25, "S": 8, "QU": -4}
WORDS = Lexicon(["at", "es", "see", "eat", "tease", "qat", "use"])


def test_single_tiles_add_up():
    leaves = Leaves({"?": 25, "S": 8})
    assert [leaves.value(leave) for leave in ("S?", "SS", "SE", "")] == [33, 16, 8, 0]


def test_a_sparse_table_from_every_source(write, tmp_path):
    Leaves(SPARSE).save(tmp_path / "saved.csv")
    worth = {"S?": 33, "QU": -4, "QUS": 4, "QUU": -4, "Q": 0}
    for leaves in (
        Leaves(SPARSE),
        Leaves.from_file(write("?,25\nS,8\nQU,-4")),
        Leaves.from_file(tmp_path / "saved.csv"),
        Leaves.from_file(FIXTURES / "partial-leaves-1.csv"),
        pickle.loads(pickle.dumps(Leaves(SPARSE))),
    ):
        assert leaves == Leaves(SPARSE)
        assert {leave: leaves.value(leave) for leave in worth} == worth


def test_a_partial_klv_file(write):
    leaves = Leaves.from_file(write(klv(), "some.klv2"))
    assert (leaves.value("?S"), leaves.value("?QS"), leaves.value("?Q")) == (33.25, 27.25, 19.5)


def test_no_tile_counts_twice():
    leaves = Leaves({"?S": 33, "?E": 28, "E": 1, "S": 8, "?": 25})
    assert leaves.value("?ES") == 33 + 1


def test_a_leave_cannot_have_two_values():
    with pytest.raises(errors.ArgumentError, match="two values"):
        Leaves({"S?": 1, "?S": 2})


@given(st.sampled_from(["AEQSTU?", "AEESST??", "AEEEQSSTTU??"]), st.data())
def test_the_core_gives_the_same_values(rack, data):
    rules = STANDARD.replace(rack_size=len(rack))
    groups = sorted({"".join(tiles) for size in (1, 2, 3) for tiles in combinations(rack, size)})
    listed = data.draw(st.dictionaries(st.sampled_from(groups), st.integers(-2, 2), max_size=25))
    leaves, board = Leaves(listed, rules=rules), Board(rules, lexicon=WORDS)
    assert {leave: leaves.value(leave) for leave in listed} == listed
    for choice in evaluate(Position(board, [rack, ""]), leaves=leaves, candidates=20):
        turn, kept = choice.turn, list(rack)
        for tile in turn.tiles if isinstance(turn, Exchange) else tiles_used(turn):
            kept.remove(tile)
        assert choice.equity == choice.points + leaves.value(kept)


def test_a_row_that_says_nothing_new_does_not_change_the_win_chance():
    position = Position(Board(lexicon=WORDS), ["AEQSTU?", ""])
    singles = {"?": 25, "S": 8, "Q": -7}
    chances = [win_chance(position, leaves=Leaves(x)) for x in (singles, singles | {"?S": 33})]
    assert chances[0] == chances[1]


@pytest.mark.parametrize("heading", ["Leave,Value\n", ""])
def test_an_additive_file_that_lost_its_header_asks_which_kind_it_is(heading, write, tmp_path):
    trained = train_leaves(STANDARD, Lexicon.default(vocabulary="basic"), games=4, seed=1)
    for leaves in Leaves.default(), trained, Leaves.from_file(FIXTURES / "additive-leaves-1.csv"):
        leaves.save(tmp_path / "saved.csv")
        rows = heading + (tmp_path / "saved.csv").read_text().partition("\n")[2]
        with pytest.raises(errors.FormatError, match=r'which kind.*"# wordgames leaves, additive"'):
            Leaves.from_file(write(rows))
        assert Leaves.from_file(write(f"# wordgames leaves, additive\n{rows}")) == leaves


@pytest.mark.parametrize(
    ("kind", "worth"), [("partial", (-4, -7)), ("additive", (-17, -24)), ("whole", (-4, 0))]
)
def test_a_short_header_gives_the_kind(kind, worth, write):
    leaves = Leaves.from_file(write(f"# wordgames leaves, {kind}\nQ,-10\nU,-3\nQU,-4"))
    assert (leaves.value("QU"), leaves.value("QUU")) == worth


@pytest.mark.parametrize("name", ["leaves-1.csv", "additive-leaves-1.csv", "partial-leaves-1.csv"])
def test_a_saved_file_that_is_cut_anywhere_is_refused(name, write):
    data = (FIXTURES / name).read_bytes()
    for size in range(len(data)):
        with pytest.raises(errors.FormatError):
            Leaves.from_file(write(data[:size]))


def test_a_klv2_file_that_is_cut_anywhere_is_refused(write):
    for size in range(len(klv())):
        with pytest.raises(errors.FormatError):
            Leaves.from_file(write(klv()[:size], "cut.klv2"))


def test_a_renamed_klv16_file_asks_for_its_name(write):
    with pytest.raises(errors.FormatError, match=r"\.klv16"):
        Leaves.from_file(write(klv("h", [204, 266, -48]), "leaves.bin"))

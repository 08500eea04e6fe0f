from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordgames import Lexicon, ghost

word_sets = st.sets(st.text("abc", min_size=1, max_size=7), max_size=14)
fragments = st.text("abc", max_size=2)


def options(words, variant, fragment):
    if variant == "ghost":
        return {fragment + x for x in "abc" if any(w.startswith(fragment + x) for w in words)}
    bases = {fragment, fragment[::-1]} if variant == "superduperghost" else {fragment}
    turns = {longer for base in bases for x in "abc" for longer in (base + x, x + base)}
    return {longer for longer in turns if any(longer in word for word in words)}


@settings(max_examples=4 * settings().max_examples)
@given(
    word_sets,
    st.sampled_from(["ghost", "superghost", "superduperghost"]),
    st.integers(1, 5),
    fragments,
)
def test_solutions_match_plain_search(words, variant, min_length, fragment):
    counted = {word for word in words if len(word) >= min_length}

    @cache
    def winning(fragment):
        turns = options(counted, variant, fragment)
        return tuple(sorted(f for f in turns if f not in counted and not winning(f)))

    solution = ghost.solve(Lexicon(words), fragment, variant=variant, min_length=min_length)
    assert solution.winning_fragments == winning(fragment)


def assert_strategy_wins(tree, solution):
    """Follow the strategy's words against every reply."""

    def check(node, our_turn):
        known = [c for c in node.children if any(w.startswith(c.fragment) for w in strategy)]
        assert len(known) == (1 if our_turn else len(node.children))
        for child in known:
            if child.is_word:
                assert not our_turn
                assert child.fragment in strategy
            else:
                check(child, not our_turn)

    strategy = solution.strategy_words
    check(tree.node(solution.fragment), bool(solution.winning_openings))


@given(word_sets, st.integers(1, 5), fragments)
def test_the_strategy_wins_and_none_is_smaller(words, min_length, fragment):
    counted = {word for word in words if len(word) >= min_length}

    def sizes(fragment, our_turn):
        below = [
            (999 if our_turn else 1) if longer in counted else sizes(longer, not our_turn)
            for longer in options(counted, "ghost", fragment)
        ]
        return min(below, default=999) if our_turn else sum(below)

    solution = ghost.solve(Lexicon(words), fragment, min_length=min_length)
    assert len(solution.strategy_words) == min(sizes(fragment, True), sizes(fragment, False))
    assert_strategy_wins(ghost.WordTree(Lexicon(words), min_length=min_length), solution)


@pytest.mark.parametrize(
    ("variant", "at_three", "at_four"),
    [
        ("ghost", "", "hn"),
        ("superghost", "isuy", "aisuy"),
        ("superduperghost", "bdeinpsuy", "abdeinpstuy"),
    ],
)
def test_enable_openings(enable, variant, at_three, at_four):
    for min_length, expected in (3, at_three), (4, at_four):
        solution = ghost.solve(enable, variant=variant, min_length=min_length)
        assert solution.winning_openings == tuple(expected)


@pytest.mark.parametrize(("min_length", "size"), [(3, 55), (4, 7)])
def test_enable_strategies(enable, min_length, size):
    solution = ghost.solve(enable, min_length=min_length)
    assert len(solution.strategy_words) == size
    assert_strategy_wins(ghost.WordTree(enable, min_length=min_length), solution)

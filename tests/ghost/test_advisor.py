import pickle
import random
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ghost.model import VARIANTS, Model, as_turn
from wordgames import Lexicon, errors, ghost
from wordgames.ghost import WordTree

word_sets = st.sets(st.text("abc", min_size=1, max_size=7), max_size=40)
fragments = st.lists(st.text("abc", max_size=3), min_size=1, max_size=3)


def check_against_the_model(tree, model, fragment):
    players, ranked = len(model.seats), model.ranked(fragment)
    analysis = tree.analyze(fragment, players=players)
    assert [option.fragment for option in analysis.options] == ranked
    turn = as_turn(fragment, ranked[0]) if ranked else "@"
    assert tree.recommend(fragment, players=players) == analysis.turn == turn
    held = [word for word in model.words if fragment.startswith(word)]
    if model.variant != "ghost":
        held = model.words & {fragment}
    assert analysis.finished_word == min(held, key=len, default=None)
    assert [child.fragment for child in tree.node(fragment).children] == sorted(ranked)
    for option in analysis.options:
        model.check(fragment, option)


@pytest.mark.parametrize("variant", VARIANTS)
@settings(max_examples=2 * settings().max_examples)
@given(word_sets, fragments, st.integers(1, 9), st.integers(1, 6), st.booleans())
def test_every_number_matches_the_model(variant, words, asked, players, min_length, cache):
    tree = WordTree(Lexicon(words), variant=variant, min_length=min_length, cache=cache)
    model = Model(words, min_length, players, variant)
    for fragment in [*asked, ""]:
        check_against_the_model(tree, model, fragment)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_lexicon_may_have_any_number_of_letters(variant):
    rng, letters = random.Random(1), [chr(0x4E00 + code) for code in range(70)]
    words = {letter + "".join(rng.choices(letters[:2], k=rng.randint(1, 2))) for letter in letters}
    model = Model(words, 2, 3, variant)
    tree = WordTree(Lexicon(words), variant=variant, min_length=2)
    for fragment in "", letters[0], letters[-1], "a":
        check_against_the_model(tree, model, fragment)
    winning = filter(Model(words, 2, 2, variant).is_safe, letters)
    solution = ghost.solve(tree.lexicon, variant=variant, min_length=2)
    assert solution.winning_openings == tuple(winning)
    known = Lexicon([max(words)])
    tree = WordTree(tree.lexicon, variant=variant, known=known, min_length=2)
    assert max(words).startswith(tree.node().children[-1].fragment)


@pytest.mark.parametrize("variant", VARIANTS)
def test_entries_that_no_turns_can_spell_are_no_part_of_the_game(variant):
    words = Lexicon(["don't", "donor", "mp3", "a·b", "zoo"], letters_only=False)
    for known in None, words - Lexicon(["zoo"]):
        tree = WordTree(words, variant=variant, known=known)
        assert (tree.recommend("don"), tree.recommend("mp")) == ("o", "@")


def test_a_lost_round_is_made_to_last():
    tree = WordTree(Lexicon(["bark", "blizzard"]))
    options = tree.analyze("b").options
    assert [(option.letter, option.letters_left) for option in options] == [("l", 6), ("a", 2)]
    assert tree.recommend("b") == "l"


def safe_letters(tree):
    return sorted(option.letter for option in tree.analyze().options if option.safe)


def test_four_words():
    assert safe_letters(WordTree(Lexicon(["cat", "calf", "dog", "bear"]))) == ["b", "c"]


def test_enable_openings(enable):
    options = WordTree(enable).analyze().options
    assert sum(option.losses for option in options) == 12_652
    assert sum(option.wins for option in options) == 13_008
    assert safe_letters(WordTree(enable)) == []
    assert safe_letters(WordTree(enable, min_length=4)) == ["h", "n"]


@pytest.mark.parametrize("players", [1, 2, 3, 9])
def test_the_cache_changes_no_answer(enable, players):
    cached, uncached = WordTree(enable), WordTree(enable, cache=False)
    for fragment in "hel", "", "catt", "z":
        assert cached.analyze(fragment, players=players) == uncached.analyze(
            fragment, players=players
        )
    assert cached.cache_bytes > 0 == uncached.cache_bytes


def test_advice_rarely_loses_to_a_casual_player(enable):
    tree = WordTree(enable)

    def risk(fragment, advised):
        if tree.node(fragment).is_word:
            return int(not advised)
        if advised:
            return risk(fragment + tree.recommend(fragment), False)
        nodes = tree.node(fragment).children
        return mean(risk(n.fragment, True) for n in [n for n in nodes if not n.is_word] or nodes)

    assert mean([risk("", True), risk("", False)]) == pytest.approx(0.0075, abs=0.00005)


@pytest.mark.parametrize(
    ("words", "fragment", "players", "reason"),
    [
        ("dwarf dwarves", "dwa", 2, "R is safe: the next player must finish DWARF or DWARVES."),
        ("dwarf", "dw", 4, "A is safe: another player must finish DWARF."),
        (
            "cat",
            "ca",
            2,
            "Every letter that leads to a word finishes one: T makes CAT."
            " A bluff is the only chance.",
        ),
        ("cat cats", "CATS", 2, "CAT is already a word. No longer word begins with CATS."),
        ("cat", "x1", 2, "No word of 3 or more letters begins with X1."),
        ("cat coal", "", 1, "Alone you must finish a word, and C puts that off. Aim at COAL."),
        (
            "cat coal",
            "",
            2,
            "No letter can beat an expert. C is your best try:"
            " your chance of losing is 50% against casual players. Aim at COAL.",
        ),
    ],
)
def test_reasons(words, fragment, players, reason):
    assert WordTree(Lexicon(words.split())).analyze(fragment, players=players).reason == reason


def test_a_table_shows_0_and_100_percent_only_when_they_are_exact():
    tree = WordTree(Lexicon.default())
    options = [x for n in (2, 3, 5, 9) for x in tree.analyze("", players=n).options]
    options += [ghost.Option("a", False, (1, 1), False, risk, risk) for risk in (1e-5, 1 - 1e-5)]
    head, *rows = ghost.Analysis("", 2, tuple(options), None, "").table()
    assert head[:3] == ("Letter", "Outlook", "Expert risk")
    assert {row[1] for row in rows} == {"expert-safe", "risky", "loses"}
    assert [row for row in rows if row[1] == "risky" and {"0.0%", "100.0%"} & set(row)] == []
    assert [row[2] for row in rows[-2:]] == ["<0.1%", ">99.9%"]


def test_render_lines_come_one_at_a_time_and_a_bad_depth_is_refused_at_once():
    tree = WordTree(Lexicon.default())
    lines = tree.render_lines()
    assert (next(lines), next(lines)) == ("(start)", "├─ a")
    with pytest.raises(errors.ArgumentError, match="depth"):
        tree.render_lines(depth=-1)


def test_render_marks_words_and_cuts_at_a_depth():
    tree = WordTree(Lexicon(["at", "cat", "cats"]))
    assert tree.render(depth=3).split("\n") == [
        "(start)",
        "└─ c",
        "   └─ ca",
        "      └─ cat * ...",
    ]


def test_a_fragment_that_several_turns_make_is_drawn_once():
    tree = WordTree(Lexicon(["cat"]), variant="superghost")
    assert tree.render("a").split("\n") == [
        "a",
        "├─ at",
        "│  └─ cat *",
        "└─ ca",
        "   └─ cat * (see above)",
    ]
    assert (tree.to_dot("a").count("label="), tree.to_dot("a").count("->")) == (4, 4)
    assert pickle.loads(pickle.dumps(tree)).recommend("at") == "cat"


def test_a_tree_opens_a_path_and_pickles(write):
    tree = pickle.loads(pickle.dumps(WordTree(write("cat\ncalf\n"), min_length=4)))
    assert tree.recommend("ca") == "l"
    assert WordTree(Lexicon(["a" * 255]), min_length=10**30).recommend() == "@"
    assert WordTree(Lexicon(["a" * 255]), min_length=255).analyze(players=9).options[0].safe


@pytest.mark.parametrize("players", [0, 10, -1, 2.0, "2", True, None, []])
def test_bad_numbers_of_players(players):
    tree = WordTree(Lexicon(["cat"]))
    tree.recommend(players=1), tree.recommend(players=2)
    with pytest.raises(errors.WordGamesError, match="players must be"):
        tree.recommend("c", players=players)


def test_pictures_keep_text_as_text():
    tree = WordTree(Lexicon(["cat", "cow"]))
    assert tree.to_dot("ca").split("\n")[2:] == [
        '  n0 [label="ca", shape=plaintext];',
        '  n1 [label="cat", shape=box, style=filled];',
        "  n0 -> n1;",
        "}",
    ]
    assert r'label="\"]\\"' in tree.to_dot('"]\\')
    assert "<td>T</td><td>word</td>" in tree.analyze("ca")._repr_html_()
    assert "&lt;B&gt;" in tree.analyze("<b>")._repr_html_()

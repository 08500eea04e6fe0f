import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ghost.model import VARIANTS, KnownModel, as_turn
from wordgames import Lexicon, errors, ghost
from wordgames.ghost import WordTree
from wordgames.ghost._tree import options_of

WORDS = st.sets(st.text("abc", min_size=1, max_size=6), min_size=1, max_size=40)


@st.composite
def words_and_known(draw):
    words = draw(WORDS)
    strangers = draw(st.sets(st.text("abc", min_size=1, max_size=6), max_size=2))
    return words, {word for word in sorted(words) if draw(st.booleans())} | strangers


@pytest.mark.parametrize("variant", VARIANTS)
@given(words_and_known(), st.integers(1, 9), st.integers(1, 4), st.booleans())
def test_every_number_matches_the_model(variant, lists, players, min_length, cache):
    words, known = map(Lexicon, lists)
    tree = WordTree(words, variant=variant, known=known, min_length=min_length, cache=cache)
    models = KnownModel(*lists, min_length, players, variant)
    for fragment in "", "a", "b", "c", "aa", "ab", "cab":
        options, ranked = tree.analyze(fragment, players=players).options, models.ranked(fragment)
        assert [option.fragment for option in options] == ranked
        turn = as_turn(fragment, ranked[0]) if ranked else "@"
        assert tree.recommend(fragment, players=players) == turn
        children = models.familiar.longer(fragment) or models.whole.longer(fragment)
        assert [child.fragment for child in tree.node(fragment).children] == children
        for option in options:
            assert option.completes_word == (option.fragment in models.whole.words)
            models.at(fragment).check(fragment, option)


def ways_of_throwing_a_round_away(advised, in_lexicon):
    """Name the faults of the first of some options, beside those of the whole lexicon."""
    best, safe = advised[0], {option.letter for option in in_lexicon if option.safe}
    if best.completes_word and not all(option.completes_word for option in in_lexicon):
        yield "finishes a word although another letter does not"
    if best.casual_risk == 1 and safe:
        yield "loses for certain although the lexicon has a forced win"
    if best.letter not in safe and any(x.safe and x.letter in safe for x in advised):
        yield "can be beaten by a rare word although another known letter cannot"


@given(words_and_known(), st.integers(1, 9), st.integers(1, 4))
def test_the_advice_never_throws_a_round_away(lists, players, min_length):
    words, known = map(Lexicon, lists)
    tree = WordTree(words, known=known, min_length=min_length)
    whole = WordTree(words, min_length=min_length)
    for fragment in {word[:size] for word in words for size in range(len(word))}:
        if in_lexicon := whole.analyze(fragment, players=players).options:
            advised = tree.analyze(fragment, players=players).options
            assert list(ways_of_throwing_a_round_away(advised, in_lexicon)) == []


@pytest.mark.parametrize("players", [2, 3, 5])
def test_no_beginning_of_a_common_word_throws_a_round_away(players):
    words, common = Lexicon.default(), Lexicon.default(vocabulary="common")
    tree, whole = WordTree(words, known=common), WordTree(words)
    beginnings = {x[:size] for x in common if len(x) > 2 for size in range(1, min(len(x), 7))}
    live = [x for x in beginnings if not any(x[:n] in words for n in range(3, len(x) + 1))]
    assert len(live) == 9988
    faults = Counter()
    for fragment in live:
        advised = options_of(tree, fragment, players)
        faults.update(ways_of_throwing_a_round_away(advised, options_of(whole, fragment, players)))
        # The advice leaves the common words only where that gains something.
        if not common.has_prefix(fragment + advised[0].letter):
            known_letters = common.next_letters(fragment)
            all_finish = all(fragment + letter in words for letter in known_letters)
            assert advised[0].casual_risk < 1 or all_finish
    assert faults == {}


@pytest.mark.parametrize(("fragment", "players", "letter"), [("juv", 2, "i"), ("gh", 3, "o")])
def test_advice_that_was_once_wrong(fragment, players, letter):
    tree = WordTree(Lexicon.default(), known="common")
    assert tree.recommend(fragment, players=players) == letter


def test_known_words_in_another_alphabet():
    tree = WordTree(Lexicon(["λόγος", "λόγοι", "añil", "bake"]), known=Lexicon(["λόγος", "zoo"]))
    assert tree.analyze("λ").reason.startswith("Ό is safe")
    assert [child.fragment for child in tree.node().children] == ["λ"]


def test_known_names_a_vocabulary_unless_a_file_has_that_name(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = Lexicon(["cat", "cam"])
    assert WordTree(words, known="common").known is Lexicon.default(vocabulary="common")
    assert ghost.Game(["a", "b"], words, known="Basic").tree.known == Lexicon.default(
        vocabulary="basic"
    )
    assert WordTree(words, known="full").known is None
    with pytest.raises(FileNotFoundError, match="basic, common, large, full"):
        WordTree(words, known="comon")
    write("cam\n", "common")
    assert WordTree(words, known="common").known == Lexicon(["cam"])


def test_a_tree_shows_the_known_words_and_pickles(write):
    tree = WordTree(Lexicon(["cat", "cats", "cam", "came"]), known=write("came\nemu\n"))
    tree = pickle.loads(pickle.dumps(tree))
    assert tree.render().split()[-6:] == ["└─", "cam", "*", "└─", "came", "*"]
    assert (tree.render("cat"), list(tree.known)) == ("cat *\n└─ cats *", ["came", "emu"])
    with pytest.raises(errors.ArgumentTypeError, match="known"):
        WordTree(tree.lexicon, known=["came"])


@pytest.mark.parametrize(
    ("variant", "answer", "loser", "word"),
    [
        ("ghost", None, "a", "dso"),
        ("ghost", " DSO ", "a", "dso"),
        ("ghost", "", "b", None),
        ("ghost", "dsx", "b", None),
        ("ghost", "ds", "b", None),
        ("ghost", "lads", "b", None),
        ("superghost", "lads", "a", "lads"),
    ],
)
def test_the_answer_to_a_challenge(variant, answer, loser, word):
    game = ghost.Game(["a", "b"], Lexicon(["ds", "dso", "lads"]), variant=variant)
    game.play("d"), game.play("s")
    assert game.last_mover == "b"
    finished = game.challenge("a", answer)
    assert (finished.loser, finished.word, game.last_mover) == (loser, word, None)


def test_a_word_with_a_final_sigma_answers_a_challenge():
    game = ghost.Game(["a", "b"], Lexicon(["λόγος"]), variant="superghost")
    game.play("ς")
    assert game.challenge("b") == ghost.Round("b", "wrong-challenge", "σ", "λόγος")


def test_a_challenge_is_answered_with_a_familiar_word():
    words = Lexicon(["sha", "shwa", "ship", "shit"])
    for known, word in (None, "ship"), (Lexicon(["shwa", "shit"]), "shwa"):
        game = pickle.loads(pickle.dumps(ghost.Game(["a", "b"], words, known=known)))
        game.play("s"), game.play("h")
        assert game.challenge("a").word == word


def test_a_pickled_node_has_the_same_children():
    [node] = WordTree(Lexicon(["cat", "cats"]), known=Lexicon(["cat"])).node("ca").children
    assert pickle.loads(pickle.dumps(node)).children == node.children == ()

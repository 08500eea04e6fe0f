import math
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.ghost.model import KnownModel
from wordgames import Lexicon, errors, ghost
from wordgames.ghost import WordTree

WORDS = st.sets(st.text("abc", min_size=1, max_size=6), min_size=1, max_size=40)


@st.composite
def words_and_known(draw):
    words = draw(WORDS)
    strangers = draw(st.sets(st.text("abc", min_size=1, max_size=6), max_size=2))
    return words, {word for word in sorted(words) if draw(st.booleans())} | strangers


@settings(max_examples=2 * settings().max_examples)
@given(words_and_known(), st.integers(1, 4), st.integers(1, 4), st.booleans())
def test_every_number_matches_the_model(lists, players, min_length, cache):
    words, known = lists
    tree = WordTree(Lexicon(words), known=Lexicon(known), min_length=min_length, cache=cache)
    models = KnownModel(words, known, min_length, players)
    for fragment in "", "a", "b", "c", "aa", "ab", "cab":
        model, options = models.at(fragment), tree.analyze(fragment, players=players).options
        ranked = model.ranked(fragment)
        assert [fragment + option.letter for option in options] == ranked
        assert tree.recommend(fragment, players=players) == (ranked[0][-1] if ranked else "@")
        assert [child.fragment for child in tree.node(fragment).children] == sorted(ranked)
        for option, longer in zip(options, ranked, strict=True):
            assert option.completes_word == (longer in models.whole.words)
            assert option.losses_by_seat == model.losses(longer, 0)
            assert option.safe == (model.forces_in(longer, 0) < math.inf)
            assert option.expert_risk == pytest.approx(model.expert(longer, 0)[0], abs=1e-12)
            assert option.casual_risk == pytest.approx(model.casual(longer, 0), abs=1e-12)


def test_the_advice_always_leads_to_a_common_word():
    common = Lexicon.default(vocabulary="common")
    tree = WordTree(Lexicon.default(), known=common)
    fragments = {word[:size] for word in common for size in range(min(len(word), 4)) if word[2:]}
    assert len(fragments) > 1500
    assert [f for f in fragments if not common.has_prefix(f + tree.recommend(f))] == []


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


def test_a_challenge_is_answered_with_a_familiar_word():
    words = Lexicon(["sha", "shwa", "ship", "shit"])
    for known, word in (None, "ship"), (Lexicon(["shwa", "shit"]), "shwa"):
        game = pickle.loads(pickle.dumps(ghost.Game(["a", "b"], words, known=known)))
        game.play("s"), game.play("h")
        assert game.challenge("a").word == word

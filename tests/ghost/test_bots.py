import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ghost.casual_player import casual_wins, openings
from wordgames import Lexicon, ghost


@pytest.mark.slow
def test_the_levels_against_a_casual_player():
    easy, medium = casual_wins("easy", 60), casual_wins("medium", 60)
    assert 0.3 * 60 < easy < 0.75 * 60
    assert easy / 2 > medium > casual_wins("perfect", 10)


@pytest.mark.parametrize(("level", "fewest"), [("easy", 15), ("medium", 15), ("perfect", 3)])
def test_a_bot_varies_its_openings(level, fewest):
    assert len(openings(level, 50)) >= fewest


def made_up_words(seed):
    rng = random.Random(seed)
    return Lexicon("".join(rng.choices("abc", k=rng.randint(3, 6))) for _ in range(12))


@given(
    st.sampled_from([Lexicon(["aab", "bba"]), made_up_words(1), made_up_words(2)]),
    st.sampled_from(["ghost", "superghost", "superduperghost"]),
    st.sampled_from(ghost.BOT_NAMES),
    st.integers(2, 4),
    st.integers(0, 100),
)
def test_a_bot_plays_sensibly(words, variant, level, players, seed):
    game = ghost.Game(list("wxyz")[:players], words, variant=variant, seed=seed)
    bot = ghost.bot(level)
    while not game.rounds:
        view = game.view()
        turn = bot(view)
        assert turn == bot(view) != ghost.GIVE_UP
        if turn == ghost.CHALLENGE:
            assert not bot.word_for(view)
        game.play(turn)
    # It finishes a word only if every letter of its alphabet would.
    if game.rounds[0].reason == "word":
        assert all(view.fragment + letter in words for letter in view.lexicon.alphabet)


@pytest.mark.parametrize("seed", range(5))
def test_a_bot_does_not_finish_a_word_that_it_does_not_know(seed):
    view = ghost.View("ab", 2, Lexicon(["abo", "about", "able"]), 3, "ghost", seed)
    assert ghost.bot("easy")(view) == "l"


def test_the_medium_bot_prefers_basic_words_and_knows_common_ones():
    common, basic = (Lexicon.default(vocabulary=name) for name in ("common", "basic"))
    word = next(word for word in common.words("z", min_length=5) if word not in basic)
    words = Lexicon(["cattle", word])
    medium = ghost.bot("medium")
    assert {medium(ghost.View("", 2, words, 3, "ghost", seed)) for seed in range(20)} == {"c"}
    view = ghost.View("z", 2, words, 3, "ghost", 1)
    assert (medium(view), ghost.bot("easy")(view)) == (word[1], ghost.CHALLENGE)


def test_a_bot_challenges_a_bluff_that_it_could_reverse():
    game = ghost.Game(["a", "b"], Lexicon(["cat"]), variant="superduperghost", seed=1)
    game.play("a")
    game.play("c")
    assert ghost.bot("perfect")(game.view()) == ghost.CHALLENGE

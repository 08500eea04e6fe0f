import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgames import Lexicon, errors, ghost
from wordgames.ghost import Game, Round

WORDS = Lexicon(["asp", "dawdling", "cat", "at", "scatter"])
VARIANTS = ["ghost", "superghost", "superduperghost"]


def play(game, turns):
    return [game.play(turn) for turn in turns][-1]


def test_three_players():
    game = Game(["1", "2", "3"], WORDS, seed=1)
    assert play(game, "ASP") == Round("3", "word", "asp", "asp")
    assert (game.to_move, game.fragment) == ("3", "")
    assert play(game, "DAWDLING").loser == "1"
    assert game.letters == {"1": "G", "2": "", "3": "G"}


def test_challenges_and_giving_up():
    game = Game(["a", "b", "c"], WORDS)
    assert play(game, "dx?") == Round("b", "bluff", "dx")
    play(game, "da")
    assert game.challenge("b") == Round("b", "wrong-challenge", "da", "dawdling")
    assert play(game, "at?") == Round("c", "bluff", "at")  # AT is too short to count
    assert play(game, [ghost.GIVE_UP]) == Round("c", "gave-up", "")


def test_the_game_ends_on_ghost_or_with_the_last_player():
    short, long = (Game(["a", "b", "c"], WORDS, last_standing=flag) for flag in (False, True))
    for game in short, long:
        play(game, "@" * 5)
    assert (short.is_over, short.winners) == (True, ("b", "c"))
    assert (long.is_over, long.winners, long.to_move, long.view().players) == (False, (), "b", 2)
    assert play(long, "cat@@@@").loser == "b"
    assert long.winners == ("c",)
    with pytest.raises(errors.IllegalMoveError, match="over"):
        short.play("a")


@pytest.mark.parametrize(
    ("variant", "allowed"),
    list(zip(VARIANTS, [{"att"}, {"att", "cat"}, {"att", "cat", "tac", "sta"}], strict=True)),
)
def test_what_each_variant_allows(variant, allowed):
    game = Game(["a", "b"], WORDS, variant=variant, min_length=5)
    play(game, "at")
    for turn in "att", "cat", "tac", "sta", "act", "at", "scat", "1", "":
        twin = copy.copy(game)
        if turn in allowed:
            twin.play(turn)
        else:
            with pytest.raises(errors.IllegalMoveError):
                twin.play(turn)
        assert twin.fragment == (turn if turn in allowed else "at")


def test_bad_challenges_and_seats():
    game = Game(["a", "b"], WORDS)
    with pytest.raises(errors.IllegalMoveError, match="no letter"):
        game.play("?")
    game.play("c")
    with pytest.raises(errors.IllegalMoveError, match="their own"):
        game.challenge("a")
    with pytest.raises(errors.ArgumentError, match="not a player"):
        game.challenge("z")
    for names in ["a"], ["a", "a"], ["a", " "], list("abcdefghij"), "ab":
        with pytest.raises(errors.WordGamesError):
            Game(names, WORDS)
    assert pickle.loads(pickle.dumps(game)).view() == game.view()


@given(
    st.sets(st.text("abc", min_size=3, max_size=6), min_size=1, max_size=12),
    st.sampled_from(VARIANTS),
    st.randoms(use_true_random=False),
)
def test_the_perfect_bot_wins_from_the_winning_side(words, variant, rng):
    lexicon = Lexicon(words)
    starts = ghost.solve(lexicon, variant=variant).winning_openings
    game = Game(["bot", "other"] if starts else ["other", "bot"], lexicon, variant=variant, seed=1)
    while not game.rounds:
        letter, fragment = rng.choice("abc"), game.fragment
        turn = letter + fragment if variant != "ghost" and rng.random() < 0.5 else letter
        game.play(ghost.bot()(game.view()) if game.to_move == "bot" else turn)
    assert game.rounds[0].loser == "other"


def test_a_lost_bot_bluffs():
    game = Game(["a", "b"], WORDS, seed=1)
    play(game, "ca")
    assert game.play(ghost.bot()(game.view())) is None
    assert game.play(ghost.bot()(game.view())).reason == "bluff"


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_easier_bots_lose_and_seeds_repeat(level):
    def rounds(seed):
        game = Game([level, "perfect"], seed=seed)
        while not game.is_over:
            game.play(ghost.bot(game.to_move)(game.view()))
        assert game.winners == ("perfect",)
        return game.rounds

    assert rounds(1) == rounds(1) != rounds(2)


def test_a_bot_answers_a_challenge_from_the_words_that_it_knows():
    game = Game(["a", "b"])
    play(game, "ds")
    assert [ghost.bot(name).word_for(game.view()) for name in ghost.BOT_NAMES] == ["", "", "dso"]
    with pytest.raises(errors.ArgumentError, match="easy, medium, perfect"):
        ghost.BuiltInBot("hard")
    with pytest.raises(errors.ArgumentTypeError):
        ghost.bot().word_for("ds")


@pytest.mark.parametrize(
    ("variant", "known", "turns", "hint"),
    [
        ("ghost", None, "ca", "L is safe: the next player must finish CALF."),
        ("ghost", None, "x", "No word of 3 or more letters begins with X. Challenge it."),
        ("superghost", None, "a", "T at the end (AT) is safe: the next player must finish CAT."),
        ("superghost", None, "x", "No word of 3 or more letters contains X. Challenge it."),
        (
            "superghost",
            ["dog"],
            "t",
            "No known word goes on from T."
            " A at the front (AT) is safe: the next player must finish CAT.",
        ),
    ],
)
def test_hints(variant, known, turns, hint):
    words = Lexicon(["cat", "calf", "dog", "bear"])
    game = Game(["a", "b"], words, variant=variant, known=known and Lexicon(known))
    play(game, turns)
    assert (game.tree.variant, ghost.hint(game)) == (variant, hint)


def test_a_finished_game_has_no_hint():
    game = Game(["a", "b"], WORDS)
    play(game, "@" * 5)
    with pytest.raises(errors.PositionError, match="over"):
        ghost.hint(game)


def test_a_decomposed_letter_is_one_letter_even_after_its_base():
    game = ghost.Game(["Ann", "Bo"], Lexicon(["café"]))
    for turn in "e", "E\u0301":
        game.play(turn)
    assert game.fragment == "eé"


def test_a_ligature_cannot_play_two_letters():
    with pytest.raises(errors.IllegalMoveError, match="joins several letters"):
        Game(["a", "b"], Lexicon(["find"])).play("ﬁ")


def test_a_deep_copy_keeps_the_extras_as_they_are():
    game = Game(["a", "b"], WORDS)
    game.extras[1] = (2, 3)
    assert copy.deepcopy(game).extras == {1: (2, 3)}

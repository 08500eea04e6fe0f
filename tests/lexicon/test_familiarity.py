from itertools import product

import pytest

from wordgames import Lexicon, ghost
from wordgames.lexicon._familiarity import familiar_words

GREEK = ["".join(letters) for letters in product("αβγδ", repeat=4)]
ENGLISH = Lexicon.default(vocabulary="basic")[::160][:256]


@pytest.mark.parametrize("words", [GREEK, ENGLISH], ids=["greek", "english"])
@pytest.mark.parametrize(("level", "count"), [("easy", 64), ("medium", 128)])
def test_the_weaker_bots_know_the_heaviest_words(words, level, count):
    lexicon = Lexicon({word: index for index, word in enumerate(words)})
    assert list(familiar_words(lexicon, level)) == words[-count:]


def test_words_of_equal_weight_are_picked_from_the_whole_alphabet():
    known = familiar_words(Lexicon(dict.fromkeys(GREEK, 1) | {"δδδδ": 2}), "easy")
    assert "δδδδ" in known
    assert (len(known), known.next_letters()) == (64, "αβγδ")


def test_the_easy_ghost_bot_keeps_to_common_words_in_a_list_with_other_entries():
    weights = dict.fromkeys(GREEK, 1) | dict.fromkeys(GREEK[-64:], 9) | {"α-β": 1}
    lexicon = Lexicon(weights, letters_only=False)
    games = [ghost.Game(["a", "b"], lexicon, seed=seed) for seed in range(10)]
    assert {ghost.bot("easy")(game.view()) for game in games} == {"δ"}


def test_on_the_embedded_list_they_know_a_vocabulary():
    assert familiar_words(Lexicon.default(), "easy") == Lexicon.default(vocabulary="basic")

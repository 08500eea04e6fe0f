from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pettingzoo.test import api_test, seed_test

from wordgames import Lexicon, errors, ghost, testing
from wordgames.envs import ghost_v0, scrabble_v0
from wordgames.envs._scrabble_actions import TurnBuilder
from wordgames.scrabble import PASS, TWELVE, Exchange

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize(
    ("module", "options"),
    [
        (ghost_v0, {}),
        (ghost_v0, {"players": 4, "variant": "superduperghost"}),
        (scrabble_v0, {}),
        (scrabble_v0, {"rules": TWELVE, "players": 3}),
    ],
)
def test_pettingzoos_own_tests(module, options, capsys):
    api_test(module.env(**options), num_cycles=300)
    seed_test(lambda: module.env(**options), num_cycles=100)
    assert "Passed API test" in capsys.readouterr().out


def reachable(view, actions=()):
    def builder():
        made = TurnBuilder(view)
        for action in actions:
            made.add(action)
        return made

    for action in builder().legal_actions():
        turn = builder().add(action)
        yield from [turn] if turn is not None else reachable(view, (*actions, action))


@given(st.data())
def test_the_actions_reach_every_legal_turn_and_no_other(data):
    words = data.draw(testing.lexicons(min_size=4, max_size=8, max_length=3))
    rules = data.draw(testing.rule_sets(alphabet="abc", max_side=3)).replace(rack_size=3)
    view = data.draw(testing.games(rules, words, max_turns=4)).view()
    sizes = range(1, min(len(view.rack), view.bag_size) + 1) if view.can_exchange else ()
    exchanges = {Exchange("".join(x)) for size in sizes for x in combinations(view.rack, size)}
    assert set(reachable(view)) == {PASS, *exchanges, *view.board.legal_moves(view.rack)}


def test_a_round_of_ghost():
    env = ghost_v0.raw_env(Lexicon(["cat"]), render_mode="ansi")
    env.reset(seed=1)
    with pytest.raises(errors.IllegalMoveError, match="masked"):
        env.step(1)
    for letter in "cat":
        env.step(2 + "act".index(letter))
    assert (env.render(), env.rewards) == ("CAT", {"player_0": -1, "player_1": 1})
    assert env.observe("player_1")["observation"].tolist() == [2, 1, 3, 0]


def test_every_letter_action_adds_that_letter_even_if_unicode_joins_it_to_another():
    words = Lexicon(["কেলা"])
    letters = words.alphabet
    env = ghost_v0.raw_env(words, variant="superduperghost")
    for turns in product(product(range(4), letters[2:]), repeat=3):
        env.reset(seed=1)
        fragment = ""
        for placement, letter in turns:
            env.step(2 + placement * len(letters) + letters.index(letter))
            base = fragment[::-1] if placement >= 2 else fragment
            fragment = letter + base if placement % 2 else base + letter
        assert env.game.fragment == fragment
        assert ghost.Game.from_json(env.game.to_json(), lexicon=words).fragment == fragment

"""Strategies for positions, games and turns."""

from random import Random

from hypothesis import assume, reject
from hypothesis import strategies as st

from wordgames import ghost
from wordgames._core.support.limits import MAX_GHOST_PLAYERS
from wordgames.lexicon import Lexicon
from wordgames.scrabble import CHALLENGE, PASS, Exchange, Game, Move, Position, Rules, Turn, View
from wordgames.scrabble._board.position import PLAYER_LIMIT
from wordgames.scrabble._game.state import CHALLENGE_RULES
from wordgames.scrabble._pieces.ending import pass_limit
from wordgames.scrabble._pieces.move import BLANK
from wordgames.testing._slots import slots, unplayed
from wordgames.testing._strategies import SEEDS, boards, lexicons, rule_sets

_NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
_PLAY_SHARE = 0.8
_PHONY_SHARE = 0.3  # of plays, under a challenge rule


@st.composite
def positions(
    draw: st.DrawFn, rules: Rules | None = None, lexicon: Lexicon | None = None
) -> Position:
    """Positions of two players on any of `boards`, with both racks known and full."""
    board = draw(boards(rules, lexicon=lexicon))
    left, size = list(unplayed(board).elements()), board.rules.rack_size
    assume(len(left) >= 2)
    Random(draw(SEEDS)).shuffle(left)
    first = min(size, len(left) - 1)
    return Position(
        board,
        [left[:first], left[first : first + size]],
        scores=[draw(st.integers(0, 500)) if board.moves else 0 for _ in range(2)],
        scoreless_turns=draw(st.integers(0, pass_limit(board.rules, 2) - 1)),
    )


@st.composite
def games(
    draw: st.DrawFn,
    rules: Rules | None = None,
    lexicon: Lexicon | None = None,
    *,
    max_turns: int = 12,
) -> Game:
    """Games of 2 to 4 players after some `turns`. Some are over.

    With a *lexicon*, they come under every challenge rule. Without one, any letters are a word.
    """
    rules = rules or draw(rule_sets(alphabet=(lexicon and lexicon.alphabet) or "abc"))
    most = min(PLAYER_LIMIT, (len(rules.tiles) - 1) // rules.rack_size + 1)
    game = Game(
        rules,
        _NAMES[: draw(st.integers(2, max(most, 2)))],
        lexicon,
        seed=draw(SEEDS),
        challenge="void" if lexicon is None else draw(st.sampled_from(CHALLENGE_RULES)),
    )
    for _ in range(draw(st.integers(0, max_turns))):
        if not game.is_over:
            game.play(_random_turn(game, Random(game.view().seed)))
    return game


@st.composite
def turns(draw: st.DrawFn, game: Game) -> Turn:
    """Turns that *game* accepts now: plays, exchanges, passes and challenges.

    Under a challenge rule, some plays are phonies. If the game is over, the example is discarded.
    """
    if game.is_over:
        reject()
    return _random_turn(game, Random(draw(SEEDS)))


@st.composite
def ghost_games(
    draw: st.DrawFn, lexicon: Lexicon | None = None, *, max_turns: int = 30
) -> ghost.Game:
    """Games of Ghost for 2 to 9 players after some turns, with bluffs and challenges among them."""
    lexicon = draw(lexicons()) if lexicon is None else lexicon
    game = ghost.Game(
        _NAMES[: draw(st.integers(2, MAX_GHOST_PLAYERS))],
        lexicon,
        min_length=draw(st.integers(1, 4)),
        last_standing=draw(st.booleans()),
        seed=(seed := draw(SEEDS)),
    )
    rng = Random(seed)
    for _ in range(draw(st.integers(0, max_turns))):
        if game.is_over:
            break
        letters = lexicon.next_letters(game.fragment)
        others = [*lexicon.alphabet[:1], ghost.GIVE_UP, *[ghost.CHALLENGE] * len(game.fragment)]
        game.play(rng.choice(letters if letters and rng.random() < _PLAY_SHARE else others))
    return game


def _random_turn(game: Game, rng: Random) -> Turn:
    view = game.view()
    rack, tiles = view.position._racks[0], game.rules.tiles
    if view.can_challenge and rng.random() < _PHONY_SHARE:
        return CHALLENGE
    if view.can_play and rng.random() < _PLAY_SHARE:
        may_be_phony = game.challenge != "void" and rng.random() < _PHONY_SHARE
        if move := _random_play(view, rng, may_be_phony):
            return move
    if view.can_exchange and rng.random() < 0.5:
        count = rng.randint(1, min(len(rack), view.bag_size))
        return Exchange(tiles._write_rack(rng.sample(rack, count)))
    return PASS


def _random_play(view: View, rng: Random, may_be_phony: bool) -> Move | None:
    board, rack = view.board, view.position._racks[0]
    if board.lexicon is not None and not may_be_phony:
        moves = board.legal_moves(rack)
        return rng.choice(moves).move if moves else None
    if slot := next((each for each in slots(board, rng) if len(each) <= len(rack)), None):
        return Move(
            (
                square,
                rng.choice(board.rules.tiles.letters) if tile == BLANK else tile,
                tile == BLANK,
            )
            for square, tile in zip(slot, rng.sample(rack, len(slot)), strict=True)
        )
    return None

"""Strategies for positions, games and turns, and the registration of types with hypothesis."""

from random import Random

from hypothesis import assume, reject
from hypothesis import strategies as st

from wordgames import ghost, scrabble
from wordgames._core.support.limits import MAX_SIDE
from wordgames.lexicon import Lexicon
from wordgames.scrabble import CHALLENGE, PASS, Exchange, Game, Move, Position, Rules, Turn, View
from wordgames.scrabble._board.position import PLAYER_LIMIT, racks_of
from wordgames.scrabble._game.state import CHALLENGE_RULES
from wordgames.scrabble._pieces.ending import pass_limit
from wordgames.scrabble._pieces.move import BLANK
from wordgames.scrabble._pieces.tiles import codec_of
from wordgames.testing._cases import alphabet_for
from wordgames.testing._slots import slots, unplayed
from wordgames.testing._strategies import SEEDS, boards, legal_moves, lexicons, rule_sets

_NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")

# These shares are guesses, meant to make every kind of turn common.
# This share of turns try to play tiles, or in Ghost to add an honest letter.
_PLAY_SHARE = 0.8
# Under a challenge rule, this share of plays ignore the lexicon, and this share are challenged.
_PHONY_SHARE = 0.3


@st.composite
def positions(
    draw: st.DrawFn, rules: Rules | None = None, lexicon: Lexicon | None = None
) -> Position:
    """Generate positions of two players on any of `boards`, with both racks known.

    The racks are full if enough tiles are left.

    Args:
        draw: Hypothesis supplies this, so leave it out.
        rules: The rules; by default small random ones, like those of `rule_sets`.
        lexicon: The words. Without it, any letters are a word.

    Returns:
        A strategy for the positions.
    """
    board = draw(boards(rules, lexicon=lexicon))
    left, size = list(unplayed(board).elements()), board.rules.rack_size
    assume(len(left) >= 2)
    Random(draw(SEEDS)).shuffle(left)
    # The first rack leaves at least one tile for the second.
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
    """Generate games of 2 to 4 players after some `turns`. Some are over.

    Args:
        draw: Hypothesis supplies this, so leave it out.
        rules: The rules; by default any of `rule_sets`.
        lexicon: The words. With it, games come under every challenge rule. Without it, any
            letters are a word.
        max_turns: The most turns that have been taken.

    Returns:
        A strategy for the games.
    """
    rules = rules or draw(rule_sets(alphabet=alphabet_for(lexicon)))
    # There must be enough tiles to fill every rack but the last, which needs at least one.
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
    """Generate turns that a game accepts next: plays, exchanges, passes and challenges.

    Under a challenge rule, some plays are phonies.

    Args:
        draw: Hypothesis supplies this, so leave it out.
        game: The game. If it is over, the example is discarded.

    Returns:
        A strategy for the turns.
    """
    if game.is_over:
        reject()
    return _random_turn(game, Random(draw(SEEDS)))


@st.composite
def ghost_games(
    draw: st.DrawFn, lexicon: Lexicon | None = None, *, max_turns: int = 30
) -> ghost.Game:
    """Generate games of Ghost for 2 to 9 players, whose turns include bluffs and challenges.

    Args:
        draw: Hypothesis supplies this, so leave it out.
        lexicon: The words; by default any of `lexicons`.
        max_turns: The most turns that have been taken.

    Returns:
        A strategy for the games.
    """
    lexicon = draw(lexicons()) if lexicon is None else lexicon
    game = ghost.Game(
        _NAMES[: draw(st.integers(2, ghost.PLAYER_LIMIT))],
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
        # The other turns are a likely bluff, giving up, and a challenge, which grows likelier with
        # each letter and is never the first turn of a round.
        others = [*lexicon.alphabet[:1], ghost.GIVE_UP, *[ghost.CHALLENGE] * len(game.fragment)]
        game.play(rng.choice(letters if letters and rng.random() < _PLAY_SHARE else others))
    return game


def register_types() -> None:
    """Tell hypothesis which strategy ``st.from_type`` should use for each of our types."""
    indexes = st.integers(0, MAX_SIDE - 1)
    st.register_type_strategy(Lexicon, lexicons())
    st.register_type_strategy(Rules, rule_sets())
    st.register_type_strategy(scrabble.TileSet, rule_sets().map(lambda rules: rules.tiles))
    st.register_type_strategy(scrabble.Square, st.builds(scrabble.Square, indexes, indexes))
    st.register_type_strategy(scrabble.Board, boards())
    st.register_type_strategy(Move, boards().flatmap(legal_moves))
    st.register_type_strategy(Position, positions())
    st.register_type_strategy(Game, games())
    st.register_type_strategy(View, games().map(Game.view))
    st.register_type_strategy(scrabble.Record, games().map(Game.record))
    st.register_type_strategy(ghost.Game, ghost_games())


def _random_turn(game: Game, rng: Random) -> Turn:
    """Return a random turn that the game accepts."""
    view = game.view()
    rack, codec = racks_of(view.position)[0], codec_of(game.rules.tiles)
    if view.can_challenge and rng.random() < _PHONY_SHARE:
        return CHALLENGE
    if view.can_play and rng.random() < _PLAY_SHARE:
        may_be_phony = game.challenge != "void" and rng.random() < _PHONY_SHARE
        if move := _random_play(view, rng, may_be_phony):
            return move
    if view.can_exchange and rng.random() < 0.5:
        count = rng.randint(1, min(len(rack), view.bag_size))
        return Exchange(codec.write_rack(rng.sample(rack, count)))
    return PASS


def _random_play(view: View, rng: Random, may_be_phony: bool) -> Move | None:
    """Return a random play from the rack, or None. With *may_be_phony*, words are not checked."""
    board, rack = view.board, racks_of(view.position)[0]
    if board.lexicon is not None and not may_be_phony:
        moves = board.legal_moves(rack)
        return rng.choice(moves).move if moves else None
    slot = next((each for each in slots(board, rng) if len(each) <= len(rack)), None)
    if slot is None:
        return None
    placements = []
    for square, tile in zip(slot, rng.sample(rack, len(slot)), strict=True):
        letter = rng.choice(board.rules.tiles.letters) if tile == BLANK else tile
        placements.append((square, letter, tile == BLANK))
    return Move(placements)

"""Tell ``st.from_type`` how to make the library's types."""

from operator import attrgetter

from hypothesis import strategies as st

from wordgames import ghost
from wordgames._core.support.limits import MAX_SIDE
from wordgames.lexicon import Lexicon
from wordgames.scrabble import Board, Game, Move, Position, Record, Rules, Square, TileSet, View
from wordgames.testing._games import games, ghost_games, positions
from wordgames.testing._strategies import boards, legal_moves, lexicons, rule_sets


def register_types() -> None:
    indexes = st.integers(0, MAX_SIDE - 1)
    st.register_type_strategy(Lexicon, lexicons())
    st.register_type_strategy(Rules, rule_sets())
    st.register_type_strategy(TileSet, rule_sets().map(attrgetter("tiles")))
    st.register_type_strategy(Square, st.builds(Square, indexes, indexes))
    st.register_type_strategy(Board, boards())
    st.register_type_strategy(Move, boards().flatmap(legal_moves))
    st.register_type_strategy(Position, positions())
    st.register_type_strategy(Game, games())
    st.register_type_strategy(View, games().map(Game.view))
    st.register_type_strategy(Record, games().map(Game.record))
    st.register_type_strategy(ghost.Game, ghost_games())

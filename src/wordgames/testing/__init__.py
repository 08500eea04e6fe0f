"""Checks of your own referee or Ghost advisor, and Hypothesis strategies for property tests.

They need the ``testing`` extra. All shrink towards small boards, few tiles and early letters.
Importing this module also registers the library's types for ``st.from_type``.
"""
# The check for hypothesis has to come before the imports that need it.
# ruff: noqa: E402

from wordgames._support.extras import imported

imported("hypothesis", "testing")

from wordgames.testing._advisor import check_advisor
from wordgames.testing._games import games, ghost_games, positions, register_types, turns
from wordgames.testing._referee import check_referee
from wordgames.testing._strategies import (
    boards,
    illegal_moves,
    legal_moves,
    lexicons,
    placements,
    racks,
    rule_sets,
    word_lists,
)

__all__ = [
    "boards",
    "check_advisor",
    "check_referee",
    "games",
    "ghost_games",
    "illegal_moves",
    "legal_moves",
    "lexicons",
    "placements",
    "positions",
    "racks",
    "rule_sets",
    "turns",
    "word_lists",
]

register_types()
del register_types

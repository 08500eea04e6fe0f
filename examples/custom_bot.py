"""A Scrabble bot with one idea, measured against the built-in "equity".

python examples/custom_bot.py [GAMES]
"""

import sys

from wordgames import Lexicon, scrabble

RESERVE = {"?": 25, "S": 8}  # the points that a play must gain to be worth spending each


def thrifty(view: scrabble.View) -> scrabble.Turn:
    """Play for points, but save blanks and esses for a play that deserves them."""

    def worth(candidate: scrabble.Candidate) -> int:
        spent = ("?" if tile.blank else tile.letter for tile in candidate.move)
        return candidate.points - sum(RESERVE.get(tile, 0) for tile in spent if view.bag_size)

    if candidates := view.board.legal_moves(view.rack).top(50):
        return max(candidates, key=worth)
    return scrabble.Exchange(view.rack) if view.can_exchange else scrabble.PASS


def main(games: int = 500) -> None:
    print(scrabble.selfplay(scrabble.STANDARD, Lexicon.default(), (thrifty, "equity"), games=games))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

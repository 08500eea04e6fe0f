"""Fit a value for each tile on self-play, and try it in a tournament. It needs numpy."""

import numpy as np

from wordgames import Lexicon, scrabble
from wordgames.scrabble import PASS, STANDARD


def fitted_values(words: Lexicon, games: int) -> np.ndarray:
    """Regress the points of a player's next two turns on the tiles that they keep."""
    kept, gains = [], []
    for batch in scrabble.selfplay_arrays(STANDARD, words, ["greedy"] * 2, games=games, seed=1):
        is_usable = (batch.game[:-4] == batch.game[4:]) & (batch.bag_size[:-4] > 20)
        kept.append(batch.leave[:-4][is_usable])
        gains.append((batch.points[2:-2] + batch.points[4:])[is_usable])
    features = np.concatenate(kept).astype(float)
    with_constant = np.column_stack([features, np.ones(len(features))])
    weights = np.linalg.lstsq(with_constant, np.concatenate(gains), rcond=None)[0]
    return np.asarray(weights[:-1])


def main(games: int = 4000) -> None:
    words = Lexicon.default()
    values = fitted_values(words, games)

    def learned(view: scrabble.View) -> scrabble.Turn:
        if not (moves := view.board.legal_moves(view.rack)):
            return PASS
        arrays = moves.arrays()
        worth = arrays.points + arrays.leave @ values if view.bag_size else arrays.points
        return moves[int(worth.argmax())]

    print(f"A blank is worth {values[-1]:.0f} points.")
    print(
        scrabble.tournament(
            STANDARD, words, ["greedy", learned, "equity"], games=games // 5, seed=1
        )
    )


if __name__ == "__main__":
    main()

"""Every pair of Ghost bots plays some games, and a bot of our own joins in.

python examples/ghost_tournament.py [GAMES]
"""

import random
import sys
from collections import Counter
from itertools import permutations

from wordgames import ghost


def careful(view: ghost.View) -> str:
    """Know every word but look no further: add any letter that does not finish one."""
    tree = ghost.WordTree(view.lexicon, min_length=view.min_length)
    options = tree.node(view.fragment).children
    if not options:
        return ghost.CHALLENGE
    choices = [node for node in options if not node.is_word] or options
    return random.Random(view.seed).choice(choices).fragment[-1]


def main(games: int = 20) -> None:
    bots = {name: ghost.bot(name) for name in ("easy", "medium", "perfect")} | {"careful": careful}
    wins: Counter[str] = Counter()
    for pair in permutations(bots, 2):
        for seed in range(games):
            game = ghost.Game(pair, seed=seed)
            while not game.is_over:
                game.play(bots[game.to_move](game.view()))
            wins.update(game.winners)
    for name in sorted(bots, key=wins.__getitem__, reverse=True):
        print(f"{name:8} won {wins[name]} of {2 * games * (len(bots) - 1)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""The player that the bots' levels are measured against, in the tests and in the benchmarks."""

import random
from functools import cache

from wordgames import Lexicon, ghost

BASIC = Lexicon.default(vocabulary="basic")


@cache
def turns_from(fragment, variant):
    return basic_tree(variant).node(fragment).children


@cache
def basic_tree(variant):
    return ghost.WordTree(BASIC, variant=variant)


def casual_turn(view):
    """Play at random towards a basic word without finishing one, or challenge if none fits."""
    if not (nodes := turns_from(view.fragment, view.variant)):
        return ghost.CHALLENGE
    choices = [node for node in nodes if not node.is_word] or nodes
    return random.Random(view.seed).choice(choices).fragment


def games_against(level, games, *, variant="ghost", players=2):
    """Yield seeded games, played until one player is left. The casual player takes each seat."""
    bot, names = ghost.bot(level), ["casual", *(f"bot {n}" for n in range(1, players))]
    for seed in range(games):
        seat = seed % players
        game = ghost.Game(
            names[seat:] + names[:seat], variant=variant, last_standing=True, seed=seed
        )
        while not game.is_over:
            game.play((casual_turn if game.to_move == "casual" else bot)(game.view()))
        yield game


def casual_wins(level, games, **options):
    return sum(game.winners == ("casual",) for game in games_against(level, games, **options))


def openings(level, rounds, *, variant="ghost", players=2):
    """Return the different letters with which a bot opens so many rounds."""
    views = (ghost.View("", players, Lexicon.default(), 3, variant, seed) for seed in range(rounds))
    return set(map(ghost.bot(level), views))

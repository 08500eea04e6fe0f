"""Endgames and pre-endgames by trying every turn of a real game."""

from collections import defaultdict
from functools import reduce
from itertools import combinations, permutations, product

from hypothesis import assume
from hypothesis import strategies as st

from wordgames import Lexicon, testing
from wordgames.scrabble import PASS, Exchange, Game, TileSet


def lead(game, name):
    return 2 * game.scores[name] - sum(game.scores.values())


def turns(game):
    view = game.view()
    sizes = range(1, min(len(view.rack), view.bag_size) + 1) if view.can_exchange else ()
    racks = {"".join(tiles) for size in sizes for tiles in combinations(view.rack, size)}
    plays = [move for move, _ in view.board.legal_moves(view.rack)]
    return [*plays, PASS, *map(Exchange, sorted(racks))]


def after(game, turn):
    game = game.copy()
    game.play(turn)
    return game


def gain(game, turn, known):
    """The mover's gain from here with this turn, if both then play the endgame perfectly."""
    later, name = after(game, turn), game.to_move
    return lead(later, name) - lead(game, name) - (0 if later.is_over else minimax(later, known))


def minimax(game, known):
    position = game.view().position
    key = frozenset(position.board), position.racks[0], position.scoreless_turns, position.passes
    if key not in known:
        known[key] = max(gain(game, turn, known) for turn in turns(game))
    return known[key]


@st.composite
def late_games(draw, bag_size, rack_size=3, **changes):
    """Games on tiny boards, under any kind of ending, with this many tiles in the bag."""
    rules = draw(testing.rule_sets(max_side=3))
    words = draw(testing.word_lists(min_size=8, max_length=3))
    blanks = min(rules.tiles.blanks, 1)
    count = 2 * rack_size + bag_size + draw(st.sampled_from([0, 2, 3])) - blanks
    tiles = {x: (len(range(n, count, 3)), rules.tiles.points(x)) for n, x in enumerate("ABC")}
    limit = draw(st.integers(1, 4))
    rules = rules.replace(
        tiles=TileSet(tiles, blanks=blanks), rack_size=rack_size, scoreless_turns=limit, **changes
    )
    game = Game(rules, ["a", "b"], Lexicon(words), seed=draw(st.integers(0, 9)))
    while not game.is_over and game.view().bag_size > bag_size:
        plays = game.board.legal_moves(game.view().rack)
        game.play(draw(st.sampled_from(plays)) if plays else PASS)
    if not game.is_over and draw(st.booleans()):
        game.play(PASS)
    assume(not game.is_over and game.view().bag_size == bag_size)
    return game


def deals(position):
    """A game for each order of the bag, with the opponent holding the rest."""
    unseen, games = position.unseen, []
    for order in permutations(range(len(unseen)), position.bag_size):
        rack = [tile for index, tile in enumerate(unseen) if index not in order]
        games.append(Game.from_position(position, bag=rack + [unseen[i] for i in order], seed=1))
    return games


def worst_case(games, turn):
    """The mover's best mean share of the win, if each draw meets its worst replies."""
    mover, known = games[0].to_move, {}

    def share(game):
        final = lead(game, mover)
        if not game.is_over:
            final += minimax(game, known) * (1 if game.to_move == mover else -1)
        return (final > 0) + (final == 0) / 2

    def strategies(states):
        """Each strategy's share for every draw. *states* are pairs of a draw and a game."""
        shares, sights = [1.0] * len(games), defaultdict(list)
        for draw, game in states:
            if game.is_over or not game.view().bag_size:
                shares[draw] = min(shares[draw], share(game))
            else:
                sights[game.view(mover).to_json()].append((draw, game))
        return reduce(both, map(choices, sights.values()), {tuple(shares)})

    def both(ones, others):
        return {tuple(map(min, one, other)) for one, other in product(ones, others)}

    def choices(states):
        if states[0][1].to_move != mover:
            return strategies([(n, after(game, x)) for n, game in states for x in turns(game)])
        taken = ([(n, after(game, x)) for n, game in states] for x in turns(states[0][1]))
        return set().union(*map(strategies, taken))

    return max(
        map(sum, strategies([(n, after(game, turn)) for n, game in enumerate(games)]))
    ) / len(games)

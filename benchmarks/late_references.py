"""Positions with a few tiles in the bag, and the chances of their turns by proof or by long runs.

The results take minutes to work out, so they are kept in build/. Delete them there after a change
to the embedded list, the leave values or the win model.
"""

import json
import math
from collections import Counter
from itertools import count, islice, permutations
from pathlib import Path
from random import Random

from wordgames import Lexicon
from wordgames._core.scrabble import Player, Solver, TranspositionTable, world_of
from wordgames.scrabble import STANDARD, Game, Position, bot, win_chance
from wordgames.scrabble._analysis.evaluation import top_by_equity
from wordgames.scrabble._analysis.win_model import core_win_model
from wordgames.scrabble._board.position import viewpoint_of
from wordgames.scrabble._leave_values import leave_table
from wordgames.scrabble._pieces.tiles import codec_of

FOLDER = Path("build/late-chances")
# Nothing was tuned on the games from this seed on.
UNSEEN_SEED = 500_000
# With one tile in the bag, a turn is left out if one of its endgames is not proved in these nodes.
PROOF_NODES = 30_000
# With more, a turn is played out on this many deals, and each endgame gets this many nodes.
LONG_RUN_DEALS, LONG_RUN_NODES = 300, 500


def close_positions(bag_size, first_seed):
    """Yield a seed and its position for each game of self-play that is open with such a bag."""
    for seed in count(first_seed):
        game = Game(STANDARD, ["a", "b"], Lexicon.default(), seed=seed)
        while not game.is_over and game.view().bag_size > bag_size:
            game.play(bot()(game.view()))
        position = game.view().position
        if not game.is_over and position.bag_size == bag_size and 0.1 < win_chance(position) < 0.9:
            yield seed, position


def worlds_of(position):
    """Return every deal if there are few, and otherwise a sample. Each has its weight."""
    unseen, size = codec_of(STANDARD.tiles).encode(position.unseen), position.bag_size
    if math.perm(len(unseen), size) <= LONG_RUN_DEALS:
        bags = Counter(permutations(unseen, size))
    else:
        rng = Random(0)
        bags = Counter(tuple(rng.sample(unseen, size)) for _ in range(LONG_RUN_DEALS))
    view, lead = viewpoint_of(position), position.scores[0] - position.scores[1]
    worlds = []
    for bag, weight in bags.items():
        rack = bytes((Counter(unseen) - Counter(bag)).elements())
        worlds.append((world_of(view, other=rack, bag=bytes(bag), lead=lead), weight))
    return worlds


def chances_in(position):
    """Return the chances of the ten turns of most equity, or with a fuller bag of three of them.

    While tiles are left in the bag, both sides play as in a simulation's searched rollouts.
    """
    needs_proof, worlds = position.bag_size == 1, worlds_of(position)
    leaves = leave_table(None, position.board)
    player = Player(leaves, core_win_model(None, STANDARD, leaves))
    solver = Solver(worlds[0][0].rulebook, TranspositionTable(1 << 25), shares_table=False)
    limits = {"nodes": PROOF_NODES if needs_proof else LONG_RUN_NODES, "seconds": math.inf}
    options, chances = list(top_by_equity(position, None, 10).items()), {}
    for turn, option in options if needs_proof else options[:9:3]:
        won, outcomes = 0, {}
        for world, weight in worlds:
            endgame = world.after(option).played_to_empty_bag(player, credits_planning=True)
            if endgame.key not in outcomes:
                outcomes[endgame.key] = solver.solve_outcome(endgame, wants_spread=False, **limits)
            outcome = outcomes[endgame.key]
            if needs_proof and not (outcome.is_outcome_proven and option.is_play):
                break
            won += weight * ((outcome.lead > 0) + (outcome.lead == 0) / 2)
        else:
            text = position.board.format_move(turn) if option.is_play else str(turn)
            chances[text] = won / sum(weight for _, weight in worlds)
    return chances


def references(bag_size, positions, first_seed=UNSEEN_SEED):
    """Yield some positions, each with the chances of its turns."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    path = FOLDER / f"{bag_size}-{first_seed}.jsonl"
    kept = list(map(json.loads, path.read_text().splitlines())) if path.exists() else []
    for row in kept[:positions]:
        yield Position.from_cgp(row["cgp"], lexicon=Lexicon.default()), row["chances"]
    more = close_positions(bag_size, kept[-1]["seed"] + 1 if kept else first_seed)
    for seed, position in islice(more, max(0, positions - len(kept))):
        row = {"seed": seed, "cgp": str(position), "chances": chances_in(position)}
        with path.open("a") as file:
            print(json.dumps(row), file=file)
        yield position, row["chances"]

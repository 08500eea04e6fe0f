"""Choose the turns that a simulation tries."""

from wordgames._core.analysis.simulation import Simulation
from wordgames._core.analysis.worlds import CandidateTurn, turns_of
from wordgames._core.play.leaves import LeaveTable
from wordgames._core.play.match import Viewpoint
from wordgames.scrabble._analysis.simulation.elimination import CandidateStats
from wordgames.scrabble._analysis.turns import Options, without_mirror_images
from wordgames.scrabble._board.board import tiles_on
from wordgames.scrabble._board.bridge import turn_of
from wordgames.scrabble._board.position import Position, board_of, rules_of, scoreless_of
from wordgames.scrabble._pieces.tiles import codec_of


def most_equity(
    position: Position,
    view: Viewpoint,
    leave_values: LeaveTable,
    count: int,
    skips_mirror_images: bool,
) -> list[CandidateTurn]:
    """Return the *count* turns of most equity. The pass comes after all the others."""
    is_skipping = skips_mirror_images and not tiles_on(board_of(position))
    listed = 2 * count if is_skipping else count
    # One more is asked for, since one of the best turns may be an exchange.
    plays = [option for option in turns_of(view, leave_values, listed + 1) if option.is_play]
    others = turns_of(view, leave_values, with_plays=False)
    exchanges = [option for option in others if option.size]
    passes = [option for option in others if not option.size]
    options = sorted(plays + exchanges, key=lambda option: -option.equity)[:listed] + passes
    if is_skipping:
        options = _without_mirror_images(position, options, {})
    return options[:count]


def by_utility(simulation: Simulation, options: list[CandidateTurn]) -> list[CandidateTurn]:
    """Sort the options, with those that the win model values most first."""
    utilities = dict(zip(options, simulation.static_utilities(options), strict=True))
    return sorted(options, key=lambda option: -utilities[option])


def ending_turns(
    position: Position, view: Viewpoint, leave_values: LeaveTable
) -> list[CandidateTurn]:
    """Return the pass and the best exchange of each size, of those that would end the game.

    Only the points left on the rack then matter, so the best exchange gives up the most points.
    """
    rules, scoreless = rules_of(position), scoreless_of(position)
    codec = codec_of(rules.tiles)

    def ends_game(option: CandidateTurn) -> bool:
        kind = "exchange" if option.size else "pass"
        return not scoreless.after(kind, rules).passes_to_end(rules, 2)

    def points_given_up(option: CandidateTurn) -> int:
        return codec.total_points(codec.decode(option.turn.exchanged))

    if scoreless.passes_to_end(rules, 2) > 1:
        return []
    ending = filter(ends_game, turns_of(view, leave_values, with_plays=False))
    best_by_size = {}
    for option in sorted(ending, key=points_given_up):
        best_by_size[option.size] = option  # A later option gives up at least as many points.
    return list(best_by_size.values())


def with_included(
    position: Position, options: list[CandidateTurn], included: Options, skips_mirror_images: bool
) -> list[CandidateStats]:
    """Return the options and then the *included* turns, each once, with no rollouts yet."""
    rules = rules_of(position)
    if skips_mirror_images and included:
        options = _without_mirror_images(position, options, included)
    by_turn = {turn_of(option.turn, rules): option for option in options}
    tried = [CandidateStats(option) for turn, option in by_turn.items() if turn not in included]
    return tried + [CandidateStats(option, is_included=True) for option in included.values()]


def _without_mirror_images(
    position: Position, options: list[CandidateTurn], asked: Options
) -> list[CandidateTurn]:
    """Keep one of each two mirrored openings: the one that was asked for, or else the first."""
    rules = rules_of(position)
    by_turn = {turn_of(option.turn, rules): option for option in options}
    return [by_turn[turn] for turn in without_mirror_images(position, list(by_turn), asked)]

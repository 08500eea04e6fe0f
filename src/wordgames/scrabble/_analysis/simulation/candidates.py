"""Choose the turns that a simulation tries."""

from wordgames._core.scrabble import CandidateTurn, turns_of
from wordgames.scrabble._analysis.simulation.elimination import CandidateStats
from wordgames.scrabble._analysis.simulation.rollouts import Rollouts
from wordgames.scrabble._analysis.turns import Options, by_turn, without_mirror_images
from wordgames.scrabble._board.board import tiles_on
from wordgames.scrabble._board.position import board_of, rules_of, scoreless_of
from wordgames.scrabble._pieces.tiles import codec_of

# The win model picks the candidates among this many times as many turns. It is a guess.
_SCREENED_PER_CANDIDATE = 5


def most_equity(
    runner: Rollouts, count: int, *, skips_mirror_images: bool = False
) -> list[CandidateTurn]:
    """Return the *count* turns of most equity. The pass comes after all the others."""
    position, view, leave_values = runner.position, runner.view, runner.leave_values
    is_skipping = skips_mirror_images and not tiles_on(board_of(position))
    listed = 2 * count if is_skipping else count
    # One more is asked for, since one of the best turns may be an exchange.
    plays = [option for option in turns_of(view, leave_values, listed + 1) if option.is_play]
    others = turns_of(view, leave_values, with_plays=False)
    exchanges = [option for option in others if option.size]
    passes = [option for option in others if not option.size]
    options = sorted(plays + exchanges, key=lambda option: -option.equity)[:listed] + passes
    if is_skipping:
        options = list(without_mirror_images(position, by_turn(position, options), {}).values())
    return options[:count]


def most_promising(runner: Rollouts, count: int, shown: int) -> tuple[Options, Options]:
    """Return *count* turns to choose among, and the spare ones that make up *shown* turns in all.

    If the win model sees the board, it picks them from a longer list of the turns of most equity.
    """
    screened = _SCREENED_PER_CANDIDATE * count if runner.sees_board else count
    options = most_equity(runner, max(screened, shown), skips_mirror_images=True)
    if runner.sees_board and len(options) > count:
        utilities = dict(zip(options, runner.simulation.static_utilities(options), strict=True))
        options.sort(key=lambda option: -utilities[option])
    chosen, spare = options[:count] + ending_turns(runner), options[count:shown]
    return by_turn(runner.position, chosen), by_turn(runner.position, spare)


def ending_turns(runner: Rollouts) -> list[CandidateTurn]:
    """Return the pass and the best exchange of each size, of those that would end the game.

    Only the points left on the rack then matter, so the best exchange gives up the most points.
    These turns are worth trying only for the win, so for the spread there are none.
    """
    rules, scoreless = rules_of(runner.position), scoreless_of(runner.position)
    codec = codec_of(rules.tiles)

    def ends_game(option: CandidateTurn) -> bool:
        kind = "exchange" if option.size else "pass"
        return not scoreless.after(kind, rules).passes_to_end(rules, 2)

    def points_given_up(option: CandidateTurn) -> int:
        return codec.total_points(codec.decode(option.turn.exchanged))

    if not runner.plays_to_win or scoreless.passes_to_end(rules, 2) > 1:
        return []
    ending = filter(ends_game, turns_of(runner.view, runner.leave_values, with_plays=False))
    best_by_size = {}
    for option in sorted(ending, key=points_given_up):
        best_by_size[option.size] = option  # A later option gives up at least as many points.
    return list(best_by_size.values())


def with_included(options: Options, included: Options) -> list[CandidateStats]:
    """Return the options and then the *included* turns, each once, with no rollouts yet."""
    tried = [CandidateStats(turn, x) for turn, x in options.items() if turn not in included]
    return tried + [CandidateStats(turn, x, is_included=True) for turn, x in included.items()]

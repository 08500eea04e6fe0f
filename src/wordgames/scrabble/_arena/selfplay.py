"""`selfplay` plays many games between two bots, and reports the results."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import Any

from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames.lexicon import Lexicon
from wordgames.scrabble._arena.bots import Bot, ScrabbleBotName
from wordgames.scrabble._arena.json_lines import game_json
from wordgames.scrabble._arena.pairing import check_match_options, checked_pairing
from wordgames.scrabble._arena.report import Report, with_games
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._records.record import Record


def selfplay(
    rules: Rules,
    lexicon: Lexicon | StrPath,
    bots: Iterable[ScrabbleBotName | Bot] = ("equity", "equity"),
    *,
    games: int = 1000,
    seed: int | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    on_game: Callable[[Record], object] | None = None,
    on_json: Callable[[dict[str, Any]], object] | None = None,
    on_progress: Callable[[Report], object] | None = None,
) -> Report:
    """Play games between two bots, who take turns to start.

    The games run in the compiled core, which calls a bot of your own for its turns. A seed gives
    the same games however the work is shared out.

    Args:
        rules: The rules.
        lexicon: The words.
        bots: Two bots, or names for `bot`.
        games: How many to play.
        seed: Makes the games repeat.
        workers: How many threads to use; with an *executor*, how many workers it has.
        executor: Any `concurrent.futures.Executor` to play on, such as a Dask client's.
        on_game: Called with the record of each game, in order. Its events are worked out when
            they are first read.
        on_json: Called with each game, in order, as a dict for `json.dumps`. It has the keys
            ``names``, ``scores``, ``home`` and ``turns``, and costs less than a record's events.
        on_progress: Called now and then with the report so far, which counts exactly the games
            that *on_game* and *on_json* have received. Keep it to have a result after a Ctrl-C.

    Returns:
        The totals of all the games.

    Raises:
        ArgumentError: There are not two bots, a bot's name is unknown, a number is out of range,
            or the rules have too few tiles for two players.
        IllegalMoveError: A bot of your own chose an illegal turn. A turn that cannot be read
            raises what `Game.play` would.
        FileError: *lexicon* is a path that cannot be read.
        FormatError: *lexicon* is a file that holds no word list.
        LimitError: The word list or a rack's moves are past a limit, or the system cannot start
            that many threads.
    """
    check_match_options(rules, games, workers, executor)
    checks.callback("on_game", on_game)
    checks.callback("on_json", on_json)
    checks.callback("on_progress", on_progress)
    keeps_logs = on_game is not None or on_json is not None
    pairing = checked_pairing(rules, lexicon, bots, seed, keeps_logs=keeps_logs)
    report = Report(pairing.names, pairing.seed)
    played = pairing.play_batches(games, workers, executor)
    if on_game:
        # Batches of one game make `on_progress` follow every call of `on_game`.
        played = ([game] for batch in played for game in batch)
    for batch in played:
        scores, won = [], 0.0
        for number, game in batch:
            if on_game:
                on_game(pairing.record_of(number, game))
            if on_json:
                on_json(game_json(pairing, number, game))
            scores.append(pairing.scores_by_bot(number, game))
            won += pairing.first_bots_result(number, game)
        report = with_games(report, scores, won)
        if on_progress:
            on_progress(report)
    return report

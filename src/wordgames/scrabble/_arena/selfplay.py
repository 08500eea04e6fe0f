"""`selfplay` plays many games between two bots, and `Report` holds their totals."""

import math
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import astuple, dataclass, replace
from typing import Any

from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames.lexicon import Lexicon
from wordgames.scrabble._arena.bots import BotOrName
from wordgames.scrabble._arena.json_lines import game_json
from wordgames.scrabble._arena.pairing import check_match_options, checked_pairing
from wordgames.scrabble._arena.ratings import Z_95
from wordgames.scrabble._game.record import Record
from wordgames.scrabble._pieces.rules import Rules


@dataclass(frozen=True)
class Report:
    """The results of `selfplay`. Each tuple has an entry for each bot, in the order given.

    Attributes:
        names: What the bots are called.
        seed: The seed that plays these games again.
        games: How many were played.
        wins: Games won, with a draw as half a win.
        total_scores: The points of all the games together.
    """

    names: tuple[str, str]
    seed: int
    games: int = 0
    wins: tuple[float, float] = (0.0, 0.0)
    total_scores: tuple[int, int] = (0, 0)
    # A game's spread is the first bot's score minus the second's. This sum of their squares gives
    # the variance that `spread_interval` needs.
    _squared_spreads: int = 0

    @property
    def mean_scores(self) -> tuple[float, float]:
        """The points of an average game."""
        first, second = (total / max(self.games, 1) for total in self.total_scores)
        return first, second

    @property
    def win_rates(self) -> tuple[float, float]:
        """The share of the games that each bot won."""
        first, second = (wins / max(self.games, 1) for wins in self.wins)
        return first, second

    @property
    def win_intervals(self) -> tuple[tuple[float, float], tuple[float, float]]:
        """The 95% Wilson interval of each win rate."""
        wins, games = self.wins[0], self.games
        middle = (wins + Z_95**2 / 2) / (games + Z_95**2)
        variance_of_wins = wins * (games - wins) / max(games, 1)
        half_width = Z_95 * math.sqrt(variance_of_wins + Z_95**2 / 4) / (games + Z_95**2)
        low, high = max(middle - half_width, 0.0), min(middle + half_width, 1.0)
        return (low, high), (1 - high, 1 - low)

    @property
    def spread_interval(self) -> tuple[float, float]:
        """The 95% interval of the first bot's mean lead in points."""
        games = self.games
        if games < 2:
            return -math.inf, math.inf
        lead = self.total_scores[0] - self.total_scores[1]
        sample_variance = (self._squared_spreads * games - lead**2) / games / (games - 1)
        half_width = Z_95 * math.sqrt(sample_variance / games)
        return lead / games - half_width, lead / games + half_width

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the fields by position, so that the pickle does not name the private one."""
        return type(self), astuple(self)

    def __str__(self) -> str:
        names = [checks.printable(name) for name in self.names]
        width = max(map(len, names))
        rows = zip(names, self.win_rates, self.win_intervals, self.mean_scores, strict=True)
        return "\n".join(
            f"{name:{width}}  wins {rate:6.1%} ({low:.1%} to {high:.1%}), averaging {mean:.1f}"
            for name, rate, (low, high), mean in rows
        )

    def __repr__(self) -> str:
        return f"<Report of {self.games:,} games: {dict(zip(self.names, self.wins, strict=True))}>"


def selfplay(
    rules: Rules,
    lexicon: Lexicon | StrPath,
    bots: Iterable[BotOrName] | Mapping[str, BotOrName] = ("equity", "equity"),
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
        bots: Two bots, or names for `bot`. In a mapping, the keys are what the report calls them.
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
            raises what `Game.play` would. The message names the bot, and gives its position as CGP.
        FileError: *lexicon* is a path that cannot be read.
        FormatError: *lexicon* is a file that holds no word list.
        LimitError: The word list or a rack's moves are past a limit, or the system cannot start
            that many threads.
    """
    games, workers = check_match_options(rules, games, workers, executor)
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
        for number, game in batch:
            if on_game:
                on_game(pairing.record_of(number, game))
            if on_json:
                on_json(game_json(pairing, number, game))
        scores = [pairing.scores_by_bot(number, game) for number, game in batch]
        won = sum(pairing.first_bots_result(number, game) for number, game in batch)
        report = _with_games(report, scores, won)
        if on_progress:
            on_progress(report)
    return report


def _with_games(report: Report, scores: list[tuple[int, int]], won: float) -> Report:
    """Return a new report with more games added.

    *scores* has the first and the second bot's score in each game. *won* is how many of those games
    the first bot won, with a tie as half.
    """
    first_total = report.total_scores[0] + sum(first for first, _ in scores)
    second_total = report.total_scores[1] + sum(second for _, second in scores)
    return replace(
        report,
        games=report.games + len(scores),
        wins=(report.wins[0] + won, report.wins[1] + len(scores) - won),
        total_scores=(first_total, second_total),
        _squared_spreads=report._squared_spreads + sum((a - b) ** 2 for a, b in scores),
    )

"""The built-in Scrabble bots, and `bot`, which makes one from its name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeGuard, get_args

from wordgames._core.scrabble import Player
from wordgames._support import checks
from wordgames.errors import ArgumentError
from wordgames.lexicon import Lexicon
from wordgames.lexicon._familiarity import LEVELS, familiar_words
from wordgames.scrabble._analysis.analyze import analyze_with
from wordgames.scrabble._analysis.budget import SEARCH_WORKER_LIMIT
from wordgames.scrabble._analysis.methods import AnalysisSettings
from wordgames.scrabble._analysis.win_model import WinModel, core_win_model
from wordgames.scrabble._board.board import Board, phonies_in, words_to_play
from wordgames.scrabble._board.bridge import moves_limited, turn_of
from wordgames.scrabble._board.position import viewpoint_of
from wordgames.scrabble._game.turns import Turn
from wordgames.scrabble._game.view import View
from wordgames.scrabble._leave_values import Leaves, leave_table
from wordgames.scrabble._pieces.move import CHALLENGE, PASS

Bot = Callable[[View], Turn]
"""Any callable from a player's `View` to a turn for `Game.play`."""

ScrabbleBotName = Literal["easy", "medium", "greedy", "equity", "positional", "expert"]
BotOrName = ScrabbleBotName | Bot

# The expert thinks for this share of its time. The rest is for the work before and after.
_THINKING_SHARE = 0.97

BOT_NAMES: tuple[ScrabbleBotName, ...] = get_args(ScrabbleBotName)
"""The names that `bot` takes, from the weakest bot to the strongest."""

BOTS_WITH_LEAVES = ("equity", "positional", "expert")
BOTS_WITH_WIN_MODEL = ("positional", "expert")


def bot(
    name: ScrabbleBotName = "equity",
    *,
    leaves: Leaves | None = None,
    seconds: float | None = None,
    workers: int = 1,
    win_model: WinModel | None = None,
) -> Bot:
    """Return a built-in bot. Each challenges phonies, and none sees a hidden tile.

    Args:
        name: ``"greedy"`` plays the highest score. ``"easy"`` and ``"medium"`` do so with fewer
            words. ``"equity"`` adds the value of the tiles that it keeps, and exchanges when that
            is worth more. ``"positional"`` also looks at the board and the score: among the turns
            of most equity, it takes the one with the best chance to win. ``"expert"`` simulates
            for wins, and solves the end of the game.
        leaves: Leave values in place of the built-in ones, for the equity bot, the positional bot
            and the expert.
        seconds: The expert's time for a turn. Without it, it does a fixed amount of work, and
            plays the same on every machine.
        workers: How many threads the expert uses.
        win_model: A model in place of the built-in one, for the positional bot and the expert.

    Returns:
        A callable from a `View` to a turn. It can be pickled, and so sent to another process.

    Raises:
        ArgumentError: The name is unknown, that bot does not take an option that was given, or
            *seconds* or *workers* is out of range.
    """
    checks.choice("bot", name, BOT_NAMES)
    if leaves is not None and name not in BOTS_WITH_LEAVES:
        raise ArgumentError(f"the {name} bot uses no leave values")
    if win_model is not None and name not in BOTS_WITH_WIN_MODEL:
        raise ArgumentError(f"only the expert and the positional bot take a win model, not {name}")
    if name != "expert" and (seconds, workers) != (None, 1):
        raise ArgumentError(f"only the expert takes seconds or workers, not {name}")
    return BuiltInScrabbleBot(
        name,
        None if leaves is None else checks.instance("leaves", leaves, Leaves),
        None if seconds is None else checks.duration("seconds", seconds),
        checks.integer("workers", workers, 1, SEARCH_WORKER_LIMIT),
        None if win_model is None else checks.instance("win_model", win_model, WinModel),
    )


@dataclass(frozen=True)
class BuiltInScrabbleBot:
    """A bot that `bot` returns. Its fields are the checked arguments of that call."""

    name: ScrabbleBotName
    leaves: Leaves | None
    seconds: float | None = None
    workers: int = 1
    win_model: WinModel | None = None

    def __call__(self, view: View) -> Turn:
        """Choose a turn. With more than two players, the strongest bots play as the equity bot."""
        board = checks.instance("view", view, View).board
        if view.can_challenge:
            # `view.board` is a copy, so taking the last play back does not change the game.
            last_play = board.undo()
            if phonies_in(board, board.score(last_play, check_words=False)):
                return CHALLENGE
        if not view.can_play:
            return PASS
        words = self.vocabulary(words_to_play(board))
        if self.name == "expert" and len(view.names) == 2:
            return self._expert_turn(view, words)
        position = view.position
        player = self.core_player(board, players=len(view.names))
        with moves_limited():
            lead = position.scores[0] - position.scores[1]
            return turn_of(player.turn(viewpoint_of(position, words), lead), board.rules)

    def _expert_turn(self, view: View, words: Lexicon) -> Turn:
        """Return the best turn of an analysis."""
        position = view.position.with_lexicon(words)
        settings = AnalysisSettings(
            seconds=None if self.seconds is None else self.seconds * _THINKING_SHARE,
            workers=self.workers,
            # The seed depends only on the position, and not on the game's own seed.
            seed=len(position.unseen),
            leaves=self.leaves,
            win_model=self.win_model,
            wants_only_best=True,
        )
        return analyze_with(settings, position).best.turn

    def vocabulary(self, lexicon: Lexicon) -> Lexicon:
        """Return the words of *lexicon* that this bot may play. The weaker bots know fewer."""
        return familiar_words(lexicon, self.name) if self.name in LEVELS else lexicon

    def core_player(self, board: Board, players: int = 2) -> Player:
        """Return the core's player, which chooses by score, by equity or by the win model."""
        if self.name not in BOTS_WITH_LEAVES:
            return Player(None)
        leave_values = leave_table(self.leaves, board)
        if self.name == "positional" and players == 2:
            return Player(leave_values, core_win_model(self.win_model, board.rules, leave_values))
        return Player(leave_values)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the bot as a call of `bot`, so that the pickle names nothing private."""
        return partial(bot, **self._options()), (self.name,)

    def __repr__(self) -> str:
        options = (f", {key}={value!r}" for key, value in self._options().items())
        return f"bot({self.name!r}{''.join(options)})"

    def _options(self) -> dict[str, Any]:
        """Return the options that differ from their defaults."""
        defaults = vars(BuiltInScrabbleBot(self.name, None))
        return {key: value for key, value in vars(self).items() if value != defaults[key]}


def as_bot(player: BotOrName) -> Bot:
    """Return a bot that was given as itself or by its name."""
    return player if callable(player) else bot(player)


def plays_in_core(player: Bot) -> TypeGuard[BuiltInScrabbleBot]:
    """Return whether the compiled core can choose this bot's turns without calling Python."""
    return isinstance(player, BuiltInScrabbleBot) and player.name != "expert"

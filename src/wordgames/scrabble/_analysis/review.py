"""Go through a record, and see what each turn lost against the best."""

import math
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from wordgames._core.scrabble import MAX_VARIATIONS
from wordgames._support import checks
from wordgames._support.checks import StrPath
from wordgames._support.players import checked_seed
from wordgames.errors import ArgumentError, PositionError
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._analysis.alternatives import Alternative, revised
from wordgames.scrabble._analysis.analyze import look_ahead
from wordgames.scrabble._analysis.budget import SEARCH_WORKER_LIMIT
from wordgames.scrabble._analysis.evaluation import top_by_equity
from wordgames.scrabble._analysis.methods import (
    ANY_TOLERANCE,
    NO_TOLERANCE,
    UNMEASURED_TOLERANCE,
    AnalysisSettings,
    Ranking,
    rank_by_endgame,
    rank_by_equity,
)
from wordgames.scrabble._analysis.turns import (
    CanonicalTurn,
    Options,
    legal_options,
    listed_turns,
    option_of_any_words,
    without_mirror_images,
)
from wordgames.scrabble._analysis.untrained import marked
from wordgames.scrabble._analysis.verdict import Verdict
from wordgames.scrabble._analysis.win_model import WinModel, checked_win_model, win_chance
from wordgames.scrabble._board.board import Board, board_with_tiles, grid_of, phonies_in
from wordgames.scrabble._board.position import (
    Position,
    board_of,
    shows_whole_rack,
    two_players_in_play,
)
from wordgames.scrabble._board.word_list import stand_in_words, without_words
from wordgames.scrabble._game.record import Record, list_named_in
from wordgames.scrabble._game.turns import TURN_KINDS, Event, Turn
from wordgames.scrabble._leave_values import Leaves, checked_leaves, leave_table
from wordgames.scrabble._pieces.move import CHALLENGE, PASS, Exchange, Move, tiles_used

_MARKS = ("phony", "missed-challenge", "missed-bingo", "mistake")
# An event of these kinds may come between a play and its challenge.
_OUT_OF_TURN_KINDS = ("time-penalty", "resignation")
# Two reviews of one game should agree, so by default they meet the same deals.
_DEFAULT_SEED = 0
# A missed bingo is looked for among this many turns of most equity.
_TURNS_SCANNED_FOR_A_BINGO = 100


def review(
    record: Record,
    lexicon: Lexicon | StrPath | None = None,
    *,
    leaves: Leaves | None = None,
    seconds: float = 1,
    deep: bool = True,
    indices: Iterable[int] | None = None,
    include: Iterable[Turn] = (),
    exclude: Iterable[str] = (),
    top: int = 5,
    seed: int | None = None,
    workers: int = 1,
    win_model: WinModel | None = None,
) -> Iterator[Verdict]:
    """Judge each play, exchange and pass of a record, one at a time.

    Each turn is judged as `analyze` judges a position. A phony is judged as if it were challenged
    off, and a challenge of the opponent's phony is weighed as an alternative.

    Args:
        record: The game.
        lexicon: The words that it was played with. Without them, the best turns come from the
            embedded list, and a play counts as a phony only if it was challenged off.
        leaves: Leave values in place of the built-in ones.
        seconds: The time for each turn. A turn after a phony gets it again, to weigh the challenge.
        deep: If false, it saves time by ranking turns by equity, which ignores the score and the
            board. It still solves an endgame if that finishes in time.
        indices: The events to judge, in place of all the turns.
        include: More turns to compare. Each must be legal in every position that is judged.
        exclude: Words that no best turn may have. That does not make them phonies.
        top: How many of the best turns a verdict has. It does not change the search.
        seed: Chooses the deals of a simulation. By default they are the same in every review.
        workers: How many threads to use.
        win_model: A model in place of the built-in one.

    Returns:
        A verdict for each turn, which is worked out only when it is asked for.

    Raises:
        ArgumentError: An option is out of range, *leaves* are for other tiles, an index is not
            that of a turn, or the game needs a lexicon because it is not in English or had its
            own list.
        PositionError: *include* is given for a turn whose rack the record does not show whole.
        NotationError: A turn in *include* cannot be read.
        IllegalMoveError: A turn in *include* is not legal.
    """
    rules = checks.instance("record", record, Record).rules
    # The verdicts are lazy, so the leaves and the model are tried here, to refuse bad ones at once.
    checked_win_model(win_model, rules)
    if leaves is not None:
        checked_leaves(leaves, rules)
    settings = AnalysisSettings(
        top=checks.integer("top", top, 1, MAX_VARIATIONS),
        seconds=checks.duration("seconds", seconds),
        workers=checks.integer("workers", workers, 1, SEARCH_WORKER_LIMIT),
        seed=checked_seed(_DEFAULT_SEED if seed is None else seed),
        leaves=leaves,
        win_model=win_model,
    )
    included = listed_turns("include", include)
    words = stand_in_words(rules, list_named_in(record)) if lexicon is None else as_lexicon(lexicon)
    excluded = (checks.instance("a word", word, str) for word in checks.several("exclude", exclude))
    reviewer = _Reviewer(
        record,
        words=without_words(words, rules, tuple(excluded)),
        game_words=None if lexicon is None else words,
        settings=settings,
        is_deep=bool(deep) and settings.seconds != 0,
        included=included,
    )
    return map(reviewer.verdict, _chosen(record, indices))


def _chosen(record: Record, indices: Iterable[int] | None) -> list[int]:
    """Return the indices of the events to judge, having checked that each is a turn."""
    turns = [index for index, event in enumerate(record.events) if event.kind in TURN_KINDS]
    if indices is None:
        return turns
    chosen, known = list[int](), set(turns)
    for given in checks.several("indices", indices):
        index = checks.whole_number("an index", given)
        if index not in known:
            raise ArgumentError(f"the record has no turn at index {checks.quote(index)}")
        if len(chosen) == len(turns):
            raise ArgumentError(f"indices has more than the record's {len(turns)} turns")
        chosen.append(index)
    return chosen


@dataclass(frozen=True)
class _Reviewer:
    """The arguments of `review`, checked and ready to judge any turn of the record."""

    record: Record
    # The best turns are made of these words.
    words: Lexicon
    # These words say what is a phony. If they are None, only a challenge can show one.
    game_words: Lexicon | None
    settings: AnalysisSettings
    is_deep: bool
    included: list[Turn]

    def verdict(self, index: int) -> Verdict:
        """Judge the turn at an index of the record's events."""
        event = self.record.events[index]
        try:
            position = self.record.position(index, lexicon=self.words)
        except PositionError:  # The rack was written down wrongly.
            return Verdict(index, event)
        board = board_of(position)
        # If the play was challenged, the reply says whether it stood.
        reply_index = self._index_beside(index, 1)
        reply = None if reply_index is None else self.record.events[reply_index]
        is_withdrawn = reply is not None and reply.kind == "withdrawn"
        has_survived_challenge = reply is not None and reply.is_lost_challenge
        unlisted_words = _phonies(board, event)
        phonies = unlisted_words if is_withdrawn else ()
        if unlisted_words and not has_survived_challenge:
            phonies = self._phonies_of_game(board, event) or phonies
        is_phony = is_withdrawn or bool(phonies)
        phony_before = self._standing_phony(index, board)
        marks = {"phony": is_phony, "missed-challenge": phony_before is not None}
        if not shows_whole_rack(position):
            if self.included:
                raise PositionError("the record lacks part of the rack, so no turn can be tried")
            chance = self._rough_chance(position)
            return Verdict(
                index, event, win_chance_before=chance, marks=_named(marks), phonies=phonies
            )
        looks_ahead = self.is_deep and two_players_in_play(position)
        # Looking ahead assumes an opponent who challenges every phony.
        is_void = is_withdrawn or (looks_ahead and is_phony)
        # Building the move index and loading the leave values do not count as thinking.
        grid_of(board)
        leave_table(self.settings.leaves, board)
        began, leaves = time.perf_counter(), self.settings.leaves
        own = option_of_any_words(PASS if is_void else _turn_in(event), position, leaves)
        taken = next(iter(own), None)
        given = legal_options(self.included, position, leaves) | own
        notable = _notable_plays(position, leaves, own)
        unlisted = taken if unlisted_words and isinstance(taken, Move) else None
        settings = replace(
            self.settings, unlisted=unlisted, seconds_spent=time.perf_counter() - began
        )
        if not looks_ahead:
            ranking = _quick_ranking(settings, position, given, notable)
        else:
            ranking = look_ahead(settings, position, given | notable)
            if phony_before is not None:
                ranking = self._with_challenge(ranking, position, phony_before)
        judged = marked(ranking.tolerances, board.rules, leaves, settings.win_model)
        tolerances = dict(zip(judged, ranking.tolerances.values(), strict=True))
        ranking = ranking._replace(tolerances=tolerances)
        best = ranking.best
        played = None if taken is None else ranking.find(taken)
        has_bingoed = _is_bingo(event.move, board) and not is_phony
        marks["mistake"] = played is not None and ranking.is_clearly_worse(played)
        alternatives = tuple(each for each in ranking.tolerances if each.turn != unlisted)
        marks["missed-bingo"] = not has_bingoed and any(
            _is_bingo(each.turn, board) and _is_missed(each, played, ranking)
            for each in alternatives
        )
        return Verdict(
            index,
            event,
            best.turn,
            loss=None if played is None else max(best.spread - played.spread, 0),
            exact=played is not None and ranking.is_loss_exact(played),
            method=ranking.method,
            win_chance_before=ranking.win_chance,
            win_chance_after=None if played is None else played.win_chance,
            alternatives=alternatives,
            played=played,
            marks=_named(marks),
            phonies=phonies,
        )

    def _with_challenge(self, ranking: Ranking, position: Position, phony: Move) -> Ranking:
        """Return the ranking of the turns after a phony, with the challenge first if it is best.

        A challenge is worth the phony's points, plus the best turn once it is off the board.
        """
        board = position.board
        board.undo()
        points, (ours, theirs) = board.score(phony, check_words=False).total, position.scores
        rack = position.racks[0]
        withdrawn = Position(board, [rack, tiles_used(phony)], scores=[ours, theirs - points])
        if not shows_whole_rack(withdrawn):
            return ranking
        then, rival = look_ahead(self.settings, withdrawn, {}).best, ranking.best
        challenge = Alternative(CHALLENGE, 0, points + then.spread, then.win_chance, rack)
        challenge = revised(
            challenge, exact=then.exact, exact_spread=then.exact, win_error=then.win_error
        )
        if (challenge.win_chance, challenge.spread) <= (rival.win_chance, rival.spread):
            return ranking
        tolerances = dict.fromkeys([challenge, *ranking.tolerances], UNMEASURED_TOLERANCE)
        if ranking.method == "endgame":
            for each in tolerances:
                tolerances[each] = NO_TOLERANCE if each.exact and then.exact else ANY_TOLERANCE
        return Ranking(ranking.method, tolerances)

    def _rough_chance(self, position: Position) -> float | None:
        """Return the win model's chance, which does not need the whole rack."""
        if not two_players_in_play(position):
            return None
        return win_chance(position, leaves=self.settings.leaves, win_model=self.settings.win_model)

    def _index_beside(self, index: int, step: int) -> int | None:
        """Return the index of the next or the previous event, past any that come out of turn."""
        index += step
        while 0 <= index < len(self.record.events):
            if self.record.events[index].kind not in _OUT_OF_TURN_KINDS:
                return index
            index += step
        return None

    def _phonies_of_game(self, board: Board, event: Event) -> tuple[str, ...]:
        """Return the words of an event's play that the game's own lexicon lacks, if it is known."""
        if self.game_words is None:
            return ()
        same_board = board_with_tiles(board.rules, list(board), board.home, self.game_words)
        return _phonies(same_board, event)

    def _standing_phony(self, index: int, board: Board) -> Move | None:
        """Return the play just before a turn, if it is a phony and was not challenged."""
        last_index = self._index_beside(index, -1)
        if last_index is None or self.record.events[index].is_lost_challenge:
            return None
        last = self.record.events[last_index]
        if not last.move:
            return None
        before = board.copy()
        before.undo()
        return last.move if self._phonies_of_game(before, last) else None


def _notable_plays(position: Position, leaves: Leaves | None, own: Options) -> Options:
    """Return the play of most equity, and the best bingo if it has more than the *own* turn."""
    options = top_by_equity(position, leaves, _TURNS_SCANNED_FOR_A_BINGO)
    options = without_mirror_images(position, options, own)
    plays = [turn for turn in options if isinstance(turn, Move)]
    own_equity = max((option.equity for option in own.values()), default=-math.inf)
    better = [turn for turn in plays if options[turn].equity > own_equity]
    bingos = [turn for turn in better if _is_bingo(turn, board_of(position))]
    return {turn: options[turn] for turn in plays[:1] + bingos[:1] if turn not in own}


def _is_missed(bingo: Alternative, played: Alternative | None, ranking: Ranking) -> bool:
    """Return whether a bingo is the best turn, or has more equity than the turn that was played.

    In an endgame, the final spread takes the place of both.
    """
    if played is None:
        return True
    if ranking.method == "endgame":
        return bingo.spread > played.spread
    return bingo == ranking.best or (bingo.equity or 0) > (played.equity or 0)


def _quick_ranking(
    settings: AnalysisSettings, position: Position, given: Options, notable: Options
) -> Ranking:
    """Rank by equity, or by the endgame solver if that proves the given turns in time."""
    is_endgame = two_players_in_play(position) and not position.bag_size
    if is_endgame and given and settings.seconds:
        ranking = rank_by_endgame(settings, position, given | notable)
        if all(ranking.is_loss_exact(each) for each in ranking.tolerances if each.turn in given):
            return ranking
    return rank_by_equity(settings, position, given | notable)


def _turn_in(event: Event) -> Turn:
    """Return the turn that an event records."""
    return Exchange(event.tiles) if event.kind == "exchange" else event.move or PASS


def _phonies(board: Board, event: Event) -> tuple[str, ...]:
    """Return the words that an event's play forms and that the lexicon lacks."""
    return phonies_in(board, board.score(event.move, check_words=False)) if event.move else ()


def _is_bingo(turn: CanonicalTurn | None, board: Board) -> bool:
    """Return whether a turn plays a whole rack, under rules that reward it."""
    return isinstance(turn, Move) and len(turn) == board.rules.rack_size and board.rules.bonus > 0


def _named(marks: dict[str, bool]) -> tuple[str, ...]:
    """Return the names of the marks that apply."""
    return tuple(name for name in _MARKS if marks.get(name))

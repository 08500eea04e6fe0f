"""Put turns in a canonical form, match them to the core's, and count what they use and keep."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

from wordgames._core.analysis.worlds import CandidateTurn, turns_of
from wordgames._support import checks
from wordgames.errors import LimitError, WordGamesError
from wordgames.scrabble._board.bridge import moves_limited, turn_of
from wordgames.scrabble._board.legal_moves import Candidate
from wordgames.scrabble._board.position import Position, viewpoint_of
from wordgames.scrabble._game.game import Game
from wordgames.scrabble._leaves.leaves import leave_table
from wordgames.scrabble._pieces.move import Move, tiles_used
from wordgames.scrabble._pieces.non_plays import PASS, Exchange
from wordgames.scrabble._pieces.rack import read_rack
from wordgames.scrabble._turns.turns import Turn

CANDIDATE_LIMIT = 10_000
# It is quicker to try this many turns in a game than to list all that are legal. It is a guess.
_FEW_TURNS = 10

# This is a turn as results give it. It has one form for each turn, so turns can be compared with
# ==. The only strings are PASS and CHALLENGE.
CanonicalTurn = Move | Exchange | str


def listed_turns(name: str, turns: Iterable[Turn]) -> list[Turn]:
    """Return the argument called *name* as a list, having checked that it is not too long."""
    listed = list(islice(checks.several(name, turns), CANDIDATE_LIMIT + 1))
    if len(listed) > CANDIDATE_LIMIT:
        raise LimitError(f"the turns in {name} are past the limit of {CANDIDATE_LIMIT:,}")
    return listed


def matching_options(
    options: list[CandidateTurn], turns: Sequence[Turn], position: Position
) -> list[CandidateTurn]:
    """Find a user's turns among all the options of a position. An illegal one raises an error."""
    rules = position._board.rules
    by_turn = {turn_of(option.turn, rules): option for option in options} if turns else {}
    matched = []
    for turn in turns:
        # Most turns are found at once. Trying one in a game is slow, but explains a refusal.
        move = turn.move if isinstance(turn, Candidate) else turn
        if isinstance(move, str):
            with suppress(WordGamesError):
                move = position._board.parse_move(move)
        is_listed = isinstance(move, Move) and move in by_turn
        matched.append(by_turn[move if is_listed else canonical_turn(turn, position)])
    return list(dict.fromkeys(matched))


def canonical_turns(turns: Sequence[Turn], position: Position) -> list[CanonicalTurn]:
    """Return turns in their canonical form, with no repeats. An illegal one raises an error."""
    if len(turns) <= _FEW_TURNS:
        return list(dict.fromkeys(canonical_turn(turn, position) for turn in turns))
    rules = position._board.rules
    with moves_limited():
        options = turns_of(viewpoint_of(position), leave_table(None, rules))
    return [turn_of(option.turn, rules) for option in matching_options(options, turns, position)]


def canonical_turn(turn: Turn, position: Position) -> CanonicalTurn:
    """Return a turn in its canonical form. It is tried in a game, which refuses an illegal one."""
    event = Game.from_position(position, seed=0).play(turn)[0]
    if event.kind == "exchange":
        return Exchange(event.tiles)
    return event.move or PASS


def used_by(position: Position, turn: CanonicalTurn) -> Counter[str]:
    """Count the tiles that a turn takes from the rack."""
    if isinstance(turn, Exchange):
        return Counter(read_rack(turn.tiles, position._board.rules))
    return Counter(tiles_used(turn) if isinstance(turn, Move) else ())


def kept_after(position: Position, turn: CanonicalTurn) -> Counter[str]:
    """Count the tiles that a turn leaves on the rack."""
    return Counter(position._racks[0]) - used_by(position, turn)


def points_of(position: Position, turn: CanonicalTurn) -> int:
    """Return what a turn scores, even if it is a phony."""
    return position._board.score(turn, check_words=False).total if isinstance(turn, Move) else 0


def _mirror_images(position: Position, turns: Iterable[CanonicalTurn]) -> dict[Move, Move]:
    """Map each play to its mirror image, if the board is empty and the same across as down."""
    board, rules = position._board, position._board.rules
    if board._tiles or not board.home or board.home.row != board.home.column:
        return {}
    if list(map(tuple, rules._premiums)) != list(zip(*rules._premiums, strict=True)):
        return {}
    plays = (turn for turn in turns if isinstance(turn, Move))
    return {play: Move((x.square[::-1], x.letter, x.blank) for x in play) for play in plays}


def without_mirror_images(
    position: Position, turns: Sequence[CanonicalTurn], given: Iterable[CanonicalTurn]
) -> list[CanonicalTurn]:
    """Leave out each opening whose mirror image comes before it, or is among the *given* turns."""
    mirrors, listed, kept = _mirror_images(position, turns), set(given), []
    for turn in turns:
        if turn in listed or not isinstance(turn, Move) or mirrors.get(turn) not in listed:
            listed.add(turn)
            kept.append(turn)
    return kept

"""Put turns in a canonical form, match them to the core's, and count what they use and keep."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NoReturn

from wordgames._core.analysis.worlds import CandidateTurn, public_key_of, turns_of
from wordgames._support import checks
from wordgames.errors import IllegalMoveError, LimitError, PositionError, WordGamesError
from wordgames.lexicon import Lexicon
from wordgames.scrabble._board.board import grid_of, tiles_on
from wordgames.scrabble._board.bridge import laid_tiles, moves_limited, turn_of
from wordgames.scrabble._board.position import (
    Position,
    board_of,
    check_in_play,
    racks_of,
    rules_of,
    viewpoint_of,
)
from wordgames.scrabble._game.game import Game
from wordgames.scrabble._game.turns import Turn
from wordgames.scrabble._game.typed import typed_exchange
from wordgames.scrabble._leaves import Leaves, leave_table
from wordgames.scrabble._pieces.move import PASS, Candidate, Exchange, Move, tiles_used
from wordgames.scrabble._pieces.notation import read_rack
from wordgames.scrabble._pieces.rules import premiums_of
from wordgames.scrabble._pieces.tiles import codec_of

CANDIDATE_LIMIT = 10_000
# However many turns a user names, a short search gives its full effort to only this many of them.
MOST_COMPARED_TURNS = 100

# This is a turn as results give it. It has one form for each turn, so turns can be compared with
# ==. The only strings are PASS and CHALLENGE.
CanonicalTurn = Move | Exchange | str
# These are some turns, each with the core's form of it.
Options = Mapping[CanonicalTurn, CandidateTurn]


def prepare_to_search(position: Position) -> None:
    """Refuse a position whose game is over, and build the move index before a clock starts."""
    check_in_play(checks.instance("position", position, Position))
    board, racks = board_of(position), list(racks_of(position))
    if board.lexicon is None:
        return
    grid_of(board)
    size = board.rules.rack_size
    if len(racks) == 2 and len(position.unseen) <= size:
        racks[1] = position.unseen
    is_every_tile_seen = sum(map(len, racks[1:])) == len(position.unseen)
    are_racks_whole = is_every_tile_seen or all(len(rack) == size for rack in racks)
    may_be_blocked = board.rules.ends_when_blocked and are_racks_whole and all(racks)
    if may_be_blocked and not any(map(board.has_move, racks)):
        raise PositionError("this game is already over, because nobody can play")


def listed_turns(name: str, turns: Iterable[Turn]) -> list[Turn]:
    """Return the argument called *name* as a list, having checked that it is not too long."""
    listed = list(islice(checks.several(name, turns), CANDIDATE_LIMIT + 1))
    if len(listed) > CANDIDATE_LIMIT:
        raise LimitError(f"the turns in {name} are past the limit of {CANDIDATE_LIMIT:,}")
    return listed


def legal_options(
    turns: Sequence[Turn], position: Position, leaves: Leaves | None
) -> dict[CanonicalTurn, CandidateTurn]:
    """Find a user's turns among the legal ones, with no repeats. An illegal one raises an error."""
    if not turns:
        return {}
    found, legal = {}, _all_options(position, leaves)
    for turn in turns:
        if (match := _match(turn, legal, position)) is None:
            _refuse(turn, position)
        found[match[0]] = match[1]
    return found


def option_of_any_words(
    turn: Turn, position: Position, leaves: Leaves | None
) -> dict[CanonicalTurn, CandidateTurn]:
    """Find a turn whose words need not be in the lexicon. If it is illegal, the result is empty."""
    board, lexicon = board_of(position), None
    if isinstance(turn, Move):
        words, spelled = (
            board.score(turn, check_words=False).words,
            codec_of(board.rules.tiles).as_spelled,
        )
        lexicon = Lexicon("".join(spelled(x.letter for x in word.placements)) for word in words)
    match = _match(turn, _all_options(position, leaves, lexicon), position)
    return {} if match is None else dict([match])


def key_of(option: CandidateTurn) -> Hashable:
    """Return a value that is equal for two of a position's options only if they are one turn."""
    return option.public_key if option.is_play else bytes(sorted(option.turn.exchanged))


def _all_options(
    position: Position, leaves: Leaves | None, lexicon: Lexicon | None = None
) -> dict[Hashable, CandidateTurn]:
    """Return every legal turn by its key. There can be millions, so none is converted to a move."""
    view, values = viewpoint_of(position, lexicon), leave_table(leaves, rules_of(position))
    with moves_limited():
        return {key_of(option): option for option in turns_of(view, values)}


def _match(
    turn: Turn, legal: dict[Hashable, CandidateTurn], position: Position
) -> tuple[CanonicalTurn, CandidateTurn] | None:
    """Return the canonical form of a turn and its option, or None if it is not a legal turn."""
    board, rules = board_of(position), rules_of(position)
    key: Hashable = None
    # A KeyError comes from a letter that the tile set lacks.
    with suppress(WordGamesError, KeyError):
        if isinstance(turn, Candidate):
            turn = turn.move
        if isinstance(turn, str) and turn.strip().lower() == PASS:
            key = b""
        elif isinstance(turn, str):
            turn = typed_exchange(turn, rules) or board.parse_move(turn)
        if isinstance(turn, Move):
            key = public_key_of(laid_tiles(turn, rules.tiles))
        elif isinstance(turn, Exchange) and (tiles := read_rack(turn.tiles, rules)):
            key = bytes(sorted(codec_of(rules.tiles).encode(tiles)))
    if key not in legal:
        return None
    canonical = turn_of(legal[key].turn, rules)
    # A move that is off the board can have the key of one that is on it.
    return None if isinstance(turn, Move) and turn != canonical else (canonical, legal[key])


def _refuse(turn: Turn, position: Position) -> NoReturn:
    """Raise the error that says why a turn is not legal."""
    # With no lexicon, the game cannot end at once for being dealt racks that have no play.
    game = Game.from_position(position.with_lexicon(None), seed=0)
    if move := game.play(turn)[0].move:
        board_of(position).score(move)
    # The game filled the rack at random, so it may have had tiles that the position does not show.
    reason = f"cannot take the turn {checks.quote(turn)} with the rack {position.racks[0]}"
    raise IllegalMoveError(reason, "not-on-rack")


def kept_after(position: Position, turn: CanonicalTurn) -> list[str]:
    """Return the tiles that a turn leaves on the rack."""
    kept, used = list(racks_of(position)[0]), []
    if isinstance(turn, Exchange):
        used = read_rack(turn.tiles, rules_of(position))
    elif isinstance(turn, Move):
        used = tiles_used(turn)
    for tile in used:
        kept.remove(tile)
    return kept


def _mirror_images(position: Position, turns: Iterable[CanonicalTurn]) -> dict[Move, Move]:
    """Map each play to its mirror image, if the board is empty and the same across as down."""
    board, rules = board_of(position), rules_of(position)
    if tiles_on(board) or not board.home or board.home.row != board.home.column:
        return {}
    if list(map(tuple, premiums_of(rules))) != list(zip(*premiums_of(rules), strict=True)):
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

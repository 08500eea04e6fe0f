"""Put turns in a canonical form, match them to the core's, and count what they use and keep."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NoReturn

from wordgames._core.scrabble import CandidateTurn, public_key_of, turns_of
from wordgames._support import checks
from wordgames.errors import (
    ArgumentError,
    IllegalMoveError,
    LimitError,
    PositionError,
    WordGamesError,
)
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
from wordgames.scrabble._game.typed import read_turn
from wordgames.scrabble._leave_values import Leaves, leave_table
from wordgames.scrabble._pieces.move import PASS, Exchange, Move, tiles_used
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
Options = dict[CanonicalTurn, CandidateTurn]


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


def legal_options(turns: Sequence[Turn], position: Position, leaves: Leaves | None) -> Options:
    """Find a user's turns among the legal ones, with no repeats. An illegal one raises an error."""
    found = {}
    for turn, match in zip(turns, _matches(turns, position, leaves), strict=True):
        if match is None:
            _refuse(turn, position)
        found[match[0]] = match[1]
    return found


def named_candidates(turns: Iterable[Turn], position: Position, leaves: Leaves | None) -> Options:
    """Return the options of a `candidates` argument that lists turns."""
    if not (options := legal_options(listed_turns("candidates", turns), position, leaves)):
        raise ArgumentError("candidates must have at least one turn")
    return options


def option_of_any_words(turn: Turn, position: Position, leaves: Leaves | None) -> Options:
    """Find a turn whose words need not be in the lexicon. If it is illegal, the result is empty."""
    board, lexicon = board_of(position), None
    if isinstance(turn, Move):
        words = board.score(turn, check_words=False).words
        spelled = codec_of(board.rules.tiles).as_spelled
        lexicon = Lexicon("".join(spelled(x.letter for x in word.placements)) for word in words)
    [match] = _matches([turn], position, leaves, lexicon)
    return {} if match is None else dict([match])


def key_of(option: CandidateTurn) -> Hashable:
    """Return a value that is equal for two of a position's options only if they are one turn."""
    return option.public_key if option.is_play else bytes(sorted(option.turn.exchanged))


def _matches(
    turns: Sequence[Turn], position: Position, leaves: Leaves | None, lexicon: Lexicon | None = None
) -> Iterator[tuple[CanonicalTurn, CandidateTurn] | None]:
    """Yield the canonical form and the option of each turn, or None if it is not a legal turn."""
    if not turns:
        return
    rules, keyed = rules_of(position), [_with_key(turn, position) for turn in turns]
    wanted = {key for _, key in keyed}
    with moves_limited():
        options = turns_of(viewpoint_of(position, lexicon), leave_table(leaves, board_of(position)))
    # There can be millions of plays, so only those that may be wanted are looked at closely.
    legal = {key_of(x): x for x in options if x.public_key in wanted or not x.is_play}
    for turn, key in keyed:
        canonical = turn_of(legal[key].turn, rules) if key in legal else None
        # A move that is off the board can have the key of one that is on it.
        if canonical is None or (isinstance(turn, Move) and turn != canonical):
            yield None
        else:
            yield canonical, legal[key]


def _with_key(turn: Turn, position: Position) -> tuple[Turn, Hashable]:
    """Read a turn, and return it with the key that its option would have, or else with None."""
    rules = rules_of(position)
    # A KeyError comes from a letter that the tile set lacks.
    with suppress(WordGamesError, KeyError):
        turn = read_turn(turn, board_of(position))
        if isinstance(turn, Move):
            return turn, public_key_of(laid_tiles(turn, rules.tiles))
        if isinstance(turn, Exchange) and turn.tiles:
            return turn, codec_of(rules.tiles).encode(read_rack(turn.tiles, rules))
        if turn == PASS:
            return turn, b""
    return turn, None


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


def leave_after(position: Position, turn: CanonicalTurn) -> str:
    """Return the tiles that a turn leaves on the rack, written as a rack."""
    return codec_of(rules_of(position).tiles).write_rack(kept_after(position, turn))


def by_turn(position: Position, options: Iterable[CandidateTurn]) -> Options:
    """Return some of the core's turns, each under its canonical form."""
    rules = rules_of(position)
    return {turn_of(option.turn, rules): option for option in options}


def most_equity_first(options: Options) -> Options:
    """Return the same turns, with those of most equity first."""
    return dict(sorted(options.items(), key=lambda item: -item[1].equity))


def without_mirror_images(position: Position, options: Options, given: Options) -> Options:
    """Leave out each opening whose mirror image comes before it, or is among the *given* turns."""
    if not _is_symmetric(position):
        return options
    kept: Options = {}
    for turn, option in options.items():
        if isinstance(turn, Move) and turn not in given:
            mirrored = Move((x.square[::-1], x.letter, x.blank) for x in turn)
            if mirrored in kept or mirrored in given:
                continue
        kept[turn] = option
    return kept


def _is_symmetric(position: Position) -> bool:
    """Return whether the board is empty, and is the same across as down."""
    board, premiums = board_of(position), premiums_of(rules_of(position))
    if tiles_on(board) or not board.home or board.home.row != board.home.column:
        return False
    return list(map(tuple, premiums)) == list(zip(*premiums, strict=True))

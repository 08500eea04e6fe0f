"""Read GCG: find its rules, follow its events on a board, and compare them with the rules."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from wordgames._support import checks, files
from wordgames._support.checks import quote
from wordgames.errors import (
    ArgumentError,
    FormatError,
    LimitError,
    NotationError,
    RulesError,
    WordGamesError,
)
from wordgames.lexicon._languages import language_of
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._board.position import PLAYER_LIMIT, Position, bag_size_for, tiles_showing
from wordgames.scrabble._formats.gcg_lines import (
    EventFields,
    GcgEntry,
    is_written_like_ours,
    parse_event_line,
    split_entries,
)
from wordgames.scrabble._formats.gcg_writer import NOTED_SETTINGS
from wordgames.scrabble._formats.stored import cut_short
from wordgames.scrabble._game.record import Problem, Record, seat_to_move
from wordgames.scrabble._game.turns import RACK_KINDS, TURN_KINDS, Event, exchanged_count
from wordgames.scrabble._pieces.ending import out_bonus
from wordgames.scrabble._pieces.move import BLANK, Move, read_coordinate, tiles_used
from wordgames.scrabble._pieces.notation import read_rack
from wordgames.scrabble._pieces.rules import BUILT_IN, Rules, rules_from_table
from wordgames.scrabble._pieces.rulesets import BOARD_NAMES, STANDARD, SUPER, rules_for
from wordgames.scrabble._pieces.scoring import Score
from wordgames.scrabble._pieces.tiles import codec_of

SIZE_LIMIT = 4 * files.MIB

# These pragmas become attributes of the record, and are written anew from those.
_PARSED = {"character-encoding", "board-layout", "tile-distribution", "rules", "home", "position"}
# GCG's default is ISO 8859-1. Windows-1252 has all of its letters, and is what such files hold.
_DEFAULT_ENCODING = "cp1252"
_DECLARED_ENCODING = re.compile(rb"(?i)#character-encoding[ \t]+([\w-]+(?: [0-9-]+)?)")
_ENCODING_REMEDY = f"{files.SAVE_AS_UTF8}, or name its encoding in a #character-encoding line"
_GCG_LINE = re.compile(rb"(?:^|[\r\n])[ \t]*(?:>[^:\r\n]+:|#player[1-4]\b)")

_PLAYER_PRAGMA = re.compile(f"player([1-{PLAYER_LIMIT}])")


def read_gcg(path: checks.StrPath, *, rules: Rules | None = None) -> Record:
    """Read a GCG file, and score every play again. It needs no lexicon, as phonies may stand.

    Args:
        path: The file.
        rules: The rules of the game. By default they are those that the file names, or the built-in
            ones that fit its letters.

    Returns:
        The record. Scores that disagree with the rules are listed in its `problems`.

    Raises:
        FileError: The file cannot be read.
        FormatError: It is not GCG, is cut short, or has a line that cannot be followed. The message
            names the line.
        LimitError: It is larger than 4 MiB.
    """
    return record_in(gcg_text(files.read_bytes(path, SIZE_LIMIT), path), path, rules)


def is_gcg(data: bytes, path: checks.StrPath) -> bool:
    """Return whether a file's name or its bytes show it to be a GCG record."""
    return str(path).lower().endswith((".gcg", ".gcg.gz")) or bool(_GCG_LINE.search(data))


def gcg_text(data: bytes, path: checks.StrPath) -> str:
    """Decode a GCG file. Other kinds of file have no default code page, and must not come here."""
    return files.text_in(data, path, _encoding_of(data, path), remedy=_ENCODING_REMEDY)


def _encoding_of(data: bytes, path: checks.StrPath) -> str | None:
    """Return the encoding of a GCG file, or None if `files.decode` is to find which UTF it is.

    The ``#character-encoding`` line counts only if the bytes are not Unicode, because an editor may
    have saved the file again without changing that line.
    """
    declared = _DECLARED_ENCODING.search(data[:1000])
    if b"\0" in data and not declared:
        return None
    is_valid_utf8 = data.decode(errors="replace").encode() == data
    if is_valid_utf8 or data.startswith(codecs.BOM_UTF8):
        return "utf-8"
    if not declared:
        return _DEFAULT_ENCODING
    try:
        name = codecs.lookup(files.known_encoding(declared[1].decode())).name
    except ArgumentError as error:
        raise FormatError(f"{path}: {error}; {files.SAVE_AS_UTF8}") from None
    if name.startswith("utf"):
        return "utf-8"
    return _DEFAULT_ENCODING if name in ("ascii", "iso8859-1") else name


def parse_gcg(text: str, *, rules: Rules | None = None) -> Record:
    r"""Do as `read_gcg` does with the text of a file.

    Args:
        text: The lines of a GCG record.
        rules: The rules of the game. By default they are found as `read_gcg` finds them.

    Returns:
        The record.

    Raises:
        FormatError: The text is not GCG, or a line of it cannot be followed.
        LimitError: It is larger than 4 MiB.

    >>> record = parse_gcg(">ann: ACT 8G CAT +10 10\n>bo: S 8G CATS +7 7")
    >>> record.scores, str(record.problems[0])
    ((10, 7), 'line 2: 8G CATS scores 6, not 7')
    """
    return record_in(checks.instance("text", text, str).lstrip("\ufeff"), "the record", rules)


def record_in(text: str, source: object, rules: Rules | None) -> Record:
    """Return the record in GCG text. Messages call the text *source*."""
    if len(text) > SIZE_LIMIT:
        raise LimitError(f"{source} is past the limit of {SIZE_LIMIT // files.MIB} MiB")
    head, *entries = split_entries(text)
    actions = []
    for entry in entries:
        with _errors_at(f"{source}, line {entry.line}"):
            actions.append(parse_event_line(entry))
    # These are the pragmas before the first event.
    header = {name.lower(): value for name, value in head.pragmas}
    if not entries and not any(map(_PLAYER_PRAGMA.fullmatch, header)):
        raise FormatError(f"{source} is not a GCG record: it has no players and no events")
    if rules is not None:
        checks.instance("rules", rules, Rules)
    with _errors_at(str(source)):
        rules = rules or _with_noted_settings(_detect_rules(header, actions), entries)
        start = None
        if "position" in header:
            start = Position.from_cgp(header["position"], rules=rules, home=header.get("home"))
        # If nothing names the home square, the square on which the first play starts will do.
        starts = (action.detail.split()[0] for action in actions if action.kind == "play")
        home = header.get("home") or rules.home or next(starts, "A1")
        replay = _Replay(start.board if start else Board(rules, home=home), header, start)
    last = (entries or [head])[-1]
    last_pragmas = {name.lower(): value for name, value in last.pragmas}
    for entry, action in zip(entries, actions, strict=True):
        with _errors_at(f"{source}, line {entry.line}"):
            replay.follow(entry, action)
    nicknames = [name or f"player{seat}" for seat, name in enumerate(replay.nicknames, 1)]
    seat = seat_to_move(replay.events, len(nicknames))
    rack = last_pragmas.get(f"rack{seat + 1}") or last_pragmas.get("incomplete", "")
    record = Record(
        rules,
        tuple(replay.names.get(seat) or nickname for seat, nickname in enumerate(nicknames)),
        tuple(replay.events),
        home=replay.board.home,
        nicknames=tuple(nicknames),
        notes=_notes_of(head),
        pragmas=tuple(
            (name, value)
            for name, value in head.pragmas
            if name.lower() not in _PARSED and not _PLAYER_PRAGMA.fullmatch(name.lower())
        ),
        problems=tuple(replay.problems),
        rack=replay.pending_rack(rack),
        start=start,
    )
    if is_written_like_ours(text) and _ends_inside_a_line(text, record, actions):
        raise cut_short(source)
    return record


def _ends_inside_a_line(text: str, record: Record, actions: list[EventFields]) -> bool:
    """Return whether the last line has no line break, and is an event or a rack that lacks its end.

    An editor may drop the last line break of a whole file, so that alone is no sign of a cut.
    """
    last_line = re.split(r"[\r\n]", text)[-1]
    if last_line.startswith("#rack"):
        return len(codec_of(record.rules.tiles).pieces_of(record.rack)) < record.rules.rack_size
    if not last_line.startswith(">"):
        return False
    event, written = record.events[-1], actions[-1]
    if written.points is None or written.total is None:
        return True
    expected = replace(record, events=record.events[:-1]).scores[event.seat] + event.points
    return expected != event.total and str(expected).startswith(str(event.total))


@contextmanager
def _errors_at(place: str) -> Iterator[None]:
    """Turn an error in the block into a `FormatError` that begins with the place in the file."""
    try:
        yield
    except WordGamesError as error:
        raise FormatError(f"{place}: {error}") from None


def _with_noted_settings(rules: Rules, entries: list[GcgEntry]) -> Rules:
    """Return the rules with the changes that our note of settings gives, if the file has one."""
    notes = (entry.our_notes["settings"] for entry in entries if "settings" in entry.our_notes)
    try:
        noted = dict(json.loads(next(notes, "{}")))
    except (ValueError, TypeError, RecursionError):
        raise RulesError("the note of its settings is not valid JSON") from None
    changes = {key: noted[key] for key in NOTED_SETTINGS if key in noted}
    return rules.replace(**changes) if changes else rules


def _detect_rules(header: dict[str, str], actions: list[EventFields]) -> Rules:
    """Return the rules that the pragmas name, or else the built-in ones that the events fit."""
    if (named := header.get("rules", "")) in BUILT_IN:
        return Rules.named(named)
    if named.startswith("{"):
        try:
            table = json.loads(named)
        except (ValueError, RecursionError):
            raise RulesError("#rules is not valid JSON") from None
        return rules_from_table(table)
    layout = header.get("board-layout", "").lower()
    if layout and layout not in BOARD_NAMES:
        raise RulesError(f"no board named {quote(layout)} is built in: give the rules")
    squares = [read_coordinate(a.detail.split()[0])[0] for a in actions if a.kind == "play"]
    # An undeclared large board shows itself by its squares, and by a start on K11's row or column.
    is_wide = any(max(square) >= STANDARD.rows for square in squares)
    is_declared = BOARD_NAMES.get(layout) is SUPER
    is_super = is_declared or (is_wide and SUPER.rows // 2 in squares[0])
    tile_set = header.get("tile-distribution") or language_of(header.get("lexicon", ""))
    if tile_set is None:
        tiles = "".join(action.rack + action.detail for action in actions).upper()
        foreign = {letter for letter in tiles if letter.isalpha() and not letter.isascii()}
        if re.search(r"\[(?:NY|QU)\]|L·L", tiles):
            tile_set = "catalan"
        elif "[" in tiles:
            tile_set = "spanish"
        elif foreign:
            names = (name for name in BUILT_IN if foreign <= set(Rules.named(name).tiles.letters))
            tile_set = next(names, None)
    return rules_for(SUPER.rows if is_super else None, tile_set)


def _notes_of(entry: GcgEntry) -> tuple[str, ...]:
    """Return the text of each note that follows an entry."""
    return tuple("\n".join(lines).rstrip() for lines in entry.notes)


class _Replay:
    """The board and the totals, as far as the file has been followed.

    Args:
        board: The board before the first event.
        header: The pragmas before the first event, by their names in lower case.
        start: The position that the game began from, if the file gives one.

    Attributes:
        board: The board after the events so far.
        events: Those events.
        problems: Where they disagree with the rules.
        nicknames: Each seat's nickname, which is empty until it is known.
        names: The full names that the ``#player`` lines give, by seat.
    """  # noqa: DOC602, DOC603

    def __init__(self, board: Board, header: dict[str, str], start: Position | None) -> None:
        self.board = board
        self.events: list[Event] = []
        self.problems: list[Problem] = []
        self.nicknames = [""] * (len(start.scores) if start else 2)
        self.names: dict[int, str] = {}
        for pragma, value in header.items():
            if match := _PLAYER_PRAGMA.fullmatch(pragma):
                seat = int(match[1]) - 1
                if start and seat >= len(start.scores):
                    raise NotationError(f"its #position has no seat for #{pragma}")
                self.nicknames += [""] * (seat + 1 - len(self.nicknames))
                # The value is a nickname and then a full name. Either may be missing.
                parts = value.split(None, 1)
                self.nicknames[seat] = parts[0] if parts else ""
                self.names[seat] = parts[1] if len(parts) > 1 else ""
        self._codec = codec_of(board.rules.tiles)
        self._are_players_declared = bool(self.names) or start is not None
        self._totals: Counter[int] = Counter(dict(enumerate(start.scores if start else ())))
        self._last_turn: Event | None = None
        self._can_withdraw = False
        self._line = 0
        self._are_lone_numbers_points = False

    def follow(self, entry: GcgEntry, action: EventFields) -> None:
        """Add one event, and note any way in which it disagrees with the rules."""
        self._line = entry.line
        kind = action.kind
        if entry.our_notes.get("unknown") == "rack":
            action = replace(action, rack="")
        if kind == "rack":
            # If the points do not tell, a player who has no rack is the one who went out.
            is_gain = action.points > 0 if action.points else not action.rack
            kind = "out-bonus" if is_gain else "rack-penalty"
        seat, rack = self._seat_of(entry.nickname, kind), self._read_tiles(action.rack)
        if len(rack) > self.board.rules.rack_size:
            self._add_problem(f"the rack {quote(action.rack)} has {len(rack)} tiles")
        if kind == "exchange":
            self._check_exchange(rack, action)
        on_board = tiles_showing(self.board, [])
        move, score, allowed = self._apply(kind, seat, rack, action)
        if kind in TURN_KINDS:
            self._check_supply(Counter(rack) | Counter(tiles_used(move) if move else ()), on_board)
        before = self._totals[seat]
        action = self._with_lone_number_placed(action, before, allowed)
        points = action.points
        # Missing points come from the total, or else from the rules. Some files give 0 for a
        # withdrawal, and show its cost only in the total.
        if action.total is not None and (points is None or (kind == "withdrawn" and points == 0)):
            points = action.total - before
        elif points is None:
            points = allowed[0] if allowed else 0
        if allowed and points not in allowed:
            what = action.detail if kind == "play" else f"the {kind.replace('-', ' ')}"
            self._add_problem(f"{what} scores {' or '.join(map(str, allowed))}, not {points}")
        total = self._totals[seat] = before + points if action.total is None else action.total
        if total != before + points:
            self._add_problem(f"{before} and {points:+} make {before + points}, not {total}")
        shown = "" if kind == "out-bonus" else self._codec.write_rack(rack)
        tiles = "" if kind == "play" else self._as_in_a_game(action.detail)
        notes, pragmas = _notes_of(entry), tuple(entry.pragmas)
        phonies = tuple(entry.our_notes.get("phonies", "").split())
        event = Event(seat, kind, shown, points, total, move, score, tiles, notes, pragmas, phonies)
        self.events.append(event)
        if kind in TURN_KINDS:
            self._last_turn = event

    def pending_rack(self, text: str) -> str:
        """Return the mover's rack as a last pragma gives it, unless the game is in fact over."""
        if any(event.kind in RACK_KINDS for event in self.events):
            return ""
        try:
            return self._codec.write_rack(read_rack(text, self.board.rules))
        except WordGamesError:
            return ""

    def _apply(
        self, kind: str, seat: int, rack: list[str], action: EventFields
    ) -> tuple[Move | None, Score | None, list[int]]:
        """Make an event's change to the board.

        Return its move, its score, and the points that the rules allow for it. That list is empty
        if any points are allowed.
        """
        last = self._last_turn
        if kind == "play":
            move = self.board.parse_move(action.detail)
            score = self.board.play(move)
            self._can_withdraw = True
            used = Counter(tiles_used(move))
            if self._is_impossible(used, rack):
                self._add_problem(f"{action.detail} cannot be made from the rack {action.rack}")
            return move, score, [score.total]
        if kind == "withdrawn":
            if not (last and last.move and last.seat == seat and self._can_withdraw):
                raise NotationError("a withdrawal must follow the same player's play")
            self.board.undo()
            self._can_withdraw = False
            return None, None, [-last.points]
        if action.kind == "rack":
            left = self._codec.total_points(self._read_tiles(action.detail))
            bonuses = [out_bonus("tournament", left), out_bonus("home", left)]
            allowed = bonuses if kind == "out-bonus" else [-left]
            return None, None, allowed if action.detail else []
        return None, None, [0] if kind in TURN_KINDS else []

    def _with_lone_number_placed(
        self, action: EventFields, before: int, allowed: list[int]
    ) -> EventFields:
        """Decide whether a line's only number, if it has no sign, is its points or the total.

        It is whichever is nearer to what the rules give. If they do not say, it is the same as on
        the last line where they did.
        """
        if action.points is not None or action.total is None:
            return action
        if allowed and before:
            error_as_points = min(abs(action.total - points) for points in allowed)
            error_as_total = min(abs(action.total - before - points) for points in allowed)
            self._are_lone_numbers_points = error_as_points < error_as_total
        if self._are_lone_numbers_points:
            return replace(action, points=action.total, total=None)
        return action

    def _is_impossible(self, tiles: Counter[str], rack: list[str]) -> bool:
        """Return whether no rack that has the tiles shown could also have these."""
        lacking = tiles - Counter(rack)
        return bool(lacking) and len(rack) + lacking.total() > self.board.rules.rack_size

    def _check_exchange(self, rack: list[str], action: EventFields) -> None:
        """Report an exchange that the rack or the bag does not allow."""
        rules = self.board.rules
        if action.detail.isdecimal():
            count = exchanged_count(action.detail)
        else:
            tiles = Counter(self._read_tiles(action.detail))
            count = tiles.total()
            if self._is_impossible(tiles, rack):
                self._add_problem(
                    f"{action.detail} cannot be exchanged from the rack {action.rack}"
                )
        bag_size = bag_size_for(self.board, len(self.nicknames))
        if count > rules.rack_size:
            self._add_problem(f"{count} tiles are exchanged, and a rack holds {rules.rack_size}")
        elif bag_size < (needed := max(count, rules.exchange_minimum)):
            self._add_problem(
                f"this exchange needs {needed} tiles in the bag, which has {bag_size}"
            )

    def _check_supply(self, held: Counter[str], on_board: Counter[str]) -> None:
        """Report each tile of which a player holds more than the board has left."""
        for tile, count in held.items():
            in_set = self._codec.counts[tile]
            if count + on_board[tile] > in_set:
                places = f"{count} on the rack and {on_board[tile]} on the board"
                self._add_problem(
                    f"there are too many of {tile}: {places}, and the set has {in_set}"
                )

    def _seat_of(self, nickname: str, kind: str) -> int:
        """Return the seat of an event's player. A new nickname takes the first free seat."""
        known = self.nicknames
        if known.count(nickname) > 1:
            # Only the order of turns tells apart players who share a nickname.
            if self._last_turn is None:
                return 0
            last_seat = self._last_turn.seat
            is_next_penalty = kind == "rack-penalty" and self.events[-1].seat == last_seat
            is_next_player = kind in TURN_KINDS or is_next_penalty
            return (last_seat + 1) % len(known) if is_next_player else last_seat
        with suppress(ValueError):
            return known.index(nickname)
        with suppress(ValueError):
            return [name.casefold() for name in known].index(nickname.casefold())
        if "" not in known:
            if self._are_players_declared or len(known) == PLAYER_LIMIT:
                raise NotationError(f"{quote(nickname)} is not one of the players")
            known.append("")
        known[seat := known.index("")] = nickname
        return seat

    def _read_tiles(self, text: str) -> list[str]:
        """Return the tiles of a rack. Some programs write a blank as an underscore."""
        return self._codec.read_tiles(text.replace("_", BLANK))

    def _as_in_a_game(self, tiles: str) -> str:
        """Write exchanged or leftover tiles as `Game` does. A number of tiles stays as it is."""
        return tiles if tiles.isdecimal() else self._codec.write_rack(self._read_tiles(tiles))

    def _add_problem(self, message: str) -> None:
        self.problems.append(Problem(self._line, message))

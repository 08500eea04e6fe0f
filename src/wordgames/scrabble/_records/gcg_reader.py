"""Read GCG: replay every event on a board, and compare what the file says with the rules."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from wordgames import _checks, _files
from wordgames._checks import quote
from wordgames.errors import FormatError, LimitError, NotationError, RulesError, WordGamesError
from wordgames.scrabble._board.board import Board
from wordgames.scrabble._board.position import PLAYER_LIMIT
from wordgames.scrabble._pieces.ending import out_bonus
from wordgames.scrabble._pieces.move import BLANK, Move, read_coordinate, tiles_used
from wordgames.scrabble._pieces.rules import BUILT_IN, Rules, rules_from_table
from wordgames.scrabble._pieces.rulesets import SUPER, rules_for
from wordgames.scrabble._pieces.scoring import Score
from wordgames.scrabble._pieces.tiles import distribution_of
from wordgames.scrabble._records.gcg_lines import Action, Entry, parse_action, split_entries
from wordgames.scrabble._records.record import TURNS, Problem, Record
from wordgames.scrabble._turns import Event

SIZE_LIMIT = 4 * _files.MIB

_PLAYER = re.compile(f"player([1-{PLAYER_LIMIT}])")
# These become attributes of the record, and are written anew from those.
_INTERPRETED = ("character-encoding", "board-layout", "tile-distribution", "rules", "home")
_LANGUAGES = {"FRA": "french", "ODS": "french", "RD": "german", "OSPS": "polish", "FISE": "spanish"}


def read_gcg(path: _files.StrPath, *, rules: Rules | None = None) -> Record:
    """Read a GCG file, rescoring every play. It needs no lexicon, as phonies may stand.

    Scores that disagree with the rules go into the record's `problems`. A file that cannot be
    followed raises `FormatError` with the line. By default the *rules* are those that the file
    names, or the built-in ones that fit its letters.
    """
    return _read(_files.read_text(path, SIZE_LIMIT), path, rules)


def parse_gcg(text: str, *, rules: Rules | None = None) -> Record:
    r"""Do as `read_gcg` does with the text of a file.

    >>> record = parse_gcg(">ann: ACT 8G CAT +10 10\n>bo: S 8G CATS +7 7")
    >>> record.scores, str(record.problems[0])
    ((10, 7), 'line 2: 8G CATS scores 6, not 7')
    """
    if len(_checks.instance("text", text, str)) > SIZE_LIMIT:
        raise LimitError(f"the record is past the limit of {SIZE_LIMIT // _files.MIB} MiB")
    return _read(text.lstrip("\ufeff"), "the record", rules)


def _read(text: str, source: object, rules: Rules | None) -> Record:
    head, *entries = split_entries(text)
    actions = []
    for entry in entries:
        with _at(f"{source}, line {entry.line}"):
            actions.append(parse_action(entry))
    settings = {name.lower(): value for name, value in head.pragmas}
    if not entries and not any(map(_PLAYER.fullmatch, settings)):
        raise FormatError(f"{source} is not a GCG record: it has no players and no events")
    if rules is not None:
        _checks.instance("rules", rules, Rules)
    with _at(str(source)):
        rules = rules or _rules_of(settings, actions)
        first = next((action.detail for action in actions if action.kind == "play"), None)
        home = settings.get("home") or rules.home or (first.split()[0] if first else "A1")
        replay = _Replay(Board(rules, home=home), settings)
    for entry, action in zip(entries, actions, strict=True):
        with _at(f"{source}, line {entry.line}"):
            replay.follow(entry, action)
    nicknames = [name or f"player{seat}" for seat, name in enumerate(replay.nicknames, 1)]
    return Record(
        rules,
        tuple(replay.names.get(seat) or nickname for seat, nickname in enumerate(nicknames)),
        tuple(replay.events),
        home=replay.board.home,
        nicknames=tuple(nicknames),
        notes=_notes(head),
        pragmas=tuple(
            (name, value)
            for name, value in head.pragmas
            if name.lower() not in _INTERPRETED and not _PLAYER.fullmatch(name.lower())
        ),
        problems=tuple(replay.problems),
    )


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except WordGamesError as error:
        raise FormatError(f"{place}: {error}") from None


def _notes(entry: Entry) -> tuple[str, ...]:
    return tuple("\n".join(lines).rstrip() for lines in entry.notes)


def _rules_of(settings: dict[str, str], actions: list[Action]) -> Rules:
    if (named := settings.get("rules", "")) in BUILT_IN:
        return Rules.named(named)
    if named.startswith("{"):
        try:
            table = json.loads(named)
        except (ValueError, RecursionError):
            raise RulesError("#rules is not valid JSON") from None
        return rules_from_table(table)
    layout = settings.get("board-layout", "").lower()
    if layout not in ("", "crosswordgame", "standard15", "supercrosswordgame", "standard21"):
        raise RulesError(f"no board named {quote(layout)} is built in: give the rules")
    squares = [read_coordinate(a.detail.split()[0])[0] for a in actions if a.kind == "play"]
    # An undeclared large board shows itself by its squares, and by a start on K11's row or column.
    is_wide = any(max(at) >= 15 for at in squares)
    is_super = layout.startswith(("super", "standard21")) or (is_wide and 10 in squares[0])
    lexicon = settings.get("lexicon", "").upper()
    tile_set = settings.get("tile-distribution") or next(
        (language for start, language in _LANGUAGES.items() if lexicon.startswith(start)), None
    )
    if tile_set is None:
        tiles = "".join(action.rack + action.detail for action in actions).upper()
        foreign = {letter for letter in tiles if letter.isalpha() and not letter.isascii()}
        fitting = (name for name in BUILT_IN if foreign <= set(Rules.named(name).tiles.letters))
        tile_set = "spanish" if "[" in tiles else next(fitting, None) if foreign else None
    return rules_for(SUPER.rows if is_super else None, tile_set)


class _Replay:
    """The board and the totals, as far as the file has been followed."""

    def __init__(self, board: Board, settings: dict[str, str]) -> None:
        self.board = board
        self.events: list[Event] = []
        self.problems: list[Problem] = []
        self.nicknames = ["", ""]
        self.names: dict[int, str] = {}
        for pragma, value in settings.items():
            if match := _PLAYER.fullmatch(pragma):
                seat = int(match[1]) - 1
                self.nicknames += [""] * (seat + 1 - len(self.nicknames))
                self.nicknames[seat], self.names[seat], *_ = *value.split(None, 1), "", ""
        self._distribution = distribution_of(board.rules.tiles)
        self._is_declared = bool(self.names)
        self._totals: Counter[int] = Counter()
        self._last_turn: Event | None = None
        self._can_withdraw = False
        self._line = 0

    def follow(self, entry: Entry, action: Action) -> None:
        self._line = entry.line
        kind, tiles = action.kind, "" if action.kind == "play" else action.detail
        if kind == "rack":
            is_gain = action.points > 0 if action.points else not action.rack
            kind = "out-bonus" if is_gain else "rack-penalty"
        seat, rack = self._seat(entry.nickname, kind), self._tiles(action.rack)
        if len(rack) > self.board.rules.rack_size:
            self._problem(f"the rack {quote(action.rack)} has {len(rack)} tiles")
        move, score, due = self._apply(kind, seat, rack, action)
        before, points = self._totals[seat], action.points
        if points is None or (kind == "withdrawn" and not points and action.total is not None):
            points = action.total - before if action.total is not None else due[0] if due else 0
        if due and points not in due:
            what = action.detail if kind == "play" else f"the {kind.replace('-', ' ')}"
            self._problem(f"{what} scores {' or '.join(map(str, due))}, not {points}")
        total = self._totals[seat] = before + points if action.total is None else action.total
        if total != before + points:
            self._problem(f"{before} and {points:+} make {before + points}, not {total}")
        shown = "" if kind == "out-bonus" else self._distribution.write(rack)
        event = Event(
            seat,
            kind,
            shown,
            points,
            total,
            move,
            score,
            tiles,
            _notes(entry),
            tuple(entry.pragmas),
        )
        self.events.append(event)
        if kind in TURNS:
            self._last_turn = event

    def _apply(
        self, kind: str, seat: int, rack: list[str], action: Action
    ) -> tuple[Move | None, Score | None, list[int]]:
        """Change the board, and return the move, its score, and the points that the rules allow."""
        last = self._last_turn
        if kind == "play":
            move = self.board.parse_move(action.detail)
            score = self.board.play(move)
            self._can_withdraw = True
            used = Counter(tiles_used(move))
            if len(rack) >= self.board.rules.rack_size and used - Counter(rack):
                self._problem(f"{action.detail} cannot be made from the rack {action.rack}")
            return move, score, [score.total]
        if kind == "withdrawn":
            if not (last and last.move and last.seat == seat and self._can_withdraw):
                raise NotationError("a withdrawal must follow the same player's play")
            self.board.undo()
            self._can_withdraw = False
            return None, None, [-last.points]
        if action.kind == "rack":
            left = self._distribution.total_points(self._tiles(action.detail))
            bonuses = [out_bonus("tournament", left), out_bonus("home", left)]
            allowed = bonuses if kind == "out-bonus" else [-left]
            return None, None, allowed if action.detail else []
        return None, None, [0] if kind in TURNS else []

    def _seat(self, nickname: str, kind: str) -> int:
        known = self.nicknames
        if known.count(nickname) > 1:  # only the order of turns tells these players apart
            if self._last_turn is None:
                return 0
            is_others = kind in TURNS or (
                kind == "rack-penalty" and self.events[-1].seat == self._last_turn.seat
            )
            return (self._last_turn.seat + is_others) % len(known)
        with suppress(ValueError):
            return known.index(nickname)
        with suppress(ValueError):
            return [name.casefold() for name in known].index(nickname.casefold())
        if "" not in known:
            if self._is_declared or len(known) == PLAYER_LIMIT:
                raise NotationError(f"{quote(nickname)} is not one of the players")
            known.append("")
        known[seat := known.index("")] = nickname
        return seat

    def _tiles(self, text: str) -> list[str]:
        pieces = self._distribution.split(text.replace("_", BLANK))
        return [self._distribution.read(piece) for piece in pieces]

    def _problem(self, message: str) -> None:
        self.problems.append(Problem(self._line, message))

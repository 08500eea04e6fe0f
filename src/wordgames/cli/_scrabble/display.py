"""Boards, racks and events as the Scrabble commands print them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from rich.text import Text

from wordgames._support.checks import counted, printable
from wordgames.cli._terminal import say
from wordgames.scrabble import Board, Event, Exchange, Move, Placement, Rules, Square
from wordgames.scrabble._formats.grid import HOME, MARKS, column_names, square_text

# These are the colours of premium squares, by their factor. A higher factor looks like 3.
_LETTER_STYLES = {2: "cyan", 3: "blue"}
_WORD_STYLES = {2: "magenta", 3: "red"}


def print_board(board: Board, pending: Iterable[Placement] = ()) -> None:
    """Print the grid. On a terminal, the last move and any pending tiles stand out."""
    rules, pending_tiles = board.rules, {tile.square: tile for tile in pending}
    tiles = {tile.square: tile for tile in board} | pending_tiles
    highlighted = pending_tiles or {tile.square for move in board.moves[-1:] for tile in move}
    say(column_names(rules), style="dim")
    for row in range(rules.rows):
        line = Text().append(f"{row + 1:2}", "dim")
        for square in (Square(row, column) for column in range(rules.columns)):
            letter, word = rules.premium(square)
            if square in tiles:
                style = "bold black on yellow" if square in highlighted else "bold"
            elif square == board.home:
                style = "bold reverse green"
            else:
                style = _WORD_STYLES.get(min(word, 3)) or _LETTER_STYLES.get(min(letter, 3), "dim")
            line.append(" ").append(square_text(rules, tiles, board.home, square), style)
        say(line)


def legend(board: Board) -> str:
    """Return a line that explains the marks on this board's empty squares."""
    rules = board.rules
    used = {rules.premium(square) for square in product(range(rules.rows), range(rules.columns))}
    premiums = (
        f"{mark} {max(premium)}x {'word' if premium.word > 1 else 'letter'}"
        for premium, mark in MARKS.items()
        if premium in used and max(premium) > 1
    )
    return "   ".join([f"{HOME} home square ({board.home})", *premiums])


def as_one_tile(text: str) -> str:
    """Put a long tile such as CH in brackets, so that it is not read as several tiles."""
    return text if len(text) == 1 else f"[{text.strip('[]')}]"


def rack_text(tiles: Iterable[str], rules: Rules) -> str:
    """Return tiles with their points, as in ``Q(10) I(1)``."""
    return " ".join(f"{tile}({rules.tiles.points(tile)})" for tile in tiles)


def totals_text(scores: Mapping[str, int]) -> str:
    """Return the line that gives every player's total."""
    return printable("Scores: " + ", ".join(f"{name} {total}" for name, total in scores.items()))


def written_turn(turn: Move | Exchange | str, board: Board) -> str:
    """Return a turn as a player would type it, given the board before it."""
    if isinstance(turn, Move):
        return board.format_move(turn)
    return str(turn)


def turn_text(event: Event, before: Board) -> str:
    """Describe an event in a few words, for a table. *before* is the board before it."""
    if event.move is not None:
        return before.format_move(event.move)
    return f"{event.kind.replace('-', ' ')} {event.tiles}".strip()


def announcement(event: Event, names: Sequence[str], before: Board) -> list[str]:
    """Return the lines that tell all the players of an event. They show no hidden tile."""
    name = printable(names[event.seat])
    if event.move is not None and event.score is not None:
        lines = [f"{name} plays {before.format_move(event.move)} for {event.points}."]
        lines += [f"  {word}" for word in event.score.words]
        if event.score.bonus:
            lines.append(f"  Bonus for the whole rack: {event.score.bonus}")
        return lines
    if event.kind == "pass" and event.notes:
        # The only pass with a note is the turn that a wrong challenge costs.
        return [f"The play is valid, and {name} loses a turn."]
    if event.kind == "exchange":
        # All that the players see of an exchange is its number of tiles.
        return [f"{name} exchanges {counted(int(event.tiles), 'tile')}."]
    gain = f" {name} gains {event.points}." if event.points else ""
    fault = f" Not in the lexicon: {', '.join(event.phonies)}." if event.phonies else ""
    sentences = {
        "pass": f"{name} passes.",
        "withdrawn": f"The challenge is upheld: {name} takes the play back.{fault}",
        "resignation": f"{name} resigns.",
        "challenge-bonus": f"The play is valid.{gain}",
        "out-bonus": f"{name} gains {event.points} for the tiles left over, {event.tiles}.",
        "rack-penalty": f"{name} loses {-event.points} for holding {event.tiles}.",
    }
    return [sentences[event.kind]]

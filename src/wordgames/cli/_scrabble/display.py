"""Boards, racks and events as the Scrabble commands print them."""

from collections.abc import Iterable, Mapping, Sequence

from rich.text import Text

from wordgames._support.checks import counted, printable
from wordgames.cli._terminal import say
from wordgames.scrabble import Board, Event, Exchange, Move, Placement, Rules, Square
from wordgames.scrabble._board.text import HOME, MARKS, column_names, square_text

_LETTER_STYLES = {2: "cyan", 3: "blue"}
_WORD_STYLES = {2: "magenta", 3: "red"}


def print_board(board: Board, pending: Iterable[Placement] = ()) -> None:
    """Print the grid. On a terminal, the last move and any pending tiles stand out."""
    rules, laid = board.rules, {tile.square: tile for tile in pending}
    tiles = {tile.square: tile for tile in board} | laid
    latest = laid or {tile.square for move in board.moves[-1:] for tile in move}
    say(column_names(rules), style="dim")
    for row in range(rules.rows):
        line = Text().append(f"{row + 1:2}", "dim")
        for square in (Square(row, column) for column in range(rules.columns)):
            letter, word = rules.premium(square)
            if square in tiles:
                style = "bold black on yellow" if square in latest else "bold"
            elif square == board.home:
                style = "bold reverse green"
            else:
                style = _WORD_STYLES.get(min(word, 3)) or _LETTER_STYLES.get(min(letter, 3), "dim")
            line.append(" ").append(square_text(rules, tiles, board.home, square), style)
        say(line)


def legend(board: Board) -> str:
    used = {premium for row in board.rules._premiums for premium in row}
    premiums = (
        f"{mark} {max(premium)}x {'word' if premium.word > 1 else 'letter'}"
        for premium, mark in MARKS.items()
        if premium in used and max(premium) > 1
    )
    return "   ".join([f"{HOME} home square ({board.home})", *premiums])


def rack_text(tiles: Iterable[str], rules: Rules) -> str:
    return " ".join(f"{tile}({rules.tiles.points(tile)})" for tile in tiles)


def totals_text(scores: Mapping[str, int]) -> str:
    return printable("Scores: " + ", ".join(f"{name} {total}" for name, total in scores.items()))


def written_turn(turn: Move | Exchange | str, board: Board) -> str:
    if isinstance(turn, Move):
        return board.format_move(turn)
    return f"exchange {turn.tiles}" if isinstance(turn, Exchange) else turn


def turn_text(event: Event, before: Board) -> str:
    """Say what an event was in a few words, for a table."""
    if event.move is not None:
        return before.format_move(event.move)
    return f"{event.kind.replace('-', ' ')} {event.tiles}".strip()


def announcement(event: Event, names: Sequence[str], before: Board) -> list[str]:
    """Say what an event was to everyone at the table, so without any hidden tile."""
    name = printable(names[event.seat])
    if event.move is not None and event.score is not None:
        lines = [f"{name} plays {before.format_move(event.move)} for {event.points}."]
        lines += [f"  {word}" for word in event.score.words]
        if event.score.bonus:
            lines.append(f"  Bonus for the whole rack: {event.score.bonus}")
        return lines
    count = len(before.rules.tiles._split(event.tiles))
    gain = f" {name} gains {event.points}." if event.points else ""
    fault = f" Not in the lexicon: {', '.join(event.phonies)}." if event.phonies else ""
    sentences = {
        "pass": f"The play is valid, and {name} loses a turn."
        if event.notes
        else f"{name} passes.",
        "exchange": f"{name} exchanges {counted(count, 'tile')}.",
        "withdrawn": f"The challenge is upheld: {name} takes the play back.{fault}",
        "resignation": f"{name} resigns.",
        "challenge-bonus": f"The play is valid.{gain}",
        "out-bonus": f"{name} gains {event.points} for the tiles left over, {event.tiles}.",
        "rack-penalty": f"{name} loses {-event.points} for holding {event.tiles}.",
    }
    return [sentences[event.kind]]

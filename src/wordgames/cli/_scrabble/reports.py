"""What ``analyze`` found, as JSON and as tables."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from wordgames._support.checks import printable
from wordgames.cli._scrabble.display import print_board, turn_text, written_turn
from wordgames.cli._scrabble.findings import Findings
from wordgames.cli._scrabble.summary import PHASES, Row, sentence_about
from wordgames.cli._terminal import print_table, say
from wordgames.scrabble import PASS, Alternative, Board, Move, Turn, Verdict

# The opening is this many turns of each player.
_OPENING_TURNS = 3
# A 95% margin is this many standard errors.
ERRORS_IN_A_MARGIN = 1.96

_GAME_COLUMNS = (
    "number",
    "player",
    "rack",
    "played",
    "points",
    "best",
    "best_points",
    "loss",
    "exact",
    "win_chance_before",
    "win_chance_after",
    "marks",
)
_HEADINGS = {
    "number": "#",
    "best_points": "Points",
    "win_chance_before": "Win",
    "win_chance_after": "After",
    "win_chance": "Win",
    "note": "",
}


class Result(NamedTuple):
    data: Row
    show: Callable[[], None]


def of_findings(source: str, findings: Findings, *, shows_each: bool) -> Result:
    record, boards = findings.record, list(findings.record.boards())
    rows = [
        _verdict_row(number, verdict, findings, boards[verdict.index])
        for number, verdict in findings.verdicts.items()
    ]
    data: Row = {"source": source, "turns": rows, "lexicon": findings.lexicon_name}
    shown = []
    if shows_each:
        shown = [
            (row, boards[x.index]) for row, x in zip(rows, findings.verdicts.values(), strict=True)
        ]
    if pending := findings.pending:
        board = pending.position.board
        data["pending"] = {
            "number": pending.number,
            "player": record.names[pending.seat],
            "rack": pending.position.racks[0],
            "method": pending.analysis.method,
            "alternatives": alternative_rows(
                pending.analysis.alternatives, board, None, findings.tried
            ),
        }
        shown.append((data["pending"], board))
    return Result(data, partial(_print_findings, data, shown))


def alternative_rows(
    alternatives: Iterable[Alternative],
    board: Board,
    verdict: Verdict | None,
    tried: Sequence[Turn],
) -> list[Row]:
    rows = []
    for each in alternatives:
        text, note = written_turn(each.turn, board), "tried" if each.turn in tried else ""
        if verdict is not None and each == verdict.played:
            note = "played"
            if verdict.event.move and each.turn == PASS:  # It was judged as a lost turn.
                text = f"{turn_text(verdict.event, board)}, challenged off"
        rows.append(
            {
                "turn": text,
                "points": each.points,
                "leave": each.leave,
                "spread": round(float(each.spread), 1),
                "win_chance": _rounded(each.win_chance),
                "win_error": _rounded(each.win_error),
                "exact": each.exact,
                "line": _written_line(each.line, board),
                "note": note,
            }
        )
    return rows


def _written_line(turns: Iterable[Move | str], board: Board) -> list[Row]:
    """Write the turns of an endgame's line, each with its points."""
    board, rows = board.copy(), []
    for turn in turns:
        text = written_turn(turn, board)
        points = board.play(turn, check_words=False).total if isinstance(turn, Move) else 0
        rows.append({"turn": text, "points": points})
    return rows


def _phase(number: int, board: Board, players: int) -> str:
    """Return the part of the game that a turn is in."""
    opening, middle_game, endgame = PHASES
    if len(board.rules.tiles) - len(list(board)) <= players * board.rules.rack_size:
        return endgame
    return opening if number <= _OPENING_TURNS * players else middle_game


def _verdict_row(number: int, verdict: Verdict, findings: Findings, board: Board) -> Row:
    event, best = verdict.event, verdict.best
    played = [verdict.played] if verdict.played else []
    return {
        "player": findings.record.names[event.seat],
        "rack": event.rack,
        "played": turn_text(event, board),
        "points": event.points,
        "best": best and written_turn(best, board),
        "best_points": verdict.alternatives[0].points if verdict.alternatives else None,
        "loss": None if verdict.loss is None else round(float(verdict.loss), 1),
        "exact": verdict.exact,
        "number": number,
        "method": verdict.method,
        "win_chance_before": _rounded(verdict.win_chance_before),
        "win_chance_after": _rounded(verdict.win_chance_after),
        "marks": verdict.marks,
        "phonies": verdict.phonies,
        "phase": _phase(number, board, len(findings.record.names)),
        "is_bingo": bool(event.score and event.score.bonus) and "phony" not in verdict.marks,
        "alternatives": alternative_rows(verdict.alternatives, board, verdict, findings.tried),
        "played_as": next(iter(alternative_rows(played, board, verdict, ())), None),
    }


def _rounded(chance: float | None) -> float | None:
    return None if chance is None else round(chance, 4)


def _print_findings(data: Row, shown: list[tuple[Row, Board]]) -> None:
    """Print a game's turns and what they add up to, and then each turn that is *shown* in full."""
    rows = data["turns"]
    say(printable(data["source"]), style="bold")
    _print_rows(list(map(_as_shown, rows)), _GAME_COLUMNS)
    for row in rows:
        if row["method"] == "endgame" and "mistake" in row["marks"] and not shown:
            _print_lines(row, [row["alternatives"][0], _played(row)])
    for name in dict.fromkeys(row["player"] for row in rows):
        say(printable(sentence_about(name, [row for row in rows if row["player"] == name])))
    say(printable(f"Words: {data['lexicon']}."), style="dim")
    if any(row["method"] == "simulation" for row in [*rows, *(row for row, _ in shown)]):
        say("A simulated chance has its 95% margin after ±. Any other estimate has ~.", style="dim")
    if any(row["method"] == "equity" and row["win_chance_before"] is not None for row in rows):
        say(
            "Equity ignores the score and the board. Omit --quick to rank for the win.",
            style="dim",
        )
    for row, board in shown:
        say()
        print_board(board)
        method = f"by {row['method']}" if row["method"] else "the whole rack is not known"
        say(printable(f"Turn {row['number']}, {row['player']} holding {row['rack']}: {method}"))
        judged, played = row["alternatives"], _played(row)
        if played and played not in judged:  # It has a word that the list lacks.
            judged = [*judged, played]
        _print_rows(
            [x | {"win_chance": _chance(x["win_chance"], x, row["method"])} for x in judged],
            ("turn", "points", "leave", "spread", "win_chance", "exact", "note"),
        )
        best, others = judged[:1], judged[1:]
        _print_lines(row, best + [each for each in others if each["note"]])


def _played(row: Row) -> Row:
    """Return the turn that was played as it was judged, or an empty row if it could not be."""
    return row.get("played_as") or {}


def _as_shown(row: Row) -> Row:
    """Return a turn with its chances, its proof and its marks written for the table."""
    best: Row = next(iter(row["alternatives"]), {})
    method = row["method"]
    marks = [mark.replace("-", " ") for mark in row["marks"]]
    if row["phonies"]:
        marks[0] += f" ({', '.join(row['phonies'])})"
    return row | {
        "win_chance_before": _chance(row["win_chance_before"], best, method),
        "win_chance_after": _chance(row["win_chance_after"], _played(row), method),
        "exact": "unproved" if method == "endgame" and not row["exact"] else row["exact"],
        "marks": ", ".join(marks),
    }


def _chance(chance: float | None, alternative: Row, method: str) -> str:
    """Write a chance, and show how sure it is."""
    if chance is None:
        return ""
    if method == "simulation":
        return f"{chance:.1%} ±{100 * ERRORS_IN_A_MARGIN * alternative['win_error']:.1f}"
    is_proved = alternative.get("win_error") == 0 and chance == alternative["win_chance"]
    return f"{chance:.1%}" if is_proved else f"~{chance:.1%}"


def _print_lines(row: Row, alternatives: list[Row]) -> None:
    """Print the line to the end of the game of each of these turns that has one."""
    for each in alternatives:
        if each.get("line"):
            turns = ", ".join(f"{turn['turn']} {turn['points']}" for turn in each["line"])
            proof = "" if each["exact"] else ", unproved"
            label = f"Turn {row['number']}, {each['note'] or 'best'} ({each['spread']:+.0f}{proof})"
            say(printable(f"{label}: {turns}"))


def _print_rows(rows: list[Row], keys: Sequence[str]) -> None:
    if not rows:
        return
    align = ("<" if any(isinstance(row[key], str | tuple) for row in rows) else ">" for key in keys)
    print_table(
        [_HEADINGS.get(key, key.title()) for key in keys],
        [[_cell(row[key]) for key in keys] for row in rows],
        "".join(align),
    )


def _cell(value: Any) -> object:
    if value is None or value is False:
        return ""
    return "yes" if value is True else value

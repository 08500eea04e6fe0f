"""What ``analyze`` found, as JSON and as tables."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from wordgames import scrabble
from wordgames._support.checks import counted, printable
from wordgames.cli._scrabble.display import print_board, turn_text, written_turn
from wordgames.cli._scrabble.findings import POSITION_TOP, Findings, Request
from wordgames.cli._terminal import print_table, say
from wordgames.scrabble import Alternative, Board, Leaves, Move, Position, Turn, Verdict

Row = dict[str, Any]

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


def of_position(source: str, position: Position, leaves: Leaves | None, request: Request) -> Result:
    """The turns of most spread, or with the bag empty the best line."""
    rows = _estimates(position, leaves, request) if position.bag_size else _line(position, request)

    def show() -> None:
        say(printable(source), style="bold")
        _print_rows(rows)

    return Result({"source": source, "turns": rows}, show)


def of_findings(source: str, findings: Findings, *, shows_each: bool) -> Result:
    record, boards = findings.record, list(findings.record.boards())
    rows = [
        _verdict_row(number, verdict, findings, boards[verdict.index])
        for number, verdict in findings.verdicts.items()
    ]
    data: Row = {"source": source, "turns": rows}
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
    return Result(data, partial(_print_findings, source, rows, shown))


def alternative_rows(
    alternatives: Iterable[Alternative],
    board: Board,
    played: Alternative | None,
    tried: Sequence[Turn],
) -> list[Row]:
    return [
        {
            "turn": written_turn(each.turn, board),
            "points": each.points,
            "spread": round(float(each.spread), 1),
            "win_chance": _rounded(each.win_chance),
            "note": "played" if each == played else "tried" if each.turn in tried else "",
        }
        for each in alternatives
    ]


def _verdict_row(number: int, verdict: Verdict, findings: Findings, board: Board) -> Row:
    event, best = verdict.event, verdict.best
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
        "alternatives": alternative_rows(
            verdict.alternatives, board, verdict.played, findings.tried
        ),
    }


def _estimates(position: Position, leaves: Leaves | None, request: Request) -> list[Row]:
    estimates = scrabble.simulate(
        position,
        candidates=POSITION_TOP if request.top is None else request.top,
        seconds=request.seconds,
        seed=request.seed,
        leaves=leaves,
        workers=request.workers,
    )
    return [
        {
            "turn": written_turn(estimate.turn, position.board),
            "points": estimate.points,
            "mean": round(estimate.mean, 1),
            "error": round(estimate.error, 1),
            "loss": round(estimates[0].mean - estimate.mean, 1),
            "iterations": estimate.iterations,
            "win_chance": _rounded(estimate.win_chance),
        }
        for estimate in estimates
    ]


def _line(position: Position, request: Request) -> list[Row]:
    result = scrabble.solve_endgame(position, seconds=request.seconds, workers=request.workers)
    board, rows = position.board, []
    for ply, turn in enumerate(result.moves):
        text = written_turn(turn, board)
        rows.append(
            {
                "player": "opponent" if ply % 2 else "mover",
                "turn": text,
                "points": board.play(turn).total if isinstance(turn, Move) else 0,
                "spread": None if ply else result.spread,
                "exact": result.exact,
            }
        )
    return rows


def _rounded(chance: float | None) -> float | None:
    return None if chance is None else round(chance, 4)


def _print_findings(source: str, rows: list[Row], shown: list[tuple[Row, Board]]) -> None:
    say(printable(source), style="bold")
    _print_rows(rows, _GAME_COLUMNS)
    for name in dict.fromkeys(row["player"] for row in rows):
        say(printable(_summary(name, [row for row in rows if row["player"] == name])))
    if any(row["method"] == "equity" and row["win_chance_before"] is not None for row in rows):
        say("Equity ignores the score and the board. Add --deep to judge for the win.", style="dim")
    for row, board in shown:
        say()
        print_board(board)
        method = f"by {row['method']}" if row["method"] else "the whole rack is not known"
        say(printable(f"Turn {row['number']}, {row['player']} holding {row['rack']}: {method}"))
        _print_rows(row["alternatives"])


def _summary(name: str, rows: list[Row]) -> str:
    losses = [row["loss"] for row in rows if row["loss"] is not None]
    summary = f"{name} lost {sum(losses):.1f} in {len(losses)} turns"
    if mistakes := [row for row in rows if "mistake" in row["marks"]]:
        cost = sum(row["win_chance_before"] - row["win_chance_after"] for row in mistakes)
        summary += f"; {counted(len(mistakes), 'mistake')} cost {max(cost, 0):.0%} of a win"
    return summary


def _print_rows(rows: list[Row], keys: Sequence[str] = ()) -> None:
    if not rows:
        return
    keys = keys or list(rows[0])
    align = ("<" if any(isinstance(row[key], str | tuple) for row in rows) else ">" for key in keys)
    print_table(
        [_HEADINGS.get(key, key.title()) for key in keys],
        [[_cell(key, row[key]) for key in keys] for row in rows],
        "".join(align),
    )


def _cell(key: str, value: Any) -> object:
    if value is None or value is False:
        return ""
    if key.startswith("win_"):
        return f"{value:.1%}"
    if key == "marks":
        return ", ".join(value).replace("-", " ")
    return "yes" if value is True else value

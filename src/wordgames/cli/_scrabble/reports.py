"""What ``analyze`` found in one game or position, as JSON and as tables."""

from collections.abc import Iterable, Sequence
from typing import Any

from wordgames._support.checks import printable, quote
from wordgames.cli._scrabble.display import print_board, turn_text, written_turn
from wordgames.cli._scrabble.findings import Findings, first_bingo
from wordgames.cli._scrabble.players import untrained_note
from wordgames.cli._scrabble.summaries import PHASES, Row, print_summary, summaries
from wordgames.cli._terminal import print_table, say
from wordgames.errors import PositionError
from wordgames.scrabble import PASS, Alternative, Board, Move, Position, Turn, Verdict
from wordgames.scrabble._analysis.verdict import is_judged_by_points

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
    "cost",
    "win_chance_before",
    "win_chance_after",
    "marks",
)
_FIGURES = ("number", "points", "best_points", "cost", "spread")
_HEADINGS = {
    "number": "#",
    "best_points": "Points",
    "cost": "Loss",
    "win_chance_before": "Win",
    "win_chance_after": "After",
    "win_chance": "Win",
    "note": "",
}


def report_of(findings: Findings) -> Row:
    """Return the JSON of one game or position."""
    record, boards = findings.record, list(findings.record.boards())
    rows = [
        _verdict_row(number, verdict, findings, boards[verdict.index])
        for number, verdict in findings.verdicts.items()
    ]
    report: Row = {
        "source": findings.source,
        "turns": rows,
        "lexicon": findings.lexicon_name or "the embedded list",
        "named_lexicon": findings.named_lexicon,
        "excluded": findings.request.excluded_words,
        "untrained": findings.is_untrained,
    }
    if pending := findings.pending:
        board, analysis = pending.position.board, pending.analysis
        report["pending"] = {
            "number": pending.number,
            "player": record.names[pending.seat],
            "rack": pending.position.racks[0],
            "method": analysis.method,
            "alternatives": [
                alternative_row(x, board, findings.proposed_turns) for x in analysis.alternatives
            ],
        }
    return report


def about_words(findings: Findings) -> list[str]:
    """Return the sentences that say which words and values were used, and what follows."""
    used, named = findings.lexicon_name, findings.named_lexicon
    excluded = ", ".join(word.upper() for word in findings.request.excluded_words)
    sentences = [f"Words: {used or 'the embedded list'}{excluded and f', without {excluded}'}."]
    if named and named.strip().casefold() != (used or "").partition(".")[0].casefold():
        source = "record" if findings.is_game else "position"
        sentences.append(
            f"The {source} names the list {quote(named.strip())}, which may lack some of the words"
            " shown here. Give that list with --words, or strike a word out with --exclude."
        )
    if used is None and findings.is_game:
        sentences.append("Every play that stood is taken as valid. To find phonies, give --words.")
    if findings.is_untrained:
        sentences.append(untrained_note(findings.record.rules))
    return sentences


def alternative_row(
    judged: Alternative,
    board: Board,
    proposed_turns: Sequence[Turn],
    verdict: Verdict | None = None,
) -> Row:
    """Return the JSON of a judged turn, which has this one shape wherever it appears."""
    text, note = written_turn(judged.turn, board), "tried" if judged.turn in proposed_turns else ""
    if verdict is not None and not note and judged is _of_most_equity(verdict):
        note = "most equity"
    if verdict is not None and judged == verdict.played:
        note = "played"
        if verdict.event.move and judged.turn == PASS:  # It was judged as a lost turn.
            text = f"{turn_text(verdict.event, board)}, challenged off"
    return {
        "turn": text,
        "points": judged.points,
        "leave": judged.leave,
        "equity": None if judged.equity is None else round(float(judged.equity), 1),
        "spread": round(float(judged.spread), 1),
        "win_chance": _rounded(judged.win_chance),
        "win_error": _rounded(judged.win_error),
        "exact": judged.exact,
        "line": _written_line(judged.line, board),
        "note": note,
    }


def _of_most_equity(verdict: Verdict) -> Alternative | None:
    """Return the play of most equity, if looking ahead put another turn first."""
    plays = [x for x in verdict.alternatives if isinstance(x.turn, Move) and x.equity is not None]
    most = max(plays, key=lambda each: each.equity or 0, default=None)
    return None if most is verdict.alternatives[0] or verdict.method == "equity" else most


def _written_line(turns: Iterable[Move | str], board: Board) -> list[Row]:
    """Write the turns of an endgame's line, each with its points."""
    board, rows = board.copy(), []
    for turn in turns:
        text = written_turn(turn, board)
        points = board.play(turn, check_words=False).total if isinstance(turn, Move) else 0
        rows.append({"turn": text, "points": points})
    return rows


def _phase(number: int, board: Board, players: int) -> str | None:
    """Return the part of the game that a turn is in, or None if the board is impossible."""
    opening, middle_game, endgame = PHASES
    try:
        if not Position(board, [""] * players).bag_size:
            return endgame
    except PositionError:  # The board has more of some letter than the tile set has.
        return None
    return opening if number <= _OPENING_TURNS * players else middle_game


def _verdict_row(number: int, verdict: Verdict, findings: Findings, board: Board) -> Row:
    event, best, proposed_turns = verdict.event, verdict.best, findings.proposed_turns
    bingo = first_bingo(verdict, findings.record) if "missed-bingo" in verdict.marks else None
    return {
        "player": findings.record.names[event.seat],
        "rack": event.rack,
        "played": turn_text(event, board),
        "points": event.points,
        "best": best and written_turn(best, board),
        "best_points": verdict.alternatives[0].points if verdict.alternatives else None,
        "loss": None if verdict.loss is None else round(float(verdict.loss), 1),
        "win_loss": _rounded(verdict.win_loss),
        "grade": verdict.grade,
        "judged_by_points": is_judged_by_points(verdict),
        "missed_bingo": bingo and written_turn(bingo.turn, board),
        "exact": verdict.exact,
        "number": number,
        "method": verdict.method,
        "win_chance_before": _rounded(verdict.win_chance_before),
        "win_chance_after": _rounded(verdict.win_chance_after),
        "marks": verdict.marks,
        "phonies": verdict.phonies,
        "phase": _phase(number, board, len(findings.record.names)),
        "is_bingo": bool(event.score and event.score.bonus) and "phony" not in verdict.marks,
        "alternatives": [
            alternative_row(x, board, proposed_turns, verdict) for x in verdict.alternatives
        ],
        "played_as": verdict.played
        and alternative_row(verdict.played, board, proposed_turns, verdict),
    }


def _rounded(chance: float | None) -> float | None:
    return None if chance is None else round(chance, 4)


def print_report(report: Row, findings: Findings, *, shows_each: bool) -> None:
    """Print a game's turns and their sums. Then print in full the pending turn, or each turn."""
    rows, shown = report["turns"], []
    if shows_each:
        boards = list(findings.record.boards())
        shown = [(row, boards[findings.verdicts[row["number"]].index]) for row in rows]
    if findings.pending:
        shown.append((report["pending"], findings.pending.position.board))
    say(printable(report["source"]), style="bold")
    for sentence in about_words(findings):
        say(printable(sentence))
    _print_rows(list(map(_as_shown, rows)), _GAME_COLUMNS)
    for row in rows:
        if row["method"] == "endgame" and "mistake" in row["marks"] and not shown:
            _print_lines(row, [row["alternatives"][0], _played(row)])
    if any(not row["judged_by_points"] for row in rows):
        say("A loss is in win chance, or in points once the game is decided.", style="dim")
    if any(row["method"] == "simulation" for row in [*rows, *(row for row, _ in shown)]):
        say("A simulated chance has its 95% margin after ±. Any other estimate has ~.", style="dim")
    if any(row["method"] == "equity" and row["win_chance_before"] is not None for row in rows):
        say(
            "Equity ignores the score and the board. Omit --quick to rank for the win.",
            style="dim",
        )
    for player in [] if shows_each else summaries([rows], None):
        print_summary(player)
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
    marks = written_marks(row)
    if method == "endgame" and not row["exact"]:
        marks.append("unproved")
    return row | {
        "cost": written_loss(row),
        "win_chance_before": _chance(row["win_chance_before"], best, method),
        "win_chance_after": _chance(row["win_chance_after"], _played(row), method),
        "marks": ", ".join(marks),
    }


def written_marks(row: Row) -> list[str]:
    """Write what went wrong in a turn, with the size of its mistake first."""
    marks = [f"{row['grade']} mistake"] if row["grade"] else []
    if "phony" in row["marks"]:
        marks.append(f"phony ({', '.join(row['phonies'])})" if row["phonies"] else "phony")
    if "missed-challenge" in row["marks"]:
        marks.append("missed challenge")
    if row["missed_bingo"]:
        marks.append(f"missed bingo ({row['missed_bingo']})")
    return marks


def written_loss(row: Row) -> str:
    """Write a turn's main figure, which is its loss of win chance or else of points."""
    if row["loss"] is None:
        return ""
    return f"{row['loss']:.1f} pts" if row["judged_by_points"] else f"{row['win_loss']:.1%}"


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
    align = (">" if key in _FIGURES else "<" for key in keys)
    print_table(
        [_HEADINGS.get(key, key.title()) for key in keys],
        [[_cell(row[key]) for key in keys] for row in rows],
        "".join(align),
    )


def _cell(value: Any) -> object:
    if value is None or value is False:
        return ""
    return "yes" if value is True else value

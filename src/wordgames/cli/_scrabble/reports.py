"""What ``analyze`` found in each game, and its sum for each player, as JSON and as tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from wordgames._support.checks import counted, printable
from wordgames.cli._scrabble.display import print_board, turn_text, written_turn
from wordgames.cli._scrabble.findings import Findings
from wordgames.cli._terminal import print_table, say
from wordgames.errors import PositionError
from wordgames.scrabble import PASS, Alternative, Board, Move, Position, Turn, Verdict

Row = dict[str, Any]

_PHASES = ("opening", "middle game", "endgame")
_COSTLIEST = 5
# A loss of less than this much of a win is shown in points instead.
_LEAST_CHANCE = 0.005
_METHODS = {
    "equity": "by equity",
    "simulation": "by simulation",
    "pre-endgame": "by the pre-endgame solver",
    "endgame": "by the endgame solver",
}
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


def report_of(findings: Findings) -> Row:
    """Return the JSON of one game or position."""
    record, boards = findings.record, list(findings.record.boards())
    rows = [
        _verdict_row(number, verdict, findings, boards[verdict.index])
        for number, verdict in findings.verdicts.items()
    ]
    report: Row = {"source": findings.source, "turns": rows, "lexicon": findings.lexicon_name}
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


def alternative_row(
    judged: Alternative, board: Board, tried: Sequence[Turn], verdict: Verdict | None = None
) -> Row:
    """Return the JSON of a judged turn, which has this one shape wherever it appears."""
    text, note = written_turn(judged.turn, board), "tried" if judged.turn in tried else ""
    if verdict is not None and judged == verdict.played:
        note = "played"
        if verdict.event.move and judged.turn == PASS:  # It was judged as a lost turn.
            text = f"{turn_text(verdict.event, board)}, challenged off"
    return {
        "turn": text,
        "points": judged.points,
        "leave": judged.leave,
        "spread": round(float(judged.spread), 1),
        "win_chance": _rounded(judged.win_chance),
        "win_error": _rounded(judged.win_error),
        "exact": judged.exact,
        "line": _written_line(judged.line, board),
        "note": note,
    }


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
    opening, middle_game, endgame = _PHASES
    try:
        if not Position(board, [""] * players).bag_size:
            return endgame
    except PositionError:  # The board has more of some letter than the tile set has.
        return None
    return opening if number <= _OPENING_TURNS * players else middle_game


def _verdict_row(number: int, verdict: Verdict, findings: Findings, board: Board) -> Row:
    event, best, tried = verdict.event, verdict.best, findings.proposed_turns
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
        "alternatives": [alternative_row(x, board, tried, verdict) for x in verdict.alternatives],
        "played_as": verdict.played and alternative_row(verdict.played, board, tried, verdict),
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
    _print_rows(list(map(_as_shown, rows)), _GAME_COLUMNS)
    for row in rows:
        if row["method"] == "endgame" and "mistake" in row["marks"] and not shown:
            _print_lines(row, [row["alternatives"][0], _played(row)])
    for name in dict.fromkeys(row["player"] for row in rows):
        say(printable(_sentence_about(name, [row for row in rows if row["player"] == name])))
    say(printable(f"Words: {report['lexicon']}."), style="dim")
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


def summaries(games: Sequence[Sequence[Row]], one_name: str | None) -> list[Row]:
    """Sum up each player of these games. With *one_name*, all the turns are that one person's."""
    players: dict[str, tuple[str, list[Row]]] = {}
    for game, rows in enumerate(games):
        for row in rows:
            name = one_name or row["player"]
            _, turns = players.setdefault(name.casefold(), (name, []))
            turns.append(row | {"game": game})
    return [_summary(name, turns) for name, turns in players.values()]


def _summary(name: str, rows: list[Row]) -> Row:
    """Return the figures of one player that the terminal and the page both show."""
    marks = Counter(mark for row in rows for mark in row["marks"])
    costly = sorted(filter(_is_costly, rows), key=lambda row: (-_chance_lost(row), -row["loss"]))
    return {
        "name": name,
        "games": len({row["game"] for row in rows}),
        "sentence": _sentence_about(name, rows),
        "losses": [_mean_loss([x for x in rows if x["phase"] == phase]) for phase in _PHASES],
        "bingos_found": sum(row["is_bingo"] for row in rows),
        "bingos_missed": marks["missed-bingo"],
        "phonies": marks["phony"],
        "costliest": [
            {key: row[key] for key in ("game", "number", "played", "best")} | {"cost": _cost(row)}
            for row in costly[:_COSTLIEST]
        ],
    }


def _sentence_about(name: str, rows: Sequence[Row]) -> str:
    """Say what a player lost, and what that rests on."""
    judged = [row for row in rows if row["loss"] is not None]
    if not judged:
        return f"None of {name}'s turns could be judged."
    methods = Counter(row["method"] for row in judged)
    how = ", ".join(f"{count} {_METHODS[method]}" for method, count in methods.most_common())
    lost = sum(row["loss"] for row in judged)
    text = f"{name} lost {lost:.1f} in {len(judged)} of {counted(len(rows), 'turn')} ({how})."
    searched = len(judged) - methods["equity"]
    if not searched:
        return f"{text} No turn was searched for mistakes."
    mistakes = [row for row in judged if "mistake" in row["marks"]]
    found = counted(len(mistakes), "clear mistake") if mistakes else "no clear mistake"
    text += f" The {counted(searched, 'turn')} searched had {found}"
    if mistakes:
        worst = max(mistakes, key=lambda row: (_chance_lost(row), row["loss"]))
        text += f"; the worst cost {_cost(worst)}"
    if unproved := sum(row["method"] == "endgame" and not row["exact"] for row in judged):
        text += f". The loss of {counted(unproved, 'endgame turn')} is unproved"
    return f"{text}."


def print_summaries(players: Sequence[Row], sources: Sequence[str]) -> None:
    """Print the table of all players, and each one's costliest turns."""
    say()
    say(f"Over {counted(len(sources), 'game')}, in points lost for each judged turn", style="bold")
    headings = ("Player", "Games", *map(str.capitalize, _PHASES), "Bingos", "Missed", "Phonies")
    rows = [
        [x["name"], x["games"], *x["losses"], x["bingos_found"], x["bingos_missed"], x["phonies"]]
        for x in players
    ]
    print_table(headings, rows, "<>>>>>>>")
    for player in players:
        say()
        say(printable(player["sentence"]))
        for turn in player["costliest"]:
            place = f"{sources[turn['game']]}, turn {turn['number']}"
            say(printable(f"  {place}: {turn['played']}, not {turn['best']}, cost {turn['cost']}"))


def _mean_loss(rows: Sequence[Row]) -> str:
    """Write the mean loss of the turns that were judged, and how many they are."""
    losses = [row["loss"] for row in rows if row["loss"] is not None]
    return f"{sum(losses) / len(losses):.1f} ({len(losses)})" if losses else ""


def _is_costly(row: Row) -> bool:
    """Return whether a turn is a mistake. Equity marks none, so there any loss counts."""
    return "mistake" in row["marks"] or (row["method"] == "equity" and bool(row["loss"]))


def _chance_lost(row: Row) -> float:
    """Return how much of a win a mistake lost. A loss of equity says nothing of that."""
    if "mistake" not in row["marks"]:
        return 0.0
    return max(0.0, float(row["win_chance_before"] - row["win_chance_after"]))


def _cost(row: Row) -> str:
    """Write what a turn lost, with "about" unless that is proved."""
    about = "" if row["exact"] else "about "
    chance = _chance_lost(row)
    if row["win_chance_before"] == 1 and row["win_chance_after"] == 0:
        return "the win"
    if chance >= _LEAST_CHANCE:
        return f"{about}{min(chance, 0.99):.0%} of a win"
    return about + counted(round(row["loss"]), "point")

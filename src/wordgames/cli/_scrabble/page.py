"""A review as one HTML page that needs no network. Its script is in data/."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import resources
from string import Template

from wordgames import scrabble
from wordgames.cli._scrabble.display import turn_text
from wordgames.cli._scrabble.findings import Findings, has_scored_racks, turn_indices
from wordgames.cli._scrabble.reports import (
    ERRORS_IN_A_MARGIN,
    about_words,
    alternative_row,
    report_of,
    written_loss,
    written_marks,
)
from wordgames.cli._scrabble.summaries import Row, summaries
from wordgames.errors import PositionError
from wordgames.scrabble import Alternative, Board, Move, Placement, Position, Rules, Square, Verdict


def review_page(games: Sequence[Findings], players: list[Row]) -> str:
    """Return the page of some games, with the summaries of their *players*."""
    folder = resources.files(__package__) / "data"
    frame, style, script = (
        (folder / f"review.{x}").read_text("utf-8") for x in ("html", "css", "js")
    )
    shown = [_game(findings) for findings in games]
    content = {"games": shown, "players": players, "errors_in_a_margin": ERRORS_IN_A_MARGIN}
    # With no "<" in the data, nothing in a name or a note can end its element.
    data = json.dumps(content, separators=(",", ":")).replace("<", "\\u003c")
    return Template(frame).substitute(style=style, script=script, data=data)


def _game(findings: Findings) -> Row:
    record, rules = findings.record, findings.record.rules
    boards, indices = list(record.boards()), turn_indices(record)
    totals = list(record.start.scores) if record.start else [0] * len(record.names)
    rows = report_of(findings)["turns"]
    texts = {x["number"]: {"marks": written_marks(x), "cost": written_loss(x)} for x in rows}
    steps = []
    for number, (index, end) in enumerate(zip(indices, [*indices[1:], None], strict=False), 1):
        step = _turn(findings, number, index, boards[index]) | {"scores": totals.copy()}
        step["notes"] = _notes(findings, index, end, boards[index])
        steps.append(step | texts.get(number, {}))
        for event in record.events[index:end]:
            totals[event.seat] = event.total
    home = boards[-1].home
    squares = [Square(row, column) for row in range(rules.rows) for column in range(rules.columns)]
    return {
        "title": dict(record.pragmas).get("title") or " against ".join(record.names),
        "notes": [*filter(None, [dict(record.pragmas).get("description")]), *record.notes],
        "source": findings.source,
        "names": record.names,
        "about_words": about_words(findings),
        "players": summaries([rows], None),
        "columns": rules.columns,
        "premiums": [rules.premium(square) for square in squares],
        "home": squares.index(home) if home else None,
        "steps": [*steps, _last_step(findings, boards[-1]) | {"scores": record.scores}],
    }


def _turn(findings: Findings, number: int, index: int, board: Board) -> Row:
    event = findings.record.events[index]
    step: Row = {"number": number, "seat": event.seat, "board": _tiles(board, board.rules)}
    step |= {"played": turn_text(event, board), "points": event.points}
    step |= {"laid": _tiles(event.move or (), board.rules)}
    step |= _outlook(findings, index)
    if verdict := findings.verdicts.get(number):
        step |= {"method": verdict.method, "grade": verdict.grade, "loss": verdict.loss}
        step |= {"exact": verdict.exact, "phonies": verdict.phonies}
        step |= {"chance": verdict.win_chance_before, "after": verdict.win_chance_after}
        judged = list(verdict.alternatives)
        if verdict.played and verdict.played not in judged:  # It has a word that the list lacks.
            judged.append(verdict.played)
        step |= _alternatives(findings, judged, board, verdict)
    return step


def _last_step(findings: Findings, board: Board) -> Row:
    record = findings.record
    step: Row = {"board": _tiles(board, board.rules)}
    if pending := findings.pending:
        step |= _holdings(pending.position) | {"number": pending.number, "seat": pending.seat}
        step |= {"method": pending.analysis.method, "chance": pending.analysis.best.win_chance}
        step |= _alternatives(findings, pending.analysis.alternatives, board, None)
    elif len(record.names) == 2 and record.events:
        last = next((x for x in record.events if x.kind == "resignation"), None)
        if last is not None:
            step |= {"seat": last.seat, "chance": 0}
        elif has_scored_racks(record):
            first, second = record.scores
            step |= {"seat": 0, "chance": 0.5 if first == second else int(first > second)}
    return step


def _outlook(findings: Findings, index: int) -> Row:
    """What the player saw, and the model's chance, for the chart where no verdict has one."""
    step: Row = {}
    # The rack may be written down wrongly, and there is no chance with over two players.
    with suppress(PositionError):
        position = findings.record.position(index, lexicon=findings.lexicon)
        step = _holdings(position) | {"chance": None}
        step["chance"] = scrabble.win_chance(
            position, leaves=findings.leaves, win_model=findings.request.win_model
        )
    return step


def _holdings(position: Position) -> Row:
    rules = position.board.rules
    rack = [(tile, rules.tiles.points(tile)) for tile in rules.tiles.split(position.racks[0])]
    return {"rack": rack, "unseen": position.unseen, "bag": position.bag_size}


def _notes(findings: Findings, index: int, end: int | None, board: Board) -> list[str]:
    """The record's own notes, and what happened between this turn and the next."""
    turn, *others = findings.record.events[index:end]
    notes = list(turn.notes)
    for event in others:
        what = turn_text(event, board)
        notes += [f"{findings.record.names[event.seat]}: {what}, {event.points:+}", *event.notes]
    return notes


def _alternatives(
    findings: Findings, judged: Sequence[Alternative], board: Board, verdict: Verdict | None
) -> Row:
    """The JSON of some judged turns, and for each the tiles that each turn of its line lays."""
    lines = [each.line or [each.turn] for each in judged]
    return {
        "alternatives": [
            alternative_row(x, board, findings.proposed_turns, verdict) for x in judged
        ],
        "laid_by_lines": [
            [_tiles(turn, board.rules) if isinstance(turn, Move) else [] for turn in line]
            for line in lines
        ],
    }


def _tiles(placements: Iterable[Placement], rules: Rules) -> list[tuple[int, str, int | None]]:
    """Each as its square's number, its face, and its points or None for a blank."""
    return [
        (
            square.row * rules.columns + square.column,
            letter,
            None if blank else rules.tiles.points(letter),
        )
        for square, letter, blank in placements
    ]

"""Sum up each player's turns in one review or many, for the terminal and for the page."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from wordgames._support.checks import counted, printable
from wordgames.cli._terminal import print_table, say

# This is a JSON object, such as that of a judged turn.
Row = dict[str, Any]

PHASES = ("opening", "middle game", "endgame")
_GRADES = ("large", "medium", "small")
# A summary names at most this many of a player's turns.
_TURNS_NAMED = 5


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
    is_deep = any(row["method"] == "simulation" for row in rows)
    # Equity marks no mistakes, so in a quick review any loss of it counts.
    costly = [
        x for x in rows if x["grade"] or (x["method"] == "equity" and x["loss"] and not is_deep)
    ]
    costly.sort(key=lambda row: (-_win_chance_lost(row), -row["loss"]))
    phases = ([row for row in rows if row["phase"] == phase] for phase in PHASES)
    return {
        "name": name,
        "games": len({row["game"] for row in rows}),
        "sentence": " ".join(_sentences_about(name, rows)),
        "losses": [_mean_loss(turns, in_points=not is_deep) for turns in phases],
        "bingos_found": sum(row["is_bingo"] for row in rows),
        "bingos_missed": marks["missed-bingo"],
        "phonies": marks["phony"],
        "costliest": [
            {key: row[key] for key in ("game", "number", "played", "best")} | {"cost": _cost(row)}
            for row in costly[:_TURNS_NAMED]
        ],
    }


def _sentences_about(name: str, rows: Sequence[Row]) -> list[str]:
    """Say what a player's mistakes were and what they cost, and which turns had no search."""
    judged = [row for row in rows if row["loss"] is not None]
    searched = [row for row in judged if row["method"] != "equity"]
    by_equity = [row for row in judged if row["method"] == "equity"]
    sentences = []
    if by_equity:
        lost = sum(row["loss"] for row in by_equity)
        turns = counted(len(by_equity), "turn")
        sentences.append(
            f"{name} lost {lost:.1f} points of equity in {turns}, with no search for mistakes."
        )
    if searched:
        turns = counted(len(searched), "searched turn" if by_equity else "turn")
        sentences.append(_sentence_about_mistakes(name, searched, turns))
    if unjudged := len(rows) - len(judged):
        sentences.append(f"{unjudged} of {name}'s turns could not be judged.")
    if unproved := sum(row["method"] == "endgame" and not row["exact"] for row in judged):
        sentences.append(f"The loss of {counted(unproved, 'endgame turn')} is unproved.")
    return sentences


def _sentence_about_mistakes(name: str, searched: Sequence[Row], turns: str) -> str:
    mistakes = [row for row in searched if row["grade"]]
    if not mistakes:
        return f"{name} made no clear mistake in {turns}."
    grades = Counter(row["grade"] for row in mistakes)
    sizes = ", ".join(f"{grades[grade]} {grade}" for grade in _GRADES if grades[grade])
    costs = []
    if chance := sum(map(_win_chance_lost, mistakes)):
        costs.append(f"about {chance:.0%} of a win" if chance < 1 else f"about {chance:.1f} wins")
    if points := sum(row["loss"] for row in mistakes if row["judged_by_points"]):
        costs.append(f"about {counted(round(points), 'point')} once the game was decided")
    made = f"{name} made {counted(len(mistakes), 'clear mistake')} in {turns} ({sizes})"
    return f"{made}, at a cost of {', and '.join(costs)}." if costs else f"{made}."


def _win_chance_lost(row: Row) -> float:
    """Return how much of a win a turn lost, or 0 if it is judged by points."""
    return 0.0 if row["judged_by_points"] else float(row["win_loss"])


def _cost(row: Row) -> str:
    """Write what a turn lost, with "about" unless that is proved."""
    about = "" if row["exact"] else "about "
    if row["judged_by_points"]:
        return about + counted(round(row["loss"]), "point")
    if row["win_loss"] == 1:
        return "the win"
    return f"{about}{min(row['win_loss'], 0.99):.0%} of a win"


def _mean_loss(rows: Sequence[Row], *, in_points: bool) -> str:
    """Write the mean loss of the turns that were judged, and how many they are."""
    key = "loss" if in_points else "win_loss"
    if not (losses := [row[key] for row in rows if row[key] is not None]):
        return ""
    mean = sum(losses) / len(losses)
    return f"{mean:.1f} pts ({len(losses)})" if in_points else f"{mean:.1%} ({len(losses)})"


def print_summary(player: Row, sources: Sequence[str] = ()) -> None:
    """Print what a player lost, and the turns that mattered most. *sources* name their games."""
    say()
    say(printable(player["sentence"]))
    for turn in player["costliest"]:
        place = f"{sources[turn['game']]}, turn" if sources else "Turn"
        choice = f"{turn['played']}, not {turn['best']}"
        say(printable(f"  {place} {turn['number']}: {choice}, cost {turn['cost']}"))


def print_summaries(players: Sequence[Row], sources: Sequence[str]) -> None:
    """Print the table of all players, and each one's summary."""
    say()
    say(f"Over {counted(len(sources), 'game')}, with the mean loss of a turn", style="bold")
    headings = ("Player", "Games", *map(str.capitalize, PHASES), "Bingos", "Missed", "Phonies")
    rows = [
        [x["name"], x["games"], *x["losses"], x["bingos_found"], x["bingos_missed"], x["phonies"]]
        for x in players
    ]
    print_table(headings, rows, "<>>>>>>>")
    for player in players:
        print_summary(player, sources)

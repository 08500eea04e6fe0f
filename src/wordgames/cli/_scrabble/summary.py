"""Add up the reviewed turns of each player, over one game or many."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from wordgames._support.checks import counted, printable
from wordgames.cli._terminal import print_table, say

Row = dict[str, Any]

PHASES = ("opening", "middle game", "endgame")
_COSTLIEST = 5
# A loss of less than this much of a win is shown in points instead.
_LEAST_CHANCE = 0.005
_METHODS = {
    "equity": "by equity",
    "simulation": "by simulation",
    "pre-endgame": "by the pre-endgame solver",
    "endgame": "by the endgame solver",
}


@dataclass
class PlayerSummary:
    """One player's turns. Each is a row of a report, and the place of its game among the games."""

    name: str
    turns: list[tuple[int, Row]] = field(default_factory=list)

    def as_json(self) -> Row:
        """Return the figures that the terminal and the page both show."""
        rows = [row for _, row in self.turns]
        marks = Counter(mark for row in rows for mark in row["marks"])
        costly = [(game, row) for game, row in self.turns if _is_costly(row)]
        costly.sort(key=lambda turn: (-_chance_lost(turn[1]), -turn[1]["loss"]))
        return {
            "name": self.name,
            "games": len({game for game, _ in self.turns}),
            "sentence": sentence_about(self.name, rows),
            "losses": [_mean_loss([x for x in rows if x["phase"] == phase]) for phase in PHASES],
            "bingos_found": sum(row["is_bingo"] for row in rows),
            "bingos_missed": marks["missed-bingo"],
            "phonies": marks["phony"],
            "costliest": [
                {"game": game, "cost": _cost(row)}
                | {x: row[x] for x in ("number", "played", "best")}
                for game, row in costly[:_COSTLIEST]
            ],
        }


def summaries(games: Sequence[Sequence[Row]], one_name: str | None) -> list[Row]:
    """Sum up each player of these games. With *one_name*, all the turns are that one person's."""
    players: dict[str, PlayerSummary] = {}
    for game, rows in enumerate(games):
        for row in rows:
            name = one_name or row["player"]
            players.setdefault(name.casefold(), PlayerSummary(name)).turns.append((game, row))
    return [player.as_json() for player in players.values()]


def sentence_about(name: str, rows: Sequence[Row]) -> str:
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
    headings = ("Player", "Games", *map(str.capitalize, PHASES), "Bingos", "Missed", "Phonies")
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

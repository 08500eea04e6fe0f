"""A club table from a folder of GCG files: results, bingos and each player's best play.

python examples/gcg_report.py FOLDER
"""

import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from wordgames import WordGamesError, scrabble


@dataclass
class Member:
    games: int = 0
    points: int = 0
    bingos: int = 0
    best: tuple[int, str] = (0, "")


def count_game(record: scrabble.Record, members: dict[str, Member]) -> None:
    for name, total in zip(record.names, record.scores, strict=True):
        members[name].games += 1
        members[name].points += total
    for event, after in zip(record.events, [*record.events[1:], None], strict=False):
        if event.score and not (after and after.kind == "withdrawn"):
            member = members[record.names[event.seat]]
            member.bingos += event.score.bonus > 0
            member.best = max(member.best, (event.points, event.score.words[0].text))


def main(folder: str = ".") -> None:
    members: dict[str, Member] = defaultdict(Member)
    for path in sorted(Path(folder).rglob("*.gcg")):
        try:
            record = scrabble.read_gcg(path)
        except WordGamesError as error:
            print(error, file=sys.stderr)
            continue
        for problem in record.problems:
            print(f"{path}, {problem}", file=sys.stderr)
        count_game(record, members)
    print(f"{'Player':24} Games Average Bingos  Best play")
    for name, member in sorted(members.items()):
        average, (points, word) = member.points / member.games, member.best
        print(f"{name!r:24} {member.games:5} {average:7.1f} {member.bingos:6}  {word} {points}")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""A Boggle solver, which walks the grid and the lexicon together.

python examples/boggle.py [ROW ...]    where q is the die that shows QU
"""

import sys
from collections.abc import Sequence

from wordgames import Lexicon
from wordgames.lexicon import Cursor

SHORTEST = 3


def dice_of(rows: Sequence[str]) -> tuple[list[str], list[list[int]]]:
    """Return what each die shows, and the numbers of its neighbours."""
    places = [(r, c) for r, row in enumerate(rows) for c in range(len(row))]
    faces = ["qu" if face == "q" else face for face in "".join(rows).lower()]
    neighbours = [
        [die for die, (r, c) in enumerate(places) if max(abs(r - row), abs(c - column)) == 1]
        for row, column in places
    ]
    return faces, neighbours


def solve(rows: Sequence[str], words: Lexicon) -> set[str]:
    faces, neighbours = dice_of(rows)
    is_free = [True] * len(faces)
    found = set()

    def go_on(at: Cursor, dice: Sequence[int]) -> None:
        for die in dice:
            if is_free[die] and (further := at.step(faces[die])) is not None:
                if further.is_word:
                    found.add(further.fragment)
                is_free[die] = False
                go_on(further, neighbours[die])
                is_free[die] = True

    if (start := words.cursor()) is not None:
        go_on(start, range(len(faces)))
    return {word for word in found if len(word) >= SHORTEST}


def main(*rows: str) -> None:
    found = solve(rows or ("sers", "patg", "line", "sers"), Lexicon.default())
    longest = sorted(found, key=lambda word: (-len(word), word))[:5]
    print(f"{len(found):,} words; the longest are {', '.join(longest)}")


if __name__ == "__main__":
    main(*sys.argv[1:])

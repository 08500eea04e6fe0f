"""Word study: alphagrams in probability order, shown with their hooks or asked as a quiz."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wordgames import Lexicon
from wordgames._support.checks import counted, printable
from wordgames.cli._terminal import ask, print_table, say
from wordgames.lexicon._letters import canonical_text, capitals
from wordgames.scrabble import TileSet


class Alphagram(NamedTuple):
    rank: int
    tiles: str
    ways: int
    words: list[str]


def alphagrams(lexicon: Lexicon, tile_set: TileSet, length: int, blanks: int) -> list[Alphagram]:
    """Return those of some number of tiles: likeliest first, and then in the set's order."""
    is_plain = not (tile_set._has_long_tiles or tile_set.fold_accents)
    groups = defaultdict(list)
    for word in lexicon.match("?" * length) if is_plain else lexicon:
        if (tiles := tile_set._tiles_for(word)) is not None and len(tiles) == length:
            groups[tile_set._encode(tiles)].append(word)
    ways = {codes: tile_set.ways(words[0], blanks=blanks) for codes, words in groups.items()}
    ranked = sorted(groups, key=lambda codes: (-ways[codes], codes))
    return [
        Alphagram(rank, tile_set._write_rack(tile_set._decode(codes)), ways[codes], groups[codes])
        for rank, codes in enumerate(ranked, 1)
    ]


def hooks_json(lexicon: Lexicon, word: str) -> dict[str, str]:
    front, back = lexicon.hooks(word)
    return {"front_hooks": front, "back_hooks": back}


def as_json(alphagram: Alphagram, lexicon: Lexicon) -> dict[str, object]:
    return {
        "rank": alphagram.rank,
        "alphagram": alphagram.tiles,
        "ways": alphagram.ways,
        "words": [{"word": word} | hooks_json(lexicon, word) for word in alphagram.words],
    }


def print_list(listed: Sequence[Alphagram], lexicon: Lexicon) -> None:
    rows = []
    for alphagram in listed:
        heading = [str(alphagram.rank), alphagram.tiles, f"{alphagram.ways:,}"]
        for word in alphagram.words:
            front, back = lexicon.hooks(word)
            rows.append([*heading, front, capitals(word), back])
            heading = ["", "", ""]
    print_table(("Rank", "Alphagram", "Ways", "Front", "Word", "Back"), rows, "><>><<")


def quiz(questions: Sequence[Alphagram], lexicon: Lexicon, tile_set: TileSet) -> None:
    say("Type all the words of each alphagram on one line. Enter alone shows them, and /quit ends.")
    asked, missed = 0, []
    try:
        for question in questions:
            typed = ask(f"{question.tiles} ({counted(len(question.words), 'word')})> ")
            if typed.lower() == "/quit":
                break
            asked += 1
            if not _mark(question, typed, lexicon, tile_set):
                missed.append(question.tiles)
    except (EOFError, KeyboardInterrupt):
        say()
    say(f"You solved {asked - len(missed)} of {asked}.", style="bold")
    if missed:
        say(f"To go over again: {' '.join(missed)}")


def _mark(question: Alphagram, typed: str, lexicon: Lexicon, tile_set: TileSet) -> bool:
    """Show the answer, and return whether the player gave just that."""

    def tiles_of(word: str) -> tuple[str, ...]:
        # Words are compared by their tiles, so that λόγος and ΛΟΓΟΣ are the same answer.
        return tuple(tile_set._tiles_for(word) or ())

    answers = set(re.findall(r"[^\s,;]+", canonical_text("an answer", typed)))
    given = {tiles_of(answer) for answer in answers}
    expected = {tiles_of(word) for word in question.words}
    for word in question.words:
        front, back = lexicon.hooks(word)
        verdict, style = ("right ", "green") if tiles_of(word) in given else ("missed", "red")
        say(f"  {verdict}  {front} {capitals(word)} {back}".rstrip(), style=style)
    for answer in sorted(answers):
        if tiles_of(answer) not in expected:
            say(printable(f"  wrong   {capitals(answer)}"), style="red")
    return given == expected

"""Word study: anagrams with their hooks, and alphagrams in probability order as a list or a quiz.

An alphagram is a word's tiles in alphabetical order, so it is shared by all of the word's anagrams.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wordgames import Lexicon
from wordgames._support.checks import counted, printable, quote
from wordgames.cli._terminal import ask, fail, print_table, say, warn
from wordgames.lexicon._letters import canonical_text, capitals
from wordgames.lexicon._spelling import Spelling
from wordgames.scrabble import TileSet


class Alphagram(NamedTuple):
    """An alphagram's rank from 1, its tiles, the ways to draw them, and the words they make."""

    rank: int
    tiles: str
    ways: int
    words: list[str]


def alphagrams(lexicon: Lexicon, tile_set: TileSet, length: int, blanks: int) -> list[Alphagram]:
    """Return the alphagrams of *length* tiles, the likeliest first and then in the set's order."""
    spelling = Spelling.of(tile_set)
    # A tile of several letters is shown in brackets, as it is in a rack.
    faces = [f"[{letter}]" if len(letter) > 1 else letter for letter in tile_set.letters]
    # If every tile is one letter of a word, only the words of that length need to be split.
    is_one_to_one = max(map(len, faces)) == 1 and not tile_set.fold_accents
    # Words are grouped by the sorted positions of their tiles in the set.
    groups = defaultdict(list)
    for word in lexicon.words(min_length=length, max_length=length) if is_one_to_one else lexicon:
        if (tiles := spelling.tiles_for(word)) is not None and len(tiles) == length:
            groups[bytes(sorted(map(spelling.tiles.index, tiles)))].append(word)
    ways = {key: tile_set.ways(words[0], blanks=blanks) for key, words in groups.items()}
    ranked = sorted(groups, key=lambda key: (-ways[key], key))
    return [
        Alphagram(rank, "".join(faces[index] for index in key), ways[key], groups[key])
        for rank, key in enumerate(ranked, 1)
    ]


def alphagrams_of(
    wanted: Lexicon, lexicon: Lexicon, tile_set: TileSet, blanks: int
) -> list[Alphagram]:
    """Return the alphagrams of some words, shortest first, with all their words in the lexicon."""
    spelling, chosen = Spelling.of(tile_set), []
    for length in sorted({len(tiles) for word in wanted if (tiles := spelling.tiles_for(word))}):
        every = alphagrams(lexicon, tile_set, length, blanks)
        chosen += [each for each in every if any(word in wanted for word in each.words)]
    if left_out := wanted - [word for each in chosen for word in each.words]:
        example = quote(next(iter(left_out)))
        warn(f"left out {counted(len(left_out), 'word')} that the list lacks, such as {example}")
    return chosen


def tile_anagrams(words: list[str], rack: str, tile_set: TileSet, partial: bool) -> dict[str, str]:
    """Return the words that a rack of tiles makes, each with the tiles that its blanks are."""
    spelling, held = Spelling.of(tile_set), Counter[str]()
    # A bracket, a blank or a space keeps the letters on its two sides from making one long tile.
    for piece in re.findall(r"[^][?\s]+", rack):
        if (tiles := spelling.tiles_for(canonical_text("letters", piece))) is None:
            fail(f"{quote(piece)} cannot be made of the tiles of these rules")
        held.update(tiles)
    blanks, found = rack.count("?"), {}
    size = held.total() + blanks
    for word in words:
        tiles = spelling.tiles_for(word)
        if tiles is None or len(tiles) > size or (len(tiles) < size and not partial):
            continue
        missing = sorted((Counter(tiles) - held).elements())
        if len(missing) <= blanks:
            found[word] = "".join(tile if len(tile) == 1 else f"[{tile}]" for tile in missing)
    return found


def blank_letters(word: str, letters: str) -> str:
    """Return, sorted, the letters that blanks must supply to make *word* from *letters*."""
    missing = Counter(canonical_text("a word", word)) - Counter(canonical_text("letters", letters))
    return "".join(sorted(missing.elements()))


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
    """Print a table with a row for each word. Only an alphagram's first row names it."""
    rows = []
    for alphagram in listed:
        first_cells = [str(alphagram.rank), alphagram.tiles, f"{alphagram.ways:,}"]
        for word in alphagram.words:
            front, back = lexicon.hooks(word)
            rows.append([*first_cells, front, capitals(word), back])
            first_cells = ["", "", ""]
    print_table(("Rank", "Alphagram", "Ways", "Front", "Word", "Back"), rows, "><>><<")


def quiz(questions: Sequence[Alphagram], lexicon: Lexicon, tile_set: TileSet) -> None:
    """Ask for the words of each alphagram, and end with the score and those that were missed."""
    say("Type all the words of each alphagram on one line. Enter alone shows them, and /quit ends.")
    spelling = Spelling.of(tile_set)
    asked, missed = 0, []
    try:
        for question in questions:
            typed = ask(f"{question.tiles} ({counted(len(question.words), 'word')})> ")
            if typed.lower() == "/quit":
                break
            asked += 1
            if not _check_answer(question, typed, lexicon, spelling):
                missed.append(question.tiles)
    except (EOFError, KeyboardInterrupt):
        say()
    say(f"You solved {asked - len(missed)} of {asked}.", style="bold")
    if missed:
        say(f"To go over again: {' '.join(missed)}")


def _check_answer(question: Alphagram, typed: str, lexicon: Lexicon, spelling: Spelling) -> bool:
    """Show the alphagram's words, and return whether the player typed all of them and no other."""

    def tiles_of(word: str) -> tuple[str, ...]:
        # Words are compared by their tiles, so that λόγος and ΛΟΓΟΣ are the same answer.
        return tuple(spelling.tiles_for(word) or ())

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

"""Word study: anagrams with their hooks, and alphagrams in probability order as a list or a quiz.

An alphagram is a word's tiles in alphabetical order, so it is shared by all of the word's anagrams.
"""

import re
import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wordgames import Lexicon
from wordgames._support.checks import counted, printable, quote
from wordgames.cli._terminal import ask, fail, print_table, say, warn
from wordgames.lexicon._familiarity import is_english
from wordgames.lexicon._letters import canonical_text, capitals, lower_case
from wordgames.lexicon._spelling import Spelling
from wordgames.scrabble import Board, Rules, TileSet

# A list with fewer words than this is too short for its words to show that it is not English.
_MIN_WORDS_TO_JUDGE = 20
# A list is not English if more than this share of its words need other tiles. It is a guess.
_MAX_FOREIGN_SHARE = 0.05
_BRACKETED_TILE = re.compile(r"\[([^][?]+)\]")


class Verdict(NamedTuple):
    """What ``check`` says of a word. The fields are the keys of its JSON."""

    word: str
    valid: bool
    front_hooks: str
    back_hooks: str


class Alphagram(NamedTuple):
    """An alphagram's rank from 1, its tiles, the ways to draw them, and the words they make."""

    rank: int
    tiles: str
    ways: int
    words: list[str]


def verdict(word: str, lexicon: Lexicon, rules: Rules | None) -> Verdict:
    """Check a word, as a play is checked if there are *rules*."""
    if rules is None:
        # In a Turkish list, a capital I is the dotless letter.
        is_turkish = "ı" in lexicon.alphabet and not is_english(lexicon)
        text = lower_case(word, lexicon.alphabet) if is_turkish else word
        return Verdict(word, text in lexicon, *lexicon.hooks(text))
    with warnings.catch_warnings(action="ignore"):  # Words with no tiles do not matter here.
        board = Board(rules, lexicon=lexicon)
    tiles = sorted(Spelling.of(rules.tiles).tiles)
    front = "".join(_shown(tile) for tile in tiles if board.is_word(tile + word))
    back = "".join(_shown(tile) for tile in tiles if board.is_word(word + tile))
    return Verdict(word, board.is_word(word), front, back)


def is_foreign(lexicon: Lexicon) -> bool:
    """Return whether a list that was read for English tiles shows that it is not English."""
    left_out = sum(kind.count for kind in lexicon.skipped if "alphabet" in kind.reason)
    if left_out > _MAX_FOREIGN_SHARE * len(lexicon) or not lexicon.alphabet.isascii():
        return not is_english(lexicon)
    return len(lexicon) >= _MIN_WORDS_TO_JUDGE and not is_english(lexicon)


def without_brackets(rack: str) -> str:
    """Return a rack without the brackets in which `study` shows a long tile."""
    return _BRACKETED_TILE.sub(r"\1", rack)


def _shown(tile: str) -> str:
    """Return a tile as a rack shows it, which is in brackets if it has several letters."""
    return f"[{tile}]" if len(tile) > 1 else tile


def alphagrams(lexicon: Lexicon, tile_set: TileSet, length: int, blanks: int) -> list[Alphagram]:
    """Return the alphagrams of *length* tiles, the likeliest first and then in the set's order."""
    spelling = Spelling.of(tile_set)
    faces = list(map(_shown, tile_set.letters))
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
    # Words are compared by their tiles, so that ETE in one list is été in the other.
    spelling, chosen = Spelling.of(tile_set), []
    tiles_of = {word: tuple(spelling.tiles_for(word) or ()) for word in wanted}
    wanted_tiles, found = set(tiles_of.values()) - {()}, set[tuple[str, ...]]()
    for length in sorted(set(map(len, wanted_tiles))):
        for each in alphagrams(lexicon, tile_set, length, blanks):
            spelled = {tuple(spelling.tiles_for(word) or ()) for word in each.words}
            if not wanted_tiles.isdisjoint(spelled):
                chosen.append(each)
                found |= spelled
    if left_out := [word for word, tiles in tiles_of.items() if tiles not in found]:
        example = quote(left_out[0])
        warn(f"left out {counted(len(left_out), 'word')} that the list lacks, such as {example}")
    return chosen


def tile_anagrams(words: list[str], rack: str, tile_set: TileSet, partial: bool) -> dict[str, str]:
    """Return the words that a rack of tiles makes, each with the tiles that its blanks are."""
    spelling, held = Spelling.of(tile_set), Counter[str]()
    if re.search(r"[][]", without_brackets(rack)):
        fail(f"{quote(rack)} has a bracket that is not around a tile")
    # A bracket, a blank or a space keeps the letters on its two sides from making one long tile.
    for piece in re.findall(r"[^][?\s]+", rack):
        if (tiles := spelling.tiles_for(piece)) is None:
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
            found[word] = "".join(map(_shown, missing))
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


def print_list(listed: Sequence[Alphagram], lexicon: Lexicon, tile_set: TileSet) -> None:
    """Print a table with a row for each word. Only an alphagram's first row names it."""
    rows, letters = [], Spelling.of(tile_set).tiles
    for alphagram in listed:
        first_cells = [str(alphagram.rank), alphagram.tiles, f"{alphagram.ways:,}"]
        for word in alphagram.words:
            front, back = lexicon.hooks(word)
            rows.append([*first_cells, front, capitals(word, letters), back])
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

    answers = set(re.findall(r"[^\s,;]+", without_brackets(typed)))
    given = {tiles_of(answer) for answer in answers}
    expected = {tiles_of(word) for word in question.words}
    for word in question.words:
        front, back = lexicon.hooks(word)
        result, style = ("right ", "green") if tiles_of(word) in given else ("missed", "red")
        say(f"  {result}  {front} {capitals(word, spelling.tiles)} {back}".rstrip(), style=style)
    for answer in sorted(answers):
        if tiles_of(answer) not in expected:
            say(printable(f"  wrong   {capitals(answer, spelling.tiles)}"), style="red")
    return given == expected

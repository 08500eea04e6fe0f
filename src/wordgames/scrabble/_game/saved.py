"""The JSON of a saved game: the deal, and the turns that followed. See docs/formats.md."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from wordgames import _checks, _files
from wordgames.errors import ArgumentError, FormatError, LimitError, WordGamesError
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._game.state import CHALLENGE_RULES, ChallengeRule
from wordgames.scrabble._pieces.move import Move
from wordgames.scrabble._pieces.rules import Rules, rules_from_table, table_of
from wordgames.scrabble._pieces.tiles import distribution_of

FORMAT = "wordgames scrabble game"
VERSION = 1
SIZE_LIMIT = 16 * _files.MIB

_KINDS = ("play", "exchange", "pass", "challenge", "withdrawal")


class Step(NamedTuple):
    """A turn, with what chance and the lexicon made of it."""

    kind: str
    tiles: Move | str = ""  # played or exchanged
    bag: tuple[str, ...] = ()  # after tiles went back into it


class SavedGame(NamedTuple):
    rules: Rules
    names: tuple[str, ...]
    seed: int
    challenge: ChallengeRule
    home: str
    words: str  # "any", "embedded" or "own"
    bag: tuple[str, ...]
    steps: tuple[Step, ...]
    blocked: tuple[int, ...]  # after how many turns nobody could form a word
    extras: Mapping[str, Any]


def describe(lexicon: Lexicon | None) -> str:
    if lexicon is None:
        return "any"
    return "embedded" if lexicon == Lexicon.default() else "own"


def lexicon_for(
    saved: SavedGame, given: Lexicon | _files.StrPath | None, source: object
) -> Lexicon | None:
    if given is not None:
        return as_lexicon(given)
    if saved.words == "own":
        raise ArgumentError(
            f"the game in {source} was played with its own word list: give that again"
        )
    return Lexicon.default() if saved.words == "embedded" else None


def dumps(saved: SavedGame) -> str:
    turns = [
        {"kind": step.kind}
        | ({"tiles": str(step.tiles)} if step.tiles else {})
        | ({"bag": " ".join(step.bag)} if step.bag else {})
        for step in saved.steps
    ]
    document = {
        "format": FORMAT,
        "version": VERSION,
        "names": saved.names,
        "seed": str(saved.seed),  # as text, since JavaScript would round it
        "challenge": saved.challenge,
        "home": saved.home,
        "words": saved.words,
        "bag": " ".join(saved.bag),
        "turns": turns,
        "blocked": saved.blocked,
        "table": saved.extras,
        # A list, since the order of the tiles must outlast a store that sorts keys.
        "rules": table_of(saved.rules) | {"tiles": distribution_of(saved.rules.tiles).kinds},
    }
    try:
        lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in document.items()]
    except (TypeError, ValueError, RecursionError) as error:
        raise ArgumentError(f"the game's extras cannot be written as JSON: {error}") from None
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read(path: _files.StrPath) -> SavedGame:
    return loads(_files.read_text(path, SIZE_LIMIT), path)


def loads(text: str, source: object) -> SavedGame:
    if len(_checks.instance("text", text, str)) > SIZE_LIMIT:
        raise LimitError(f"{source} is past the limit of {SIZE_LIMIT // _files.MIB} MiB")
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"{source} is not a saved game: it is not JSON ({error})") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise FormatError(f"{source} is not a saved game")
    if document.get("version") != VERSION:
        raise FormatError(
            f"{source} is a saved game of format version {_checks.quote(document.get('version'))},"
            f" and this release reads version {VERSION}"
        )
    with damage_explained(source):
        rules = _field(document, "rules", dict)
        try:
            tiles = {letter: figures for letter, *figures in _field(rules, "tiles", list)}
            seed = int(_field(document, "seed", str))
        except (TypeError, ValueError):
            raise ArgumentError("its seed or its tiles cannot be read") from None
        return SavedGame(
            rules=rules_from_table(rules | {"tiles": tiles}),
            names=tuple(_field(document, "names", list)),
            seed=seed,
            challenge=_checks.choice("challenge", document.get("challenge"), CHALLENGE_RULES),
            home=_field(document, "home", str),
            words=_checks.choice("words", document.get("words"), ("any", "embedded", "own")),
            bag=tuple(_field(document, "bag", str).split()),
            steps=tuple(map(_step, _field(document, "turns", list))),
            blocked=tuple(_field(document, "blocked", list)),
            extras=_field(document, "table", dict),
        )


def _field(document: Mapping[str, Any], key: str, kind: type) -> Any:
    return _checks.instance(key, document.get(key), kind)


def _step(turn: object) -> Step:
    fields = {"tiles": "", "bag": ""} | _checks.instance("a turn", turn, dict)
    kind = _checks.choice("the kind of a turn", fields.get("kind"), _KINDS)
    return Step(kind, _field(fields, "tiles", str), tuple(_field(fields, "bag", str).split()))


@contextmanager
def damage_explained(source: object) -> Iterator[None]:
    try:
        yield
    except WordGamesError as error:
        raise FormatError(f"{source} is a damaged saved game: {error}") from None

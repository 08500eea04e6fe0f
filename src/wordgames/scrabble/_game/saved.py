"""The JSON of a saved game: the deal, and the turns that followed. See docs/formats.md."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from wordgames._support import checks, files
from wordgames.errors import ArgumentError, FormatError, WordGamesError
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._game.state import CHALLENGE_RULES, ChallengeRule
from wordgames.scrabble._pieces import stored
from wordgames.scrabble._pieces.ending import Scoreless
from wordgames.scrabble._pieces.move import Move
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.rulesets import upgraded
from wordgames.scrabble._pieces.stored import typed_field

FORMAT = "wordgames scrabble game"
VERSION = 2
SIZE_LIMIT = 16 * files.MIB
PENALTY_LIMIT = 10_000

_KINDS = ("play", "exchange", "pass", "challenge", "withdrawal", "penalty", "resignation")


class GameStep(NamedTuple):
    """A turn, with what chance and the lexicon made of it; or a penalty or a resignation."""

    kind: str
    tiles: Move | str = ""  # played or exchanged
    bag: tuple[str, ...] = ()  # after tiles went back into it
    phonies: tuple[str, ...] = ()
    seat: int = 0  # that is penalized or resigns
    points: int = 0  # of a penalty


class SavedGame(NamedTuple):
    rules: Rules
    names: tuple[str, ...]
    seed: int
    challenge: ChallengeRule
    home: str | None
    words: str  # "any", "embedded" or "own"
    bag: tuple[str, ...]
    steps: tuple[GameStep, ...]
    blocked: tuple[int, ...]  # after how many turns nobody could form a word
    extras: Mapping[str, Any]
    start: str | None = None  # the CGP of a position that the game began from


def lexicon_for(
    saved: SavedGame, given: Lexicon | checks.StrPath | None, source: object
) -> Lexicon | None:
    if given is not None:
        return as_lexicon(given)
    if saved.words == "own":
        raise ArgumentError(
            f"the game in {source} was played with its own word list: give that again"
        )
    return Lexicon.default() if saved.words == "embedded" else None


def dumps(saved: SavedGame) -> str:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "names": saved.names,
        "seed": str(saved.seed),  # as text, since JavaScript would round it
        "challenge": saved.challenge,
        "home": saved.home,
        "words": saved.words,
        "bag": " ".join(saved.bag),
        "turns": list(map(_step_json, saved.steps)),
        "blocked": saved.blocked,
        "table": saved.extras,
        "rules": stored.rules_to_json(saved.rules),
        "start": saved.start,
    }
    try:
        lines = [f" {json.dumps(key)}: {json.dumps(value)}" for key, value in document.items()]
    except (TypeError, ValueError, RecursionError) as error:
        raise ArgumentError(f"the game's extras cannot be written as JSON: {error}") from None
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read(path: checks.StrPath) -> SavedGame:
    return loads(files.read_text(path, SIZE_LIMIT), path)


def loads(text: str, source: object) -> SavedGame:
    document = stored.parse_document(text, source, "saved game", FORMAT, VERSION, SIZE_LIMIT)
    with errors_as_damage(source):
        try:
            seed = int(typed_field(document, "seed", str))
        except ValueError:
            raise ArgumentError("its seed cannot be read") from None
        names, start = tuple(typed_field(document, "names", list)), document.get("start")
        rules = stored.rules_from_json(document)
        steps = tuple(_step(turn, len(names)) for turn in typed_field(document, "turns", list))
        return SavedGame(
            rules=_rules_of_version_1(rules, steps, len(names), document.get("challenge"))
            if document["version"] == 1
            else rules,
            names=names,
            seed=seed,
            challenge=checks.choice("challenge", document.get("challenge"), CHALLENGE_RULES),
            home=document.get("home") if start else typed_field(document, "home", str),
            words=checks.choice("words", document.get("words"), ("any", "embedded", "own")),
            bag=tuple(typed_field(document, "bag", str).split()),
            steps=steps,
            blocked=tuple(typed_field(document, "blocked", list)),
            extras=typed_field(document, "table", dict),
            start=None if start is None else typed_field(document, "start", str),
        )


def _rules_of_version_1(
    rules: Rules, steps: Sequence[GameStep], players: int, rule: object
) -> Rules:
    """Exchanges then stalled the 12x12 game. One that they ended keeps that rule."""
    scoreless = Scoreless()
    kinds = {"withdrawal": "withdrawn", "challenge": "pass" if rule == "double" else "challenge"}
    for step in steps:
        scoreless = scoreless.after(kinds.get(step.kind, step.kind))
    is_kept = not scoreless.passes_to_end(rules, players) and scoreless.passes < scoreless.turns
    return rules if is_kept else upgraded(rules)


def _step_json(step: GameStep) -> dict[str, object]:
    details = {
        "tiles": step.tiles and str(step.tiles),
        "bag": " ".join(step.bag),
        "phonies": " ".join(step.phonies),
        "points": step.points,
    }
    entry: dict[str, object] = {"kind": step.kind}
    if step.kind in ("penalty", "resignation"):
        entry["seat"] = step.seat
    return entry | {key: value for key, value in details.items() if value}


def _step(turn: object, players: int) -> GameStep:
    fields = {"tiles": "", "bag": "", "phonies": "", "seat": 0, "points": 0}
    fields |= checks.instance("a turn", turn, dict)
    return GameStep(
        kind=checks.choice("the kind of a turn", fields.get("kind"), _KINDS),
        tiles=typed_field(fields, "tiles", str),
        bag=tuple(typed_field(fields, "bag", str).split()),
        phonies=tuple(typed_field(fields, "phonies", str).split()),
        seat=checks.integer("seat", fields["seat"], 0, max(players - 1, 0)),
        points=checks.integer("points", fields["points"], 0, PENALTY_LIMIT),
    )


@contextmanager
def errors_as_damage(source: object) -> Iterator[None]:
    try:
        yield
    except WordGamesError as error:
        raise FormatError(f"{source} is a damaged saved game: {error}") from None

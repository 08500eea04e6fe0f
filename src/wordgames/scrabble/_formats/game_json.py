"""The JSON of a saved game: the deal, and the turns that followed. See docs/formats.md."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from wordgames._support import checks, documents, files
from wordgames._support.documents import errors_as_damage, typed_field
from wordgames.errors import ArgumentError
from wordgames.lexicon._lexicon import Lexicon, as_lexicon
from wordgames.scrabble._formats import stored
from wordgames.scrabble._game.history import STEP_KINDS, GameStep
from wordgames.scrabble._game.state import CHALLENGE_RULES, ChallengeRule
from wordgames.scrabble._pieces.ending import Scoreless
from wordgames.scrabble._pieces.rules import Rules
from wordgames.scrabble._pieces.rulesets import upgraded

FORMAT = "wordgames scrabble game"
VERSION = 2
SIZE_LIMIT = documents.GAME_SIZE_LIMIT
PENALTY_LIMIT = 10_000


class SavedGame(NamedTuple):
    """The contents of a saved game.

    Attributes:
        rules: The rules.
        names: The players, in the order of play.
        seed: The game's seed, from which later shuffles come.
        challenge: The challenge rule.
        home: The name of the home square, if it is known.
        words: The kind of lexicon: "any", "embedded" or "own".
        bag: The tiles in the order of drawing, before the deal.
        steps: The turns, penalties and resignations.
        blocked: Each number of steps after which nobody could form a word.
        extras: The values in `Game.extras`. The JSON calls them "table".
        start: The CGP of the position that the game began from, if it began from one.
    """

    rules: Rules
    names: tuple[str, ...]
    seed: int
    challenge: ChallengeRule
    home: str | None
    words: str
    bag: tuple[str, ...]
    steps: tuple[GameStep, ...]
    blocked: tuple[int, ...]
    extras: Mapping[str, Any]
    start: str | None = None


def lexicon_for(
    saved: SavedGame, given: Lexicon | checks.StrPath | None, source: object
) -> Lexicon | None:
    """Return the lexicon to resume a game with. One that had its own list must be given it."""
    if given is not None:
        return as_lexicon(given)
    if saved.words == "own":
        reason = f"the game in {source} was played with its own word list: give that again"
        raise ArgumentError(reason)
    return Lexicon.default() if saved.words == "embedded" else None


def dumps(saved: SavedGame) -> str:
    """Return the JSON text of a saved game."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "names": saved.names,
        "seed": str(saved.seed),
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
    return documents.saved_game_text(document)


def read(path: checks.StrPath) -> SavedGame:
    """Read a saved game from a file."""
    return loads(files.read_text(path, SIZE_LIMIT), path)


def loads(text: str, source: object) -> SavedGame:
    """Read a saved game from JSON text, without replaying it. Messages call the text *source*."""
    document = documents.parse_document(text, source, "saved game", FORMAT, VERSION, SIZE_LIMIT)
    with errors_as_damage(source):
        names, start = tuple(typed_field(document, "names", list)), document.get("start")
        rules = stored.rules_from_json(document)
        steps = tuple(_step(turn, len(names)) for turn in typed_field(document, "turns", list))
        if document["version"] == 1:
            rules = _version_1_rules(rules, steps, len(names), document.get("challenge"))
        return SavedGame(
            rules=rules,
            names=names,
            seed=documents.seed_field(document),
            challenge=checks.choice("challenge", document.get("challenge"), CHALLENGE_RULES),
            home=document.get("home") if start else typed_field(document, "home", str),
            words=checks.choice("words", document.get("words"), ("any", "embedded", "own")),
            bag=tuple(typed_field(document, "bag", str).split()),
            steps=steps,
            blocked=tuple(typed_field(document, "blocked", list)),
            extras=typed_field(document, "table", dict),
            start=None if start is None else typed_field(document, "start", str),
        )


def _version_1_rules(rules: Rules, steps: Sequence[GameStep], players: int, rule: object) -> Rules:
    """Return the rules for a game in format version 1, whose challenge rule is *rule*.

    In that version, exchanges counted towards ending the 12x12 game. A game that they helped to
    end keeps that rule, so that it stays over. Any other gets the present rules.
    """
    scoreless = Scoreless()
    kinds = {"withdrawal": "withdrawn", "challenge": "pass" if rule == "double" else "challenge"}
    for step in steps:
        scoreless = scoreless.after(kinds.get(step.kind, step.kind), rules)
    is_over = not scoreless.passes_to_end(rules, players)
    return rules if is_over and scoreless.passes < scoreless.turns else upgraded(rules)


def _step_json(step: GameStep) -> dict[str, object]:
    """Return a step as a JSON object, without the details that are empty."""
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
    """Check the JSON object that `_step_json` wrote, and return its step."""
    fields = {"tiles": "", "bag": "", "phonies": "", "seat": 0, "points": 0}
    fields |= checks.instance("a turn", turn, dict)
    return GameStep(
        kind=checks.choice("the kind of a turn", fields.get("kind"), STEP_KINDS),
        tiles=typed_field(fields, "tiles", str),
        bag=tuple(typed_field(fields, "bag", str).split()),
        phonies=tuple(typed_field(fields, "phonies", str).split()),
        seat=checks.integer("seat", fields["seat"], 0, max(players - 1, 0)),
        points=checks.integer("points", fields["points"], 0, PENALTY_LIMIT),
    )

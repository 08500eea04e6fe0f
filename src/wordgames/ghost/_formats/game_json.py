"""The JSON of a saved game: its options, and the result of each turn."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from wordgames._core.support.limits import MAX_GHOST_PLAYERS
from wordgames._support import checks, documents, files
from wordgames._support.documents import GAME_SIZE_LIMIT, typed_field
from wordgames._support.players import checked_names
from wordgames.ghost._formats.word_lists import ListIdentity, identity_field
from wordgames.ghost._rounds import Round
from wordgames.ghost._turns import VARIANTS, Variant

FORMAT = "wordgames ghost game"
VERSION = 1

_REASONS = ("word", "gave-up", "bluff", "wrong-challenge")
_REASONS_WITH_A_WORD = ("word", "wrong-challenge")


class SavedGame(NamedTuple):
    """The contents of a saved game. The first five are the arguments of `Game` of those names.

    Attributes:
        names: The players, in the order of play.
        variant: The variant.
        min_length: The fewest letters in a word that counts.
        last_standing: Whether the game goes on until one player is left.
        seed: The game's seed.
        words: Which list the game is played with.
        known: Which words the players know, or None if they know them all.
        turns: For each turn, the fragment that it made, or the round if it ended one.
        extras: The values in `Game.extras`.
    """

    names: tuple[str, ...]
    variant: Variant
    min_length: int
    last_standing: bool
    seed: int
    words: ListIdentity
    known: ListIdentity | None
    turns: tuple[str | Round, ...]
    extras: Mapping[str, Any]


def dumps(saved: SavedGame) -> str:
    """Return the JSON text of a saved game."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        **saved._asdict(),
        "seed": str(saved.seed),
        "words": saved.words._asdict(),
        "known": None if saved.known is None else saved.known._asdict(),
        "turns": [turn if isinstance(turn, str) else asdict(turn) for turn in saved.turns],
    }
    return documents.saved_game_text(document)


def read(path: checks.StrPath) -> SavedGame:
    """Read a saved game from a file."""
    return loads(files.read_text(path, GAME_SIZE_LIMIT), path)


def loads(text: str, source: object) -> SavedGame:
    """Read a saved game from JSON text, without replaying it. Messages call the text *source*."""
    fields = documents.parse_document(text, source, "saved game", FORMAT, VERSION, GAME_SIZE_LIMIT)
    with documents.errors_as_damage(source):
        names = checked_names(typed_field(fields, "names", list), MAX_GHOST_PLAYERS)
        turns = typed_field(fields, "turns", list)
        return SavedGame(
            names=names,
            variant=checks.choice("variant", fields.get("variant"), VARIANTS),
            min_length=checks.integer("min_length", fields.get("min_length"), 1),
            last_standing=typed_field(fields, "last_standing", bool),
            seed=documents.seed_field(fields),
            words=identity_field(fields, "words"),
            known=None if fields.get("known") is None else identity_field(fields, "known"),
            turns=tuple(x if isinstance(x, str) else round_from_json(x, names) for x in turns),
            extras=typed_field(fields, "extras", dict),
        )


def round_from_json(value: object, names: Sequence[str]) -> Round:
    """Check a JSON object that has the fields of a round among these players, and return it."""
    fields = checks.instance("a round", value, dict)
    reason = checks.choice("the reason for a round's end", fields.get("reason"), _REASONS)
    return Round(
        loser=checks.choice("a round's loser", fields.get("loser"), names),
        reason=reason,
        fragment=typed_field(fields, "fragment", str),
        word=typed_field(fields, "word", str) if reason in _REASONS_WITH_A_WORD else None,
    )

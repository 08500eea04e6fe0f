"""How a saved game or a view names a word list that it does not hold, and finds it again."""

from typing import Any, NamedTuple

from wordgames._core.words import caseless
from wordgames._support import checks
from wordgames._support.checks import StrPath, counted
from wordgames._support.documents import typed_field
from wordgames.errors import ArgumentError
from wordgames.lexicon._derived import derived
from wordgames.lexicon._embedded import VOCABULARIES, Vocabulary
from wordgames.lexicon._lexicon import Lexicon, as_lexicon, vocabulary_of

_FINGERPRINT_DIGITS = 16


class ListIdentity(NamedTuple):
    """What tells one word list from another.

    Attributes:
        vocabulary: The part of the embedded list that it is, or None if it is the user's own.
        size: The number of words.
        fingerprint: A hash of the words alone, whatever their weights or the file they came from.
    """

    vocabulary: Vocabulary | None
    size: int
    fingerprint: str

    def __str__(self) -> str:
        return f"{counted(self.size, 'word')}, fingerprint {checks.quote(self.fingerprint)}"


def identity_of(lexicon: Lexicon) -> ListIdentity:
    """Return a lexicon's identity. Only the first call for it reads all of its words."""

    def compute() -> ListIdentity:
        # This is imported here, so that a program that saves no game starts sooner.
        from hashlib import sha256

        digest = sha256()
        for word in lexicon:
            # Words are hashed as they are compared, which differs for a Greek final sigma.
            digest.update(f"{caseless(word)}\n".encode())
        fingerprint = digest.hexdigest()[:_FINGERPRINT_DIGITS]
        return ListIdentity(vocabulary_of(lexicon), len(lexicon), fingerprint)

    return derived(lexicon, "identity", compute)


def identity_field(document: dict[str, Any], key: str) -> ListIdentity:
    """Return the identity that a document holds under a key."""
    entry = typed_field(document, key, dict)
    vocabulary = entry.get("vocabulary")
    return ListIdentity(
        None if vocabulary is None else checks.choice("vocabulary", vocabulary, VOCABULARIES),
        checks.integer("size", entry.get("size"), 0),
        typed_field(entry, "fingerprint", str),
    )


def lexicon_for(wanted: ListIdentity, given: Lexicon | StrPath | None, source: object) -> Lexicon:
    """Return the list that the game in *source* is played with, and refuse any other.

    A later release may change the embedded list. Its vocabulary of the same name then takes the
    place of the old one, which the user has no way to give.
    """
    if given is None:
        if wanted.vocabulary is None:
            raise ArgumentError(
                f"the game in {source} was played with its own word list ({wanted}):"
                " give that again"
            )
        return Lexicon.default(vocabulary=wanted.vocabulary)
    found = identity_of(lexicon := as_lexicon(given))
    is_same_vocabulary = wanted.vocabulary is not None and found.vocabulary == wanted.vocabulary
    if found.fingerprint != wanted.fingerprint and not is_same_vocabulary:
        raise ArgumentError(
            f"the game in {source} was played with another word list ({wanted})"
            f" than the one given ({found})"
        )
    return lexicon

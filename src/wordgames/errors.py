"""Every exception that the library raises on purpose.

Each is a `WordGamesError`, and also the built-in exception that a caller would expect.
"""

__all__ = [
    "ArgumentError",
    "ArgumentTypeError",
    "FileError",
    "FormatError",
    "IllegalMoveError",
    "LimitError",
    "MissingWordError",
    "NotationError",
    "NothingToUndoError",
    "OutOfRangeError",
    "PositionError",
    "RackError",
    "RulesError",
    "WordError",
    "WordGamesError",
]


class WordGamesError(Exception):
    """The base of all the library's errors."""


class ArgumentError(WordGamesError, ValueError):
    """An argument is outside its range or its choices."""


class ArgumentTypeError(WordGamesError, TypeError):
    """An argument is of the wrong type."""


class WordError(WordGamesError, ValueError):
    """Something given as a word is not a run of letters."""


class MissingWordError(WordGamesError, ValueError):
    """A word is not in the lexicon."""


class LimitError(WordGamesError, ValueError):
    """The input is past one of the library's stated limits."""


class FormatError(WordGamesError, ValueError):
    """A file is damaged, or is not of the kind that was asked for."""


class FileError(WordGamesError, OSError):
    """A file could not be read or written."""


# The next three classes are not public. Callers catch `FileError` or the built-in exception.
class MissingFileError(FileError, FileNotFoundError):
    """A file, or the folder to write it in, does not exist."""


class FolderError(FileError, IsADirectoryError):
    """The path names a folder where a file is needed."""


class FilePermissionError(FileError, PermissionError):
    """The system denies access to a file."""


class NotationError(WordGamesError, ValueError):
    """Text cannot be read as a square, a tile or a move."""


class RackError(WordGamesError, ValueError):
    """A rack cannot be read, or the rules cannot produce it."""


class PositionError(WordGamesError, ValueError):
    """A position is malformed or impossible, or does not suit what was asked of it."""


class OutOfRangeError(WordGamesError, IndexError):
    """An index is past the end of a list of words, moves or turns."""


class RulesError(WordGamesError, ValueError):
    """A rule set or a tile set is incomplete or contradicts itself."""


class IllegalMoveError(WordGamesError, ValueError):
    """The move is well formed, but the rules forbid it here. *rule* and *square* are attributes.

    Args:
        message: What is wrong, in words.
        rule: A short, stable name for the rule that is broken, such as ``"gap"``.
        square: The name of the square where it is broken, if there is one.
    """

    def __init__(self, message: str, rule: str = "", square: str | None = None) -> None:
        super().__init__(message)
        self.rule = rule
        self.square = square


class NothingToUndoError(WordGamesError, IndexError):
    """There is no move to take back."""

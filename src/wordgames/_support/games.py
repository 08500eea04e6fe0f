"""What the `Game` classes of Ghost and Scrabble have in common."""

from abc import abstractmethod
from copy import deepcopy
from typing import Any, Self

from wordgames._support.checks import StrPath
from wordgames.errors import ArgumentTypeError


class SavableGame:
    """A game that can be copied and saved. Only its history and its extras change during play."""

    _history: Any
    _extras: dict[str, Any]

    @property
    def extras(self) -> dict[str, Any]:
        """A dict for your own JSON values, such as who is a bot. It is saved with the game."""
        return self._extras

    def copy(self) -> Self:
        """Copy the game, as for trying a turn. It takes microseconds.

        Returns:
            An independent game in the same state, including anything hidden from the players.

        Raises:
            ArgumentTypeError: `extras` holds something that cannot be copied.
        """
        try:
            extras = deepcopy(self._extras)
        except TypeError as error:
            raise ArgumentTypeError(f"the game's extras cannot be copied: {error}") from None
        other = object.__new__(type(self))
        vars(other).update(vars(self), _history=self._history.copy(), _extras=extras)
        return other

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    @abstractmethod
    def to_json(self) -> str:
        """Write the whole game."""

    def save(self, path: StrPath) -> None:
        """Write `to_json` to a file. If that fails, an older file stays whole.

        Args:
            path: The file to write.

        Raises:
            FileError: The file cannot be written.
            ArgumentError: `extras` holds a value that JSON cannot.
            LimitError: The file would be larger than 16 MiB.
        """
        # This is imported here, so that a program that saves nothing starts sooner.
        from wordgames._support import files

        files.write_atomically(path, self.to_json().encode())

"""Make the standard streams behave alike on every platform."""

import codecs
import errno
import io
import os
import sys

from wordgames.errors import FileError

IS_WINDOWS = sys.platform == "win32"


class _ClosedInput(io.StringIO):
    """A stand-in for a closed standard input, so that only a command that reads it fails."""

    def read(self, size: int | None = -1, /) -> str:
        raise FileError("standard input is closed")

    readline = read  # type: ignore[assignment]


def set_up_streams() -> None:
    """Choose the encodings of the standard streams. Call this before any of them is used.

    On Windows, Python gives a pipe or a file the system's code page, which lacks most letters. They
    get UTF-8 instead, unless the user has set PYTHONIOENCODING.
    """
    sys.stdin = sys.stdin or _ClosedInput()
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if not isinstance(stream, io.TextIOWrapper):
            continue
        encoding = stream.encoding
        if IS_WINDOWS and not stream.isatty() and not os.environ.get("PYTHONIOENCODING"):
            encoding = "utf-8"
        if stream is sys.stdin and codecs.lookup(encoding).name == "utf-8":
            encoding = "utf-8-sig"  # This skips a byte-order mark, which PowerShell may send.
        # An old terminal may lack some characters.
        errors = stream.errors if stream is sys.stderr else "replace"
        stream.reconfigure(encoding=encoding, errors=errors)


def is_closed_pipe(error: OSError) -> bool:
    """Return whether an error in writing the output only means that its reader has gone."""
    return isinstance(error, BrokenPipeError) or (IS_WINDOWS and error.errno == errno.EINVAL)


def end_of_input_keys() -> str:
    """Return what the user types to end the input at a terminal."""
    return "Ctrl-Z and Enter" if IS_WINDOWS else "Ctrl-D"

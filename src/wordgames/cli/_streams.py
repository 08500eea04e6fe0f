"""Make the standard streams behave alike on every platform."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from wordgames.errors import FileError

IS_WINDOWS = sys.platform == "win32"


class _ClosedInput(io.StringIO):
    """A stand-in for a closed standard input, so that only a command that reads it fails."""

    def read(self, size: int | None = -1, /) -> str:
        raise FileError("standard input is closed")

    readline = read  # type: ignore[assignment]


class _ForgivingOutput:
    """A stand-in for an output stream, which keeps an error in writing and does not raise it."""

    def __init__(self, stream: TextIO, errors: list[OSError]) -> None:
        self._stream = stream
        self._errors = errors

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._keeping_errors():
            self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._keeping_errors():
            self._stream.flush()

    @contextmanager
    def _keeping_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._errors.append(error)
            discard_output(self._stream)


@contextmanager
def output_errors_kept(errors: list[OSError]) -> Iterator[None]:
    """Let no printing fail in a block. Errors of standard output are added to *errors*."""
    streams = sys.stdout, sys.stderr
    sys.stdout = _ForgivingOutput(sys.stdout, errors)
    sys.stderr = sys.stderr and _ForgivingOutput(sys.stderr, [])
    try:
        yield
    finally:
        sys.stdout.flush()
        sys.stdout, sys.stderr = streams


def discard_output(stream: TextIO) -> None:
    """Send the rest of a broken stream nowhere, so that Python's last flush does not fail too."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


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

"""The one place where a command decides whether it may write a file, before its work starts."""

import os
import stat
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from wordgames._support import files
from wordgames.errors import ArgumentError, FilePermissionError

Force = Annotated[
    bool,
    typer.Option("--force", metavar="", help="Replace an existing file, unless it is an input."),
]

# The usual file systems of these platforms take X.txt and x.txt for the same name.
_IGNORES_CASE = sys.platform in ("win32", "darwin")
_STANDARD_INPUT = "-"


class Output(NamedTuple):
    """A file to write, which may take the place of an earlier file of the same kind.

    Attributes:
        path: The file, or None if the user did not ask for it.
        kind: The suffix that such a file has, as in ".html". Where a suffix says too little, it is
            a function that reads an existing file and returns whether that is of the same kind.
    """

    path: Path | str | None
    kind: str | Callable[[Path], bool]


def check(
    outputs: Iterable[Output | Path | str | None],
    *,
    inputs: Iterable[Path | str | None] = (),
    force: bool = False,
    folder: Path | None = None,
) -> None:
    """Refuse to go on if writing the outputs would fail, or would destroy something.

    Args:
        outputs: The files that the command will write. None stands for one that is not wanted.
        inputs: The files that it reads. Anything that does not name a file is ignored.
        force: Whether an existing file of another kind may be written. An input never may.
        folder: A folder that the command will write in, and will make if it is not there.

    Raises:
        ArgumentError: An output is an input, is another output, or exists and needs *force*.
        FileError: An output cannot be written.
    """
    read = {_input_identity(source) for source in inputs if source is not None}
    new_folders = [] if folder is None else _folders_to_make(folder)
    written: set[object] = set(map(_comparable_name, new_folders))
    unrelated = []
    for output in outputs:
        name, kind = output if isinstance(output, Output) else (output, None)
        if name is None:
            continue
        path = files.as_path(name)
        with files.explained("write", path):
            status = _status(path)
            if status and stat.S_ISDIR(status.st_mode):
                raise IsADirectoryError
            if status and not stat.S_ISREG(status.st_mode):
                continue  # A pipe or a device holds nothing that could be lost.
            # If the path is a symbolic link, it is the file behind it that is written.
            target = Path(os.path.realpath(path))
            identity = (status.st_dev, status.st_ino) if status else _comparable_name(target)
            if identity in read:
                raise ArgumentError(f"{path} is the input: name another file for the output")
            if identity in written:
                raise ArgumentError(f"{path} is named for two outputs: give each its own file")
            written.add(identity)
            if status and not os.access(target, os.W_OK):
                raise FilePermissionError(f"cannot write {path}: it is read-only")
            if status:
                _try_writing_in(target.parent)
            elif target.parent not in new_folders:
                _try_making(target)  # Windows refuses a name that is too long only at this point.
            if status and status.st_size and not force and not _is_of_kind(target, kind):
                unrelated.append(path)
    # This comes last, so that --force is suggested only where it would help.
    if unrelated:
        raise ArgumentError(
            f"{unrelated[0]} exists already: name another file for the output, or give --force"
        )


def _folders_to_make(folder: Path) -> list[Path]:
    """Return those of a folder and its parents that are missing. Refuse one that is of no use."""
    with files.explained("write in the folder", folder := files.as_path(folder)):
        missing, nearest = [], Path(os.path.realpath(folder))
        while _status(nearest) is None and nearest != nearest.parent:
            missing.append(nearest)
            nearest = nearest.parent
        _try_writing_in(nearest)
    return missing


def _status(path: Path) -> os.stat_result | None:
    """Return the status of the file behind a path, or None if there is no file yet."""
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def _input_identity(source: Path | str) -> tuple[int, int] | None:
    """Return what tells an input's file from every other, or None if the input is not a file."""
    with suppress(OSError, ValueError):
        status = os.fstat(0) if source == _STANDARD_INPUT else os.stat(source)
        return status.st_dev, status.st_ino
    return None


def _comparable_name(target: Path) -> str:
    return str(target).casefold() if _IGNORES_CASE else str(target)


def _try_writing_in(folder: Path) -> None:
    """Raise an `OSError` unless a new file can be made in a folder."""
    # The tempfile module is no help: on Windows, it tries for hours where permission is denied.
    _try_making(folder / f".wordgames-{os.urandom(6).hex()}.tmp")


def _try_making(new_file: Path) -> None:
    """Make a file and remove it, which is the only sure test that it can be made."""
    new_file.touch(exist_ok=False)
    new_file.unlink()


def _is_of_kind(path: Path, kind: str | Callable[[Path], bool] | None) -> bool:
    return kind(path) if callable(kind) else path.suffix.lower() == kind

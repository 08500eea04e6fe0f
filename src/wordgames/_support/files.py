"""Reading and writing users' files: limits, compression, encodings and atomic saves."""

import gzip
import io
import os
import re
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wordgames import errors
from wordgames._support.checks import StrPath, quote

MIB = 1 << 20

LEGACY = "cp1252"

# With Windows-1250 or Windows-1251 here too, some Western files are misread.
_ENCODINGS = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
    LEGACY,
)
# Kinds of file that people take for text, by how they begin.
_OTHER_KINDS = {
    b"PK\x03\x04": "a zip archive, as xlsx, docx and ods files are: unpack it, or save it as text",
    b"\xd0\xcf\x11\xe0": "an xls or doc file: save it as text or CSV",
    b"%PDF-": "a PDF: copy its text to a text file",
    b"{\\rtf": "an RTF document: save it as plain text",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_GZIP = b"\x1f\x8b"
_SAMPLE = 4096


def as_path(path: StrPath) -> Path:
    """Return *path* as a `Path`, refusing what the system cannot take for one."""
    try:
        if b"\0" not in os.fsencode(result := Path(path)):
            return result
    except TypeError:
        raise errors.ArgumentTypeError(f"expected the path of a file, not {quote(path)}") from None
    except UnicodeError:
        pass
    raise errors.ArgumentError(f"{quote(path)} cannot be the name of a file")


@contextmanager
def explained(verb: str, path: StrPath) -> Iterator[None]:
    """Turn the system's errors about *path* into ours."""
    try:
        yield
    except errors.WordGamesError:
        raise
    except OSError as error:
        kind, cause = errors.FileError, (error.strerror or str(error)).lower()
        if os.path.isdir(path) and not isinstance(error, PermissionError):
            kind, cause = errors.FolderError, "it is a folder, not a file"
        elif isinstance(error, FileNotFoundError):
            kind, cause = errors.MissingFileError, "no such file or folder"
        elif isinstance(error, PermissionError):
            kind = errors.FilePermissionError
        ours = kind(f"cannot {verb} {path}: {cause}")
        ours.errno = error.errno
        raise ours from None


def read_bytes(path: StrPath, limit: int) -> bytes:
    """Return the content of a file or pipe of at most *limit* bytes, unpacked if it is gzip."""
    with explained("read", path := as_path(path)), path.open("rb") as file:
        return read_rest(file, path, limit)


def read_rest(file: io.BufferedReader, path: StrPath, limit: int) -> bytes:
    """Do the work of `read_bytes` on a file that is already open."""
    if os.fstat(file.fileno()).st_size > limit:
        raise _too_large(path, limit)
    data = _gather(_blocks(file, path, limit))
    if not data.startswith(_GZIP):
        return data
    try:
        if len(data) * 1032 > limit:  # deflate's best ratio: this could be a bomb, so size it first
            for _ in _blocks(gzip.GzipFile(fileobj=io.BytesIO(data)), path, limit):
                pass
        return _gather(_blocks(gzip.GzipFile(fileobj=io.BytesIO(data)), path, limit))
    except (OSError, EOFError, zlib.error) as error:
        raise errors.FormatError(f"{path} is a cut or damaged gzip file: {error}") from None


def _gather(blocks: Iterable[bytes]) -> bytes:
    buffer = io.BytesIO()  # unlike bytes.join, it never holds the data twice
    buffer.writelines(blocks)
    return buffer.getvalue()


def _blocks(file: io.BufferedIOBase, path: StrPath, limit: int) -> Iterator[bytes]:
    size = 0
    while block := file.read(MIB):
        size += len(block)
        if size > limit:
            raise _too_large(path, limit)
        yield block


def _too_large(path: StrPath, limit: int) -> errors.LimitError:
    return errors.LimitError(f"{path} holds more than the limit of {limit // MIB} MiB")


def encoding_of(data: bytes, path: StrPath) -> str:
    """Return the name of the codec that *data* seems to be in, refusing what is not text."""
    import chardet  # here, so that importing wordgames loads only the standard library

    _refuse_other_kinds(data, path)
    # Hide the text that chardet takes for binary data: the end mark of DOS, terminal escapes, and
    # a first word that begins like a file signature ("dex", "MZEE", "OTTO"), matched by case.
    shown = data.replace(b"\x1a", b" ").replace(b"\x1b", b" ")
    encoding = chardet.detect(
        shown[:4].title() + memoryview(shown)[4:],
        max_bytes=len(data) or 1,  # the only accent may be in the last word
        include_encodings=_ENCODINGS,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise _binary(path)
    if encoding == LEGACY:
        _refuse_mixture(data, path)
    return encoding


def _refuse_mixture(data: bytes, path: StrPath) -> None:
    """One line in a code page must not make nonsense of a file that is otherwise UTF-8."""
    text = data.decode(errors="replace")
    bad = text.count("\ufffd")
    if 0 < bad <= len(text) - len(text.encode("ascii", "ignore")) - bad:
        raise _invalid(data, path, "utf-8")


def _invalid(data: bytes, path: StrPath, encoding: str) -> errors.FormatError:
    try:
        before = data.decode(encoding, "replace").partition("\ufffd")[0]
    except UnicodeError:  # a few codecs replace nothing
        return errors.FormatError(f"{path} is not valid {encoding} text")
    line = before.count("\n") + 1
    return errors.FormatError(f"{path}, line {line}: this is not valid {encoding} text")


def _refuse_other_kinds(data: bytes, path: StrPath) -> None:
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise errors.FormatError(f"{path} is {kind}")


def known_encoding(name: str) -> str:
    """Return *name*, which must be that of a text encoding."""
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except (LookupError, TypeError, ValueError):
        raise errors.ArgumentError(f"{quote(name)} is not a known text encoding") from None
    return name


def _binary(path: StrPath) -> errors.FormatError:
    return errors.FormatError(f"{path} holds binary data, not text")


def decode(data: bytes, path: StrPath, encoding: str | None) -> Iterator[str]:
    """Yield the text of *data* in blocks, with every line ending as a newline."""
    _refuse_other_kinds(data, path)
    encoding = known_encoding(encoding or encoding_of(data, path))
    stream = io.TextIOWrapper(io.BytesIO(data), encoding)
    try:
        block = stream.read(MIB)
        # chardet does not see data whose encoding is given, and passes any that has a mark.
        if len(_CONTROL.findall(sample := block[:_SAMPLE])) > 1 + len(sample) // 50:
            raise _binary(path)
        while block:
            yield block.replace("\ufeff", "")  # joined files have a mark in the middle too
            block = stream.read(MIB)
    except UnicodeError:
        if _CONTROL.search(data[:_SAMPLE].decode("latin-1")) and "16" not in encoding:
            raise _binary(path) from None
        raise _invalid(data, path, encoding) from None


def read_text(path: StrPath, limit: int) -> str:
    """Return the text of a file, in whichever common encoding it was saved."""
    return "".join(decode(read_bytes(path, limit), path, None)).removesuffix("\x1a")


def write_atomically(path: StrPath, *parts: bytes | memoryview) -> None:
    """Write a file so that a reader, or a crash, sees all of the old one or all of the new."""
    with explained("write", path := as_path(path)):
        if path.exists() and not path.is_file():  # a pipe or device cannot be replaced
            with path.open("wb") as file:
                file.writelines(parts)
            return
        target = Path(os.path.realpath(path))  # write through a link, not over it
        draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                with suppress(FileNotFoundError):
                    shutil.copymode(target, draft)
                file.writelines(parts)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()

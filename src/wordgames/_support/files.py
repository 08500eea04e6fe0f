"""Reading and writing users' files: limits, compression, encodings and atomic saves."""

import errno
import gzip
import io
import os
import shutil
import stat
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wordgames import errors
from wordgames._support.checks import StrPath, quote

MIB = 1 << 20

# chardet chooses only among these, because no detector can tell code pages apart in a short list.
_UTF_ENCODINGS = (
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
)
# People mistake these kinds of document for text files. Each key is the file's signature.
_DOCUMENT_KINDS = {
    b"PK\x03\x04": "a zip archive, as xlsx, docx and ods files are: unpack it, or save it as text",
    b"\xd0\xcf\x11\xe0": "an xls or doc file: save it as text or CSV",
    b"%PDF-": "a PDF: copy its text to a text file",
    b"{\\rtf": "an RTF document: save it as plain text",
}
# One of these remedies ends the refusal of a text. The second needs a reader with that option.
SAVE_AS_UTF8 = "save it as UTF-8"
SAVE_OR_GIVE_ENCODING = (
    f"{SAVE_AS_UTF8}, or give its --encoding (encoding= in Lexicon.from_file), such as cp1252"
    " (Western European), cp1250 (Central European), cp1251 (Cyrillic), cp1253 (Greek) or cp1254"
    " (Turkish)"
)
# No system takes a longer path than this. On Windows, Python raises ValueError for one.
_LONGEST_PATH = 32_000
_DOS_END_OF_FILE = b"\x1a"
_GZIP_SIGNATURE = b"\x1f\x8b"
_MAX_GZIP_RATIO = 1032  # The deflate format cannot shrink data by more than this factor.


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
    """Turn an `OSError` into a `FileError` that says "cannot *verb* *path*" and why."""
    try:
        if len(os.fspath(path)) > _LONGEST_PATH:
            path = quote(os.fspath(path))
            raise OSError(errno.ENAMETOOLONG, "file name too long")
        yield
    except errors.WordGamesError:
        raise
    except OSError as error:
        kind, cause = errors.FileError, (error.strerror or str(error)).lower()
        # Windows denies permission to open a folder as a file, where other systems say what it is.
        wants_file = verb in ("read", "write")
        if os.path.isdir(path) and (wants_file or not isinstance(error, PermissionError)):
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
    """Return the rest of an open file, with the limit and the unpacking of `read_bytes`."""
    if os.fstat(file.fileno()).st_size > limit:
        raise _too_large(path, limit)
    data = _joined(_read_blocks(file, path, limit))
    if not data.startswith(_GZIP_SIGNATURE):
        return data
    try:
        # Data that could unpack past the limit is measured first, without being kept in memory.
        if len(data) * _MAX_GZIP_RATIO > limit:
            for _ in _read_blocks(gzip.GzipFile(fileobj=io.BytesIO(data)), path, limit):
                pass
        return _joined(_read_blocks(gzip.GzipFile(fileobj=io.BytesIO(data)), path, limit))
    except (OSError, EOFError, zlib.error) as error:
        raise errors.FormatError(f"{path} is a cut or damaged gzip file: {error}") from None


def _joined(blocks: Iterable[bytes]) -> bytes:
    """Join blocks into one. Unlike `bytes.join`, this never holds the data twice."""
    buffer = io.BytesIO()
    buffer.writelines(blocks)
    return buffer.getvalue()


def _read_blocks(file: io.BufferedIOBase, path: StrPath, limit: int) -> Iterator[bytes]:
    """Yield a file's content in blocks, and raise `LimitError` once it passes *limit* bytes."""
    size = 0
    while block := file.read(MIB):
        size += len(block)
        if size > limit:
            raise _too_large(path, limit)
        yield block


def _too_large(path: StrPath, limit: int) -> errors.LimitError:
    return errors.LimitError(f"{path} holds more than the limit of {limit // MIB} MiB")


def utf_encoding_of(data: bytes) -> str | None:
    """Return the UTF encoding in which to read *data*, or None if it is binary.

    Text in an older code page gives UTF-8, so that decoding it fails at the first foreign line.
    """
    # This is imported here, so that importing wordgames loads only the standard library.
    import chardet

    return chardet.detect(
        data.removesuffix(_DOS_END_OF_FILE),
        include_encodings=_UTF_ENCODINGS,
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]


def _refuse_documents(data: bytes, path: StrPath) -> None:
    """Raise an error that names the kind of file, if *data* is a zip archive, a PDF or the like."""
    for signature, kind in _DOCUMENT_KINDS.items():
        if data.startswith(signature):
            raise errors.FormatError(f"{path} is {kind}")


def known_encoding(name: str) -> str:
    """Return *name*, which must be that of a text encoding."""
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except (LookupError, TypeError, ValueError):
        raise errors.ArgumentError(f"{quote(name)} is not a known text encoding") from None
    return name


def decode(
    data: bytes, path: StrPath, encoding: str | None, *, remedy: str = SAVE_AS_UTF8
) -> Iterator[str]:
    """Yield the text of *data* in blocks, with every line ending as a newline.

    If *encoding* is None, the text must be in UTF-8, UTF-16 or UTF-32. *remedy* ends the message
    of the `FormatError` for a text that cannot be decoded.
    """
    _refuse_documents(data, path)
    if not (encoding := encoding or utf_encoding_of(data)):
        raise errors.FormatError(f"{path} seems to hold binary data; if it is text, {remedy}")
    stream = io.TextIOWrapper(io.BytesIO(data), known_encoding(encoding))
    try:
        while block := stream.read(MIB):
            # A file that was joined from several has byte-order marks in the middle too.
            yield block.replace("\ufeff", "")
    except UnicodeError:
        place = _place_of_invalid_text(data, path, encoding)
        name = encoding.removesuffix("-sig")
        raise errors.FormatError(f"{place}: this is not valid {name} text; {remedy}") from None


def _place_of_invalid_text(data: bytes, path: StrPath, encoding: str) -> str:
    """Return *path* with the number of the first line of *data* that is not valid in *encoding*."""
    # A few codecs do not say where they failed, and then the line is not known.
    with suppress(UnicodeError):
        try:
            data.decode(encoding)
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(encoding)
            line = before.count("\n") + before.count("\r") - before.count("\r\n") + 1
            return f"{path}, line {line}"
    return str(path)


def read_text(
    path: StrPath, limit: int, encoding: str | None = None, *, remedy: str = SAVE_AS_UTF8
) -> str:
    """Return the text of a file of at most *limit* bytes. The other arguments are `decode`'s."""
    return text_in(read_bytes(path, limit), path, encoding, remedy=remedy)


def text_in(
    data: bytes, path: StrPath, encoding: str | None = None, *, remedy: str = SAVE_AS_UTF8
) -> str:
    """Return all the text that `decode` yields."""
    text = "".join(decode(data, path, encoding, remedy=remedy))
    return text.removesuffix(_DOS_END_OF_FILE.decode())


def write_atomically(path: StrPath, *parts: bytes | memoryview) -> None:
    """Write a file so that a reader, or a crash, sees all of the old one or all of the new."""
    with explained("write", path := as_path(path)):
        if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
            with path.open("wb") as file:
                file.writelines(parts)
            return
        # If the path is a symbolic link, the link stays and the file behind it is replaced.
        target = Path(os.path.realpath(path))
        temporary = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
        try:
            with temporary.open("xb") as file:
                with suppress(FileNotFoundError):
                    shutil.copymode(target, temporary)
                file.writelines(parts)
                file.flush()
                os.fsync(file.fileno())
            _replace(target, temporary)
        finally:
            with suppress(OSError):
                temporary.chmod(stat.S_IRUSR | stat.S_IWUSR)  # Windows keeps a read-only file.
            with suppress(OSError):
                temporary.unlink()


def _replace(target: Path, replacement: Path) -> None:
    """Rename a file over another, which Windows refuses for two reasons that it does not name."""
    try:
        replacement.replace(target)
    except PermissionError as error:
        reason = "another program has it open, or it is protected"
        if not os.access(target, os.W_OK):
            reason = "it is read-only"
        raise PermissionError(error.errno, reason) from None

"""What Windows does differently. Each test runs on every platform, and imitates it if need be."""

import errno
import io
import json
import os
import stat
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from wordgames import Lexicon, errors
from wordgames.cli import _streams, _workers

COMMAND = [sys.executable, "-m", "wordgames"]


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    for module in _streams, _workers:
        monkeypatch.setattr(module, "IS_WINDOWS", True)


def test_a_pattern_is_not_expanded_to_the_names_of_files(write, tmp_path):
    write("pat\npet\nrat\n", "plain.txt")
    arguments = ["words", "match", "p*", "--words", "plain.txt"]
    result = subprocess.run([*COMMAND, *arguments], capture_output=True, cwd=tmp_path, text=True)
    assert result.stdout.lower().split() == ["pat", "pet"]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_pipes_are_utf_8(windows, monkeypatch, mark):
    for name, data in ("stdin", f"{mark}ŻÓŁW\n".encode()), ("stdout", b""), ("stderr", b""):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(data), "cp1252"))
    _streams.set_up_streams()
    word = input()
    for stream in sys.stdout, sys.stderr:
        print(word, end="", file=stream, flush=True)
        assert stream.buffer.getvalue() == "ŻÓŁW".encode()


def test_polish_goes_through_real_pipes(write):
    arguments = ["ghost", "advise", "--words", write("żółwie\n")]
    environment = {x: value for x, value in os.environ.items() if x != "PYTHONIOENCODING"}
    result = subprocess.run(
        [*COMMAND, *arguments],
        input="\ufeffżó\n".encode(),
        capture_output=True,
        env=environment | {"LC_ALL": "C.UTF-8"},
    )
    assert result.stdout.decode().startswith("żó -> ł")


def test_a_closed_pipe_is_no_error(windows):
    assert _streams.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not _streams.is_closed_pipe(OSError(errno.ENOSPC, "No space left on device"))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "words", "match", "*"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_folder_is_called_a_folder(monkeypatch, tmp_path):
    def deny(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Path, "open", deny)
    for call in Lexicon.from_file, Lexicon(["cat"]).save:
        with pytest.raises(IsADirectoryError, match="it is a folder"):
            call(tmp_path)


def test_an_overlong_path():
    for call in Lexicon.from_file, Lexicon(["cat"]).save:
        with pytest.raises(errors.FileError, match=r"^.{0,80}: file name too long$"):
            call("a" * 40_000)


@pytest.mark.parametrize("is_read_only", [False, True])
def test_a_file_that_cannot_be_replaced_stays_and_leaves_no_draft(monkeypatch, write, is_read_only):
    def deny(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    path = write("old", "words.wgl")
    if is_read_only:
        path.chmod(stat.S_IRUSR)
    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", deny)
        monkeypatch.setattr(os, "access", lambda *_: not is_read_only)
    cause = "it is read-only" if is_read_only else "another program has it open"
    with path.open(), pytest.raises(PermissionError, match=cause):
        Lexicon(["cat"]).save(path)
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "old")


def test_a_pool_has_no_more_processes_than_windows_allows(windows, monkeypatch):
    sizes = []

    def pool(size, **options):
        sizes.append(size)
        return ProcessPoolExecutor(1, **options)

    monkeypatch.setattr(_workers, "_Pool", pool)
    with _workers.worker_processes(62, str):
        assert sizes == [61]


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere, the shell expands wildcards")
@pytest.mark.parametrize("command", ["replay", "analyze"])
def test_commands_that_take_many_records_expand_wildcards(write, tmp_path, command):
    for name in "a.gcg", "b.gcg":
        write(">ann: ACDGOTV 8H DOG +10 10\n", name)
    arguments = ["scrabble", command, "*.gcg", "--json"]
    result = subprocess.run([*COMMAND, *arguments], capture_output=True, cwd=tmp_path, check=True)
    assert len(json.loads(result.stdout)) == 2

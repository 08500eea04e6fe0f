"""A pool of worker processes that ends with its command, and says why a worker died."""

import ctypes
import multiprocessing
import multiprocessing.connection
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from typing import Any

from wordgames.cli._stopping import STOP_SIGNALS
from wordgames.cli._streams import IS_WINDOWS
from wordgames.errors import WordGamesError

# On Windows, a pool cannot have more processes than this.
_MOST_WINDOWS_PROCESSES = 61
# This is room for a position on the largest board. A longer note is not kept.
_NOTE_BYTES = 1 << 16
# In these versions, a pool whose worker has ended hangs or fails as it cleans up (gh-94777).
_HAS_FAULTY_POOL = sys.version_info < (3, 11, 5)


class _Note(ctypes.Structure):
    """What one worker is doing. It lies in shared memory, where it outlasts the worker."""

    _fields_ = (
        ("process_id", ctypes.c_int64),
        ("size", ctypes.c_int64),
        ("pickled", ctypes.c_ubyte * _NOTE_BYTES),
    )


# In a worker process, this is the worker's own note.
_note: _Note | None = None


def is_worker() -> bool:
    """Return whether this process belongs to a pool from `worker_processes`."""
    return _note is not None


def leave_note(value: object) -> None:
    """In a worker, keep a value that says what it is doing, in case it dies. None clears it."""
    if _note is None:
        return
    _note.size = 0
    if value is not None and len(data := pickle.dumps(value)) <= _NOTE_BYTES:
        ctypes.memmove(_note.pickled, data, len(data))
        _note.size = len(data)


class _Pool(ProcessPoolExecutor):
    """A pool whose tasks cannot be cancelled, but end when the workers are killed."""

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        future: Future[Any] = super().submit(function, *arguments, **options)
        # In Python 3.11, a pool that loses a worker can fail on meeting a cancelled task.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextmanager
def worker_processes(count: int, describe: Callable[[Any], str]) -> Iterator[ProcessPoolExecutor]:
    """Give a pool whose processes end with the block, or with this process if it is killed.

    If a worker dies, *describe* is given its last note, or None, and says what it was doing.
    """
    if IS_WINDOWS:
        count = min(count, _MOST_WINDOWS_PROCESSES)
    notes = multiprocessing.RawArray(_Note, count)
    started = multiprocessing.Value(ctypes.c_int)
    pool = _Pool(count, initializer=_set_up_worker, initargs=(notes, started))
    try:
        yield pool
        pool.shutdown()
    except BrokenExecutor:
        workers = list(pool._processes.values())
        ended = multiprocessing.connection.wait([each.sentinel for each in workers], timeout=0)
        _end(pool)
        dead = [each for each in workers if each.sentinel in ended]
        raise WordGamesError(_cause_of_death(dead, notes, describe)) from None
    except BaseException:
        _end(pool)
        raise


def _end(pool: ProcessPoolExecutor) -> None:
    """Kill the workers, which may be in the middle of long games that nobody will read."""
    for worker in list(pool._processes.values()):
        worker.kill()
    if _HAS_FAULTY_POOL:
        # The thread that sends tasks waits for as long as any process could still read them.
        pool._call_queue._reader.close()  # type: ignore[attr-defined]
    pool.shutdown()


def _cause_of_death(dead: Sequence[BaseProcess], notes: Any, describe: Callable[[Any], str]) -> str:
    """Say how the first of some dead workers ended, and what it was doing."""
    # Once one worker has died, the pool itself ends the others with SIGTERM.
    first = [worker for worker in dead if worker.exitcode != -signal.SIGTERM] or dead
    if not first or (status := first[0].exitcode) is None:
        return f"a worker process failed while {describe(None)}"
    how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
    value = None
    # If several ended by SIGTERM, there is no telling which was first.
    if status != -signal.SIGTERM or len(first) == 1:
        for note in notes:
            if note.process_id == first[0].pid and note.size:
                value = pickle.loads(bytes(note.pickled)[: note.size])
    return f"a worker process {how} while {describe(value)}"


def _set_up_worker(notes: Any, started: Any) -> None:
    """Make a worker ignore Ctrl-C and hang-ups, end when its parent does, and have a note."""
    global _note
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # The pool stops its workers with this signal.
    with started.get_lock():
        note = notes[started.value]
        started.value += 1
    note.process_id = os.getpid()
    _note = note

    def wait_and_exit() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait_and_exit, daemon=True).start()

"""Run numbered batches of work on threads or any executor, with results in order."""

import os
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from wordgames._core.support.cancellation import cancel_on
from wordgames.errors import LimitError

T = TypeVar("T")

WORKER_LIMIT = 1024

_KEPT_JOBS = 4
# In a worker process: the latest jobs, so that each is sent there about once, not with every batch.
_jobs: OrderedDict[str, Callable[[range], Any]] = OrderedDict()


def batches(count: int, size: int) -> Iterator[range]:
    return (range(start, min(start + size, count)) for start in range(0, count, size))


def run_batches(
    job: Callable[[range], T], work: Iterable[range], workers: int, executor: Executor | None = None
) -> Iterator[T]:
    """Yield ``job(batch)`` for each batch. Only a few are under way, so memory stays flat."""
    if executor is not None:
        yield from _run_remotely(job, work, executor, max(2 * workers, 8))
    elif workers == 1:
        yield from map(job, work)
    else:
        with threads(workers) as start:
            for _, future in _submitted(lambda batch: start(job, batch), work, 2 * workers):
                yield future.result()


@contextmanager
def threads(count: int) -> Iterator[Callable[..., Future[Any]]]:
    """Yield a function that starts a call on a pool. Calls that outlast the block are halted."""
    halt = threading.Event()
    pool = ThreadPoolExecutor(count, initializer=cancel_on, initargs=(halt,))

    def start(function: Callable[..., Any], *arguments: object) -> Future[Any]:
        try:
            return pool.submit(function, *arguments)
        except RuntimeError:
            raise LimitError(
                f"the system cannot start {count} threads: use fewer workers"
            ) from None

    try:
        yield start
    finally:
        halt.set()
        pool.shutdown(wait=False, cancel_futures=True)


def _submitted(
    submit: Callable[[range], Future[T]], work: Iterable[range], ahead: int
) -> Iterator[tuple[range, Future[T]]]:
    pending: deque[tuple[range, Future[T]]] = deque()
    try:
        for batch in work:
            pending.append((batch, submit(batch)))
            if len(pending) > ahead:
                yield pending.popleft()
        while pending:
            yield pending.popleft()
    finally:
        for _, future in pending:
            future.cancel()


def _run_remotely(
    job: Callable[[range], T], work: Iterable[range], executor: Executor, ahead: int
) -> Iterator[T]:
    """Send the job with the first batches, and after that only to a worker that lacks it."""
    name = os.urandom(16).hex()
    to_send = ahead

    def submit(batch: range) -> Future[T | None]:
        nonlocal to_send
        to_send -= 1
        return executor.submit(_run_named, name, batch, job if to_send >= 0 else None)

    try:
        for batch, future in _submitted(submit, work, ahead):
            while (result := future.result()) is None:
                to_send = 2  # the worker that lacked it may not be the one that gets this batch
                future = submit(batch)
            yield result
    finally:
        _jobs.pop(name, None)


def _run_named(name: str, batch: range, job: Callable[[range], T] | None) -> T | None:
    if (known := _jobs.get(name)) is None:
        if job is None:
            return None
        known = _jobs.setdefault(name, job)
        if len(_jobs) > _KEPT_JOBS:
            _jobs.popitem(last=False)
    result: T = known(batch)
    return result

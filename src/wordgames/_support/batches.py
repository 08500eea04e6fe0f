"""Run numbered batches of work on threads or any executor, with results in order."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

from wordgames._core.support.cancellation import cancel_on
from wordgames.errors import LimitError

T = TypeVar("T")

WORKER_LIMIT = 1024

# A worker process caches its latest jobs by name, so that a job is sent to it about once and not
# with every batch. The size of the cache is a guess.
_JOB_CACHE_SIZE = 4
_job_cache: dict[str, Callable[[range], Any]] = {}


def batches(count: int, size: int) -> Iterator[range]:
    """Split the numbers below *count* into ranges of *size*. The last may be shorter."""
    return (range(start, min(start + size, count)) for start in range(0, count, size))


def run_batches(
    job: Callable[[range], T], work: Iterable[range], workers: int, executor: Executor | None = None
) -> Iterator[T]:
    """Yield ``job(batch)`` for each batch, in order. The job must not return None.

    Only a few batches are under way at a time, so memory does not grow with the amount of work.
    """
    if executor is not None:
        yield from _run_on_executor(job, work, executor, max(2 * workers, 8))
    elif workers == 1:
        yield from map(job, work)
    else:
        with threads(workers) as start:
            for _, future in _submit_ahead(lambda batch: start(job, batch), work, 2 * workers):
                yield future.result()


@contextmanager
def threads(count: int) -> Iterator[Callable[..., Future[Any]]]:
    """Yield a function that starts a call on a pool of *count* threads, and returns its future.

    When the block ends, calls that have not started are cancelled and the core stops the others.
    """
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


def _submit_ahead(
    submit: Callable[[range], Future[T]], work: Iterable[range], ahead: int
) -> Iterator[tuple[range, Future[T]]]:
    """Yield each batch and its future, while keeping *ahead* later batches submitted."""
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


def _run_on_executor(
    job: Callable[[range], T], work: Iterable[range], executor: Executor, ahead: int
) -> Iterator[T]:
    """Yield the result of each batch, from an executor whose workers may be other processes.

    A job can be large, so it is sent with the first batches, and later only if a worker lacks it.
    """
    name = os.urandom(16).hex()
    copies_to_send = ahead

    def submit(batch: range) -> Future[T | None]:
        nonlocal copies_to_send
        copies_to_send -= 1
        return executor.submit(_run_cached_job, name, batch, job if copies_to_send >= 0 else None)

    try:
        for batch, future in _submit_ahead(submit, work, ahead):
            while (result := future.result()) is None:
                # The worker that lacks the job may not get this batch again, so the job is sent
                # with the next batch too.
                copies_to_send = 2
                future = submit(batch)
            yield result
    finally:
        _job_cache.pop(name, None)


def _run_cached_job(name: str, batch: range, job: Callable[[range], T] | None) -> T | None:
    """Run a batch in a worker. Return None if the job was neither sent nor cached under *name*."""
    if (cached := _job_cache.get(name)) is None:
        if job is None:
            return None
        cached = _job_cache.setdefault(name, job)
        # Another thread may be dropping the same old jobs.
        for old_name in list(_job_cache)[:-_JOB_CACHE_SIZE]:
            _job_cache.pop(old_name, None)
    result: T = cached(batch)
    return result

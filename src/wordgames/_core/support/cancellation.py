"""Ctrl-C reaches only the main thread. This passes it on to the threads that work for it."""

import threading


class Cancelled(BaseException):
    """Nobody waits for this thread's work any more."""


class _ThreadState(threading.local):
    flag: threading.Event | None = None


_this_thread = _ThreadState()


def cancel_on(flag: threading.Event) -> None:
    """From now on, this thread stops at its next check once *flag* is set."""
    _this_thread.flag = flag


def check_cancelled() -> None:
    if _this_thread.flag is not None and _this_thread.flag.is_set():
        raise Cancelled

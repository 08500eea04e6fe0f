"""Ctrl-C reaches only the main thread. This passes it on to the threads that work for it."""

import threading


class Cancelled(BaseException):
    """Nobody waits for this thread's work any more."""


class _Order(threading.local):
    flag: threading.Event | None = None


_order = _Order()


def cancel_on(flag: threading.Event) -> None:
    """From now on, this thread stops at its next check once *flag* is set."""
    _order.flag = flag


def check_cancelled() -> None:
    if _order.flag is not None and _order.flag.is_set():
        raise Cancelled

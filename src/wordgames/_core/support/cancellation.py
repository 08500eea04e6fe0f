"""Stop worker threads after Ctrl-C, which Python delivers only to the main thread."""

import threading


class Cancelled(BaseException):
    """Raised in a worker thread whose result is no longer wanted."""


class _ThreadState(threading.local):
    flag: threading.Event | None = None


_this_thread = _ThreadState()


def cancel_on(flag: threading.Event) -> None:
    """Make `check_cancelled` raise in the calling thread once *flag* is set."""
    _this_thread.flag = flag


def check_cancelled() -> None:
    """Raise `Cancelled` if the flag that this thread gave to `cancel_on` is set."""
    if _this_thread.flag is not None and _this_thread.flag.is_set():
        raise Cancelled

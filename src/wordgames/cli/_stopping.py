"""The one way in which a long command keeps what it has finished, however it is stopped."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from wordgames.cli._streams import output_errors_kept

# These come from Ctrl-C, from `kill` and from a terminal that closes. Windows lacks the last.
STOP_SIGNALS = [getattr(signal, x) for x in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, x)]
# By the shell's convention, a command that signal N stops exits with 128 + N.
_SIGNAL_STATUS = 128
# After a signal, more are ignored for this long, so that pressing Ctrl-C twice cannot cut a save
# short. A signal after that stops even the save.
_SECONDS_TO_SAVE = 5


class Stop:
    """Whether a command has been asked to stop.

    Attributes:
        status: The exit status that the command should have, which is 0 until it is asked.
    """

    def __init__(self) -> None:
        self.status = 0
        self._requested_at = 0.0
        self._is_deferred = False

    def is_requested(self) -> bool:
        """Return whether a signal has come."""
        return self.status != 0

    @contextmanager
    def deferred(self) -> Iterator[None]:
        """Let the block finish even if a signal comes, and stop just after it."""
        self._is_deferred = True
        try:
            yield
        finally:
            self._is_deferred = False
        if self.is_requested():
            raise KeyboardInterrupt

    def defer_to_the_end(self) -> None:
        """Let all the remaining work finish even if a signal comes."""
        self._is_deferred = True

    def handle_signal(self, number: int, _: object) -> None:
        """Note the request to stop, and interrupt the command unless that is deferred."""
        if not self.is_requested():
            self.status, self._requested_at = _SIGNAL_STATUS + number, time.monotonic()
            if not self._is_deferred:
                raise KeyboardInterrupt
        elif time.monotonic() - self._requested_at > _SECONDS_TO_SAVE:
            raise KeyboardInterrupt


@contextmanager
def finishing_with(finish: Callable[[], None], *, needs_reader: bool = False) -> Iterator[Stop]:
    """Run a block, and then call *finish* to print or save its work, however the block ended.

    A signal ends the block quietly. An error is raised again once *finish* has returned.

    If the output's terminal or pipe has closed, the block and *finish* still run to their ends, so
    that files are saved, and the error is raised after them. A block that *needs_reader*, because
    it only prints, ends at that error instead.
    """
    stop = Stop()
    output_errors: list[OSError] = []
    # `nohup` has asked that a closed terminal be ignored. But a shell ignores Ctrl-C for every job
    # that a script starts in the background, and such a job should still be able to stop.
    numbers = [
        x for x in STOP_SIGNALS if x == signal.SIGINT or signal.getsignal(x) != signal.SIG_IGN
    ]
    earlier_handlers = [signal.signal(number, stop.handle_signal) for number in numbers]
    try:
        try:
            with nullcontext() if needs_reader else output_errors_kept(output_errors):
                yield stop
                stop.defer_to_the_end()
        except KeyboardInterrupt:
            stop.status = stop.status or _SIGNAL_STATUS + signal.SIGINT
        finally:
            stop.defer_to_the_end()
            with output_errors_kept(output_errors):
                finish()
    finally:
        for number, handler in zip(numbers, earlier_handlers, strict=True):
            signal.signal(number, handler)
    if output_errors and not stop.is_requested():
        raise output_errors[0]

"""Keeps long work off the GUI thread. Only the newest job's result is ever delivered.

A job is first tried on the GUI thread, so that most keystrokes show in the next frame. If it
proves long, it is interrupted at a `checkpoint` and run again in a thread. So a job must be safe
to start twice, and must touch nothing of Qt's.
"""

import sys
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, wait
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache
from threading import Lock, Thread
from time import monotonic, thread_time
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot

from urlprism.base.work import Interrupted, checkpoint, watched

Result = TypeVar("Result")
# Two frames. A URL of 50 parameters fits; one that holds 760 kB of deflated JSON does not.
_TRIAL_SECONDS = 0.033
# Past this many characters, one pass over the input, which has no checkpoint, can outlast a trial.
_LARGEST_TRIED = 8_000


class _Pending(NamedTuple):
    outcome: Future[Any]
    deliver: Callable[[Any], None]


class Background(QObject):
    ended = Signal()  # A job in a thread is done, has failed or is dropped.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pending: _Pending | None = None
        # Large jobs take turns, or fast typing would have one in memory for each keystroke.
        self._turn = Lock()
        _bell().rung.connect(self._collect, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._pending is not None

    def run(
        self,
        job: Callable[[], Result],
        deliver: Callable[[Result], None],
        *,
        size: int | None = None,
    ) -> None:
        """Replace any earlier job.

        `size` counts the characters of the job's input. Leave it out for a job that is always
        long or has no checkpoints: that goes straight to a thread.
        """
        self.cancel()
        is_small = size is not None and size <= _LARGEST_TRIED
        if is_small:
            try:
                with watched(_Trial().check):
                    result = job()
            except Interrupted:
                pass
            else:
                deliver(result)
                return
        self._pending = _Pending(Future(), deliver)
        turn = nullcontext() if is_small else self._turn
        # A daemon, so that closing the window never waits for it.
        Thread(target=_work, args=(job, self._pending.outcome, turn), daemon=True).start()

    def cancel(self) -> None:
        """Drop the job. Its thread ends at the next checkpoint."""
        if self._pending:
            self._pending.outcome.cancel()
            self._pending = None
            self.ended.emit()

    def finish(self) -> None:
        """Wait for the newest job, for an action that must not see an older result."""
        while self._pending:
            wait([self._pending.outcome])
            self._collect()

    @Slot()
    def _collect(self) -> None:
        if self._pending and self._pending.outcome.done():
            (outcome, deliver), self._pending = self._pending, None
            self.ended.emit()
            deliver(outcome.result())


class _Trial:
    """Times a job by this thread's own clock, which other threads and programs don't advance."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self._deadline = thread_time() + _TRIAL_SECONDS
        # The wall's clock is far cheaper to read, and this thread's can't run ahead of it.
        self._earliest = monotonic() + _TRIAL_SECONDS
        self._module_count = len(sys.modules)

    def check(self) -> None:
        if monotonic() > self._earliest and thread_time() > self._deadline:
            if len(sys.modules) == self._module_count:
                raise Interrupted
            self._start()  # A late import is paid for once, and says nothing of the job.


class _Bell(QObject):
    rung = Signal()


@cache
def _bell() -> _Bell:
    """Give what threads ring when done. Unlike a Background, it can't be deleted under them."""
    return _Bell()


def _work(job: Callable[[], Any], outcome: Future[Any], turn: AbstractContextManager[Any]) -> None:
    def end_if_cancelled() -> None:
        if outcome.cancelled():
            raise Interrupted

    # A job that is cancelled after its last checkpoint finds that its outcome takes no result.
    with turn, suppress(Interrupted, InvalidStateError), watched(end_if_cancelled):
        try:
            checkpoint()
            outcome.set_result(job())
        except Exception as error:
            outcome.set_exception(error)
        _bell().rung.emit()

"""Lets whoever starts long work interrupt it.

A loop whose cost grows with its input calls `checkpoint`, which does nothing unless the thread
runs under `watched`. The watcher ends the work by raising, and no result ever depends on it.
"""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Step = TypeVar("Step")
_SMALL_STEPS_A_CHECKPOINT = 64

_watcher: ContextVar[Callable[[], None] | None] = ContextVar("watcher", default=None)


class Interrupted(BaseException):
    """Raised by a watcher. It is no `Exception`, so nothing takes it for a failure of the work."""


def checkpoint() -> None:
    if watcher := _watcher.get():
        watcher()


def with_checkpoints(steps: Iterable[Step]) -> Iterator[Step]:
    """For a loop whose steps are too small to deserve a checkpoint each."""
    is_short = isinstance(steps, (list, range)) and len(steps) < _SMALL_STEPS_A_CHECKPOINT
    return iter(steps) if is_short or _watcher.get() is None else _with_checkpoints(steps)


def _with_checkpoints(steps: Iterable[Step]) -> Iterator[Step]:
    for count, step in enumerate(steps, 1):
        if count % _SMALL_STEPS_A_CHECKPOINT == 0:
            checkpoint()
        yield step


@contextmanager
def without_collecting() -> Iterator[None]:
    """For work that makes millions of objects and no cycle. The search would take a third of it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@contextmanager
def watched(watcher: Callable[[], None]) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)

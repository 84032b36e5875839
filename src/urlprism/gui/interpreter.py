"""Tunes Python for a window that must answer at once. Imports no Qt, so that it can come first."""

import gc
import sys

# A keystroke makes thousands of objects, and by default every few hundred start a sweep. A sweep of
# the oldest would stop the window for seconds over a large report, which has no cycles to find.
# Every other sweep takes in the middle generation, which keeps that one short too.
_SWEEP_THRESHOLDS = 30_000, 0, 1_000_000
# Each call from Qt into Python waits this long for a job's thread, and a new page makes hundreds.
_SWITCH_SECONDS = 0.0005


def tune_interpreter() -> None:
    gc.set_threshold(*_SWEEP_THRESHOLDS)
    sys.setswitchinterval(_SWITCH_SECONDS)

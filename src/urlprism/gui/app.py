"""Starts Qt and the window."""

import builtins
import gc
import os
import signal
import sys

from PySide6.QtCore import QMessageLogContext, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from urlprism.base.languages import Language
from urlprism.base.messages import render
from urlprism.gui.platform.startup_help import failed_platform
from urlprism.unicode.visible import with_marks

# A keystroke makes thousands of objects, and by default every few hundred start a sweep. A sweep of
# the oldest would stop the window for seconds over a large report, which has no cycles to find.
# Every other sweep takes in the middle generation, which keeps that one short too.
_SWEEP_THRESHOLDS = 30_000, 0, 1_000_000
# Each call from Qt into Python waits this long for a job's thread, and a new page makes hundreds.
_SWITCH_SECONDS = 0.0005


def _start_sweeping() -> None:
    gc.freeze()  # All that the start has made is there to stay.
    gc.set_threshold(*_SWEEP_THRESHOLDS)
    gc.enable()


def _explain_instead_of_aborting(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
    if kind == QtMsgType.QtFatalMsg:
        print(f"urlprism: {render(failed_platform(), with_marks)}", file=sys.stderr, flush=True)
        os._exit(1)  # Returning would let Qt call abort().


def start_application() -> QApplication:
    """Call this before importing the window, which then loads a quarter faster."""
    # PySide reads the source of each module that is imported, for a `__feature__` that none uses.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    sys.setswitchinterval(_SWITCH_SECONDS)
    previous = qInstallMessageHandler(_explain_instead_of_aborting)
    # One style on every platform, so that both themes look as designed.
    application = QApplication(["urlprism", "-style", "Fusion"])
    qInstallMessageHandler(previous)
    application.setDesktopFileName("urlprism")
    QTimer.singleShot(0, _start_sweeping)
    return application


def run(text: str, *, reads_clipboard: bool = False, language: Language | None = None) -> int:
    application = start_application()
    from urlprism.gui.controls.failures import report_failure
    from urlprism.gui.platform.exact import release_clipboard, when_clipboard_is_readable
    from urlprism.gui.state.settings import settings_path
    from urlprism.gui.window import MainWindow

    # Qt's loop never lets Python see Ctrl+C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.excepthook = report_failure
    window = MainWindow(settings_path(), language)
    window.show()
    window.inspect_text(text)
    if reads_clipboard:
        when_clipboard_is_readable(window.tabs.inspect_clipboard)
    status = application.exec()
    release_clipboard()
    return status

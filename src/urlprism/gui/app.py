"""Starts Qt and the window."""

import builtins
import os
import signal
import sys

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from urlprism.base.languages import Language
from urlprism.base.messages import render
from urlprism.gui.platform.startup_help import failed_platform
from urlprism.unicode.visible import with_marks


def _explain_instead_of_aborting(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
    if kind == QtMsgType.QtFatalMsg:
        print(f"urlprism: {render(failed_platform(), with_marks)}", file=sys.stderr, flush=True)
        os._exit(1)  # Returning would let Qt call abort().


def start_application() -> QApplication:
    """Call this before importing the window, which then loads a quarter faster."""
    # PySide reads the source of each module that is imported, for a `__feature__` that none uses.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    previous = qInstallMessageHandler(_explain_instead_of_aborting)
    # One style on every platform, so that both themes look as designed.
    application = QApplication(["urlprism", "-style", "Fusion"])
    qInstallMessageHandler(previous)
    application.setDesktopFileName("urlprism")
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

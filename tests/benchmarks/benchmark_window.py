"""Times one task in one fresh window, urlprism's or the bare box, for benchmark.py."""

import gc
import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

if sys.argv[1:2] != ["bare"]:  # What a real start does before it loads Qt.
    from urlprism.cli.main import build_parser

    build_parser().parse_args([])
    gc.disable()

from large_pastes import PASTES, TYPED_IN
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QTextOption
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget


class FirstPaint(QObject):
    seen = False

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.seen = self.seen or event.type() == QEvent.Type.Paint
        return False


def open_window(program: str) -> tuple[QWidget, QWidget, Callable[[], bool]]:
    """Give the window, its editor, and a way to ask whether it is still working."""
    if program == "bare":
        QApplication([])
        box = QPlainTextEdit()
        box.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)
        return box, box, lambda: False
    from urlprism.gui.app import start_application

    start_application()
    from urlprism.gui.state.background import Background
    from urlprism.gui.window import MainWindow

    window = MainWindow(Path(os.devnull))

    def is_busy() -> bool:
        return any(each.busy for each in window.findChildren(Background))

    return window, window.inspector.main_editor, is_busy


def press(editor: QWidget, key: Qt.Key, text: str = "") -> None:
    held = Qt.KeyboardModifier.NoModifier if text else Qt.KeyboardModifier.ControlModifier
    QApplication.sendEvent(editor, QKeyEvent(QEvent.Type.KeyPress, key, held, text))


def settle() -> None:
    for _ in range(3):  # Layout, then any refit, then painting.
        QApplication.processEvents()


def watch(is_busy: Callable[[], bool], *steps: Callable[[], object]) -> dict[str, float]:
    """Take each step once all is done for the last, and see how long the event loop waits."""
    ticks, waiting = [time.perf_counter()], list(steps)
    timer = QTimer(interval=10)

    def tick() -> None:
        ticks.append(time.perf_counter())
        if is_busy():
            return
        settle()
        ticks.append(time.perf_counter())
        if waiting:
            waiting.pop(0)()
        else:
            timer.stop()
            QApplication.exit()

    timer.timeout.connect(tick)
    timer.start()
    QApplication.exec()
    return {
        "time": ticks[-1] - ticks[0],
        "stall": max(after - before for before, after in pairwise(ticks)),
        "megabytes": peak_megabytes(),
    }


def paste(editor: QWidget, text: str, is_busy: Callable[[], bool]) -> dict[str, float]:
    QApplication.clipboard().setText(text)
    return watch(is_busy, partial(press, editor, Qt.Key.Key_V))


def paste_from_xclip(editor: QWidget, path: Path, is_busy: Callable[[], bool]) -> dict[str, float]:
    """Another program owns the clipboard, as a browser does, and hands it over in instalments."""
    import subprocess  # Not at the top, where it would add to both programs' start.

    command, nowhere = ["xclip", "-selection", "clipboard", path], subprocess.DEVNULL
    subprocess.run(command, stdout=nowhere, stderr=nowhere, check=True)
    run_until(lambda: QApplication.clipboard().mimeData().hasText())
    return watch(is_busy, partial(press, editor, Qt.Key.Key_V))


def paste_and_clear(editor: QWidget, text: str, is_busy: Callable[[], bool]) -> dict[str, float]:
    """To let go of a large report takes time too."""
    QApplication.clipboard().setText(text)
    return watch(is_busy, *(partial(press, editor, key) for key in (Qt.Key.Key_V, Qt.Key.Key_Z)))


def type_in_large_url(editor: QWidget, is_busy: Callable[[], bool]) -> dict[str, float]:
    """Type ten keys in a burst, and then ten more that each wait for the panes."""
    paste(editor, PASTES["parameters"](), is_busy)
    key = partial(press, editor, Qt.Key.Key_A, "a")
    burst = iter(range(10))
    typist = QTimer(interval=300)
    typist.timeout.connect(lambda: typist.stop() if next(burst, None) is None else key())
    typist.start()
    return watch(lambda: typist.isActive() or is_busy(), *[key] * 10)


def copy_markdown(
    window: QWidget, editor: QWidget, is_busy: Callable[[], bool], *, masks: bool
) -> dict[str, float]:
    """Ask for it while the paste is still being analysed, and again when that is done."""
    from urlprism.gui.markdown_preview import MarkdownPreview
    from urlprism.gui.sharing import copy_markdown_with_secrets, preview_markdown

    def copy() -> None:
        if masks:
            preview_markdown(window.tabs)
            QTimer.singleShot(100, window.findChildren(MarkdownPreview)[-1].accept)
        else:
            copy_markdown_with_secrets(window.tabs)

    def paste_and_copy() -> None:
        press(editor, Qt.Key.Key_V)
        QTimer.singleShot(100, copy)

    QApplication.clipboard().setText(PASTES["parameters"]())
    return watch(is_busy, paste_and_copy, copy)


def work_in_list(window: QWidget, path: Path, is_busy: Callable[[], bool]) -> dict[str, float]:
    """Open a file, and once it is scanned, select and copy all, filter it, and close it."""
    from urlprism.gui.opening import open_file

    def filter_by(words: str) -> None:
        window.inspector.page.overview.filter.editor.set_text(words)

    return watch(
        is_busy,
        partial(open_file, window.tabs, path),
        lambda: press(window.inspector.page.overview.table, Qt.Key.Key_A),
        lambda: window.inspector.page.overview.table.copy(),
        *(partial(filter_by, words) for words in ("encoded", "nowhere", "")),
        window.tabs.close_input,
    )


def keystrokes(editor: QWidget, is_busy: Callable[[], bool]) -> dict[str, float]:
    times = []
    for _ in range(41):
        start = time.perf_counter()
        press(editor, Qt.Key.Key_A, "a")
        while is_busy():
            settle()
        settle()
        times.append(time.perf_counter() - start)
    return {"time": sorted(times)[len(times) // 2]}


def peak_megabytes() -> float:
    """Unlike getrusage's peak, this one isn't inherited from the parent."""
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def run_until(is_done: Callable[[], bool]) -> None:
    timer = QTimer(interval=10)
    timer.timeout.connect(lambda: is_done() and QApplication.exit())
    timer.start()
    QApplication.exec()


def open_recording(window: QWidget, path: Path) -> dict[str, float]:
    start, before = time.perf_counter(), peak_megabytes()

    def cost() -> dict[str, float]:
        return {"time": time.perf_counter() - start, "megabytes": peak_megabytes() - before}

    if isinstance(window, QPlainTextEdit):
        with path.open(encoding="utf-8") as file:
            json.load(file)
        return cost()
    from urlprism.gui.opening import open_file

    open_file(window.tabs, path)
    scan = window.inspector.page.overview.scan
    run_until(lambda: bool(scan.records))
    listed = cost()
    run_until(lambda: scan.is_done)
    return listed | {"checked": cost()["time"]}


def main(program: str, task: str, argument: str) -> dict[str, float]:
    """The argument is a file, the name of a paste, or the time at which this process started."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    window, editor, is_busy = open_window(program)
    first = FirstPaint()
    window.resize(1280, 800)
    for widget in (window, *editor.findChildren(QWidget)):
        widget.installEventFilter(first)
    window.show()
    while not first.seen:
        QApplication.processEvents()
    if task == "start":
        return {"time": time.time() - float(argument)}
    for widget in (window, *editor.findChildren(QWidget)):
        widget.removeEventFilter(first)
    settle()
    match task:
        case "open":
            return open_recording(window, Path(argument))
        case "list":
            return work_in_list(window, Path(argument), is_busy)
        case "paste":
            return paste(editor, PASTES[argument](), is_busy)
        case "paste-and-clear":
            return paste_and_clear(editor, PASTES[argument](), is_busy)
        case "paste-file":
            return paste_from_xclip(editor, Path(argument), is_busy)
        case "markdown":
            return copy_markdown(window, editor, is_busy, masks=argument == "masked")
        case "type-large":
            return type_in_large_url(editor, is_busy)
    paste(editor, TYPED_IN[argument], is_busy)
    # To search the window for work would add to the time that is measured.
    return keystrokes(editor, lambda: program != "bare" and window.inspector.session.busy)


if __name__ == "__main__":
    print(json.dumps(main(*sys.argv[1:])), flush=True)
    os._exit(0)

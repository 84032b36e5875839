"""Carries text across the border to Qt without changing it.

A QString drops a leading BOM and lone surrogates, and counts UTF-16 units. So the clipboard is
read and written as bytes, and every offset from or for Qt is converted here.
"""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QByteArray, QMimeData, Qt, QTimer
from PySide6.QtGui import QClipboard, QGuiApplication

from urlprism.codec.surrogates import exact_bytes, exact_text
from urlprism.gui.platform.long_paste import pasted_text

_TEXT = "text/plain"
_UTF8_TEXT = "text/plain;charset=utf-8"
_URI_LIST = "text/uri-list"
# Tells lone surrogates from raw bytes, which plain text can't.
_EXACT = "application/x-urlprism-text"


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def offset_from_utf16(text: str, origin: int, units: int) -> int:
    """Step `units` UTF-16 units, forwards or back, from a code point offset."""
    step = 1 if units > 0 else -1
    left = abs(units)
    while left > 0 and 0 <= origin + step <= len(text):
        left -= utf16_length(text[min(origin, origin + step)])
        origin += step
    return origin


def text_of(mime: QMimeData | None) -> str | None:
    if mime is None:
        return None
    if mime.hasFormat(_EXACT):
        try:
            return pasted_text([_data_of(mime, _EXACT)], "surrogatepass")
        except UnicodeDecodeError:
            pass  # Not ours after all; the plain text is.
    for name in (_UTF8_TEXT, _TEXT):
        if mime.hasFormat(name) and (data := _data_of(mime, name)):
            return pasted_text([data])
    return _links_of(mime) or (mime.text() if mime.hasText() else None)


def _data_of(mime: QMimeData, name: str) -> memoryview:
    return memoryview(mime.data(name))  # type: ignore[arg-type]


def dropped_text(mime: QMimeData) -> str | None:
    """Prefer a dragged link's address to its plain text, which may be its label."""
    # On these two, Qt writes the list itself, from addresses that it has tidied.
    is_exact = sys.platform not in ("win32", "darwin")
    return (is_exact and _links_of(mime)) or text_of(mime)


def _links_of(mime: QMimeData) -> str:
    return "\n".join(map(exact_text, _uri_lines(mime)))


def _uri_lines(mime: QMimeData) -> list[bytes]:
    """Read a list of URIs (RFC 2483 §5). Qt's own reading drops passwords and decodes escapes."""
    lines = bytes(mime.data(_URI_LIST).data()).splitlines()
    return [line for line in lines if line and not line.startswith(b"#")]


def files_of(mime: QMimeData) -> list[Path]:
    from PySide6.QtCore import QUrl  # Slow to load, and only a drop needs it.

    urls = (QUrl.fromEncoded(line) for line in _uri_lines(mime))
    return [Path(url.toLocalFile()) for url in urls if url.isLocalFile() and not url.host()]


def clipboard_text(mode: QClipboard.Mode = QClipboard.Mode.Clipboard) -> str | None:
    clipboard = QGuiApplication.clipboard()
    mime = clipboard.mimeData(mode)
    is_primary = mode == QClipboard.Mode.Selection
    is_ours = clipboard.ownsSelection() if is_primary else clipboard.ownsClipboard()
    if QGuiApplication.platformName() == "xcb" and not is_ours and not mime.hasFormat(_EXACT):
        from urlprism.gui.platform.x11_clipboard import read_selection

        if text := pasted_text(read_selection("PRIMARY" if is_primary else "CLIPBOARD")):
            return text
    if QGuiApplication.platformName() == "windows" and not mime.hasFormat(_EXACT):
        from urlprism.gui.platform.windows_clipboard import read_text

        if native := read_text():
            return native
    return text_of(mime)


def when_clipboard_is_readable(read: Callable[[], None]) -> None:
    """Wayland shows the clipboard only to a program that has the keyboard."""
    application = QGuiApplication.instance()
    if isinstance(application, QGuiApplication) and "wayland" in application.platformName():
        once = Qt.ConnectionType.SingleShotConnection
        application.focusWindowChanged.connect(lambda _: QTimer.singleShot(0, read), once)
    else:
        read()


def copy_text(text: str) -> None:
    mime, data = QMimeData(), QByteArray(exact_bytes(text))
    mime.setData(_TEXT, data)
    mime.setData(_UTF8_TEXT, data)
    mime.setData(_EXACT, text.encode("utf-8", "surrogatepass"))
    QGuiApplication.clipboard().setMimeData(mime)


def release_clipboard() -> None:
    """Drop clipboard data that Python made, which Qt would otherwise free after Python is gone."""
    clipboard = QGuiApplication.clipboard()
    if clipboard.ownsClipboard() or QGuiApplication.platformName() == "offscreen":
        text = clipboard.text()
        clipboard.setText(text)

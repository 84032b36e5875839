"""File dialogs that don't block, and a plain-text complaint."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from urlprism.unicode.visible import with_marks


def _dialog(parent: QWidget, title: str, kinds: str) -> QFileDialog:
    dialog = QFileDialog(parent, title, "", kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog


def ask_to_open(parent: QWidget, title: str, kinds: str, use: Callable[[Path], None]) -> None:
    dialog = _dialog(parent, title, kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: use(Path(name)))
    dialog.open()


def ask_to_save(
    parent: QWidget, title: str, kinds: dict[str, str], use: Callable[[Path], None]
) -> None:
    """Offer each kind of file by its suffix, which is added to a name that has none."""
    suffixes = {f"{name} (*.{suffix})": suffix for suffix, name in kinds.items()}
    dialog = _dialog(parent, title, ";;".join(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.fileSelected.connect(lambda name: use(Path(name)))
    dialog.open()


def complain(parent: QWidget, message: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "urlprism", "", parent=parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(with_marks(message))
    box.open()

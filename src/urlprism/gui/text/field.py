"""A card around an editor, whose border shows the keyboard focus."""

from PySide6.QtWidgets import QApplication, QWidget

from urlprism.gui.text.editor import TextEditor
from urlprism.gui.widgets import Card, Item, Margins, column, restyle


class EditorCard(Card):
    def __init__(self, editor: TextEditor, *below: Item, margins: Margins = (9, 8, 6, 6)) -> None:
        super().__init__(column((editor, 1), *below, spacing=2, margins=margins))
        self.editor = editor
        self.setFocusProxy(editor)
        application = QApplication.instance()
        if isinstance(application, QApplication):
            application.focusChanged.connect(self._show_focus)

    def _show_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        restyle(self, "active", new is self.editor)

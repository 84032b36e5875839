"""The main window: puts the tabs, the menus and the settings together."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QDialog, QFrame, QMainWindow

from urlprism.base.bundled import resource_path
from urlprism.base.languages import LANGUAGES, Language
from urlprism.gui.appearance import Appearance
from urlprism.gui.controls.focus import pass_focus
from urlprism.gui.controls.widgets import row
from urlprism.gui.menus import language_menu, menu_bar
from urlprism.gui.platform.exact import dropped_text, files_of
from urlprism.gui.platform.language import speak, system_language
from urlprism.gui.state.background import Background
from urlprism.gui.state.progress import Progress
from urlprism.gui.state.settings import load_settings, save_settings
from urlprism.gui.tabs.tabs import Tabs

if TYPE_CHECKING:
    from urlprism.gui.tabs.presenter_bar import PresenterBar

_ICON_DELAY = 300  # Milliseconds. The first paint doesn't wait for Qt's SVG plugin.


class MainWindow(QMainWindow):
    def __init__(self, settings_file: Path, language: Language | None = None) -> None:
        """A `language` holds for this run, in place of the one in the settings."""
        super().__init__()
        self._settings_file = settings_file
        self._settings = load_settings(settings_file)
        self._language = language or LANGUAGES.get(self._settings.language)
        speak(self._language or system_language())
        self._progress = Progress(settings_file.with_name("progress.json"))
        self._appearance = Appearance(self, self._settings)
        self._presenter: PresenterBar | None = None
        self.setWindowTitle("urlprism")
        QTimer.singleShot(_ICON_DELAY, self, self._show_icon)
        self.setAcceptDrops(True)
        self._furnish()
        # Last, or each widget would be styled again whenever it gets a parent.
        self._appearance.restore()
        self.inspector.main_editor.setFocus()

    def _show_icon(self) -> None:
        from PySide6.QtGui import QIcon

        self.setWindowIcon(QIcon(str(resource_path("icons/urlprism.svg"))))

    def _furnish(self) -> None:
        self.tabs = Tabs(self._settings, self._progress)
        self.inspector = self.tabs.inspector
        self.setCentralWidget(self.tabs)
        languages = language_menu(self._language, self._change_language)
        self.menus = menu_bar(self.tabs, self._appearance, self._toggle_presenting, languages)
        self.addActions(self.menus.actions())  # So that their keys work while the bar is hidden.
        # One row for menus and tabs leaves the height to the panes.
        header = self._header_frame = QFrame()
        header.setObjectName("header")
        self._header = row(1, self.tabs.bar, 2, margins=(4, 0, 8, 0))
        if self.menus.isNativeMenuBar():
            self.menus.setParent(self)  # The system shows it, for the window that it is in.
        else:
            self._header.insertWidget(0, self.menus)
        header.setLayout(self._header)
        self.setMenuWidget(header)
        self.tabs.rearranged.connect(self._clear_the_screen)

    def _change_language(self, language: Language | None) -> None:
        """Widgets take their words when they are made, so all are made again."""
        self._language, self._settings.language = language, language.code if language else ""
        self._wind_up()
        for dialog in self.findChildren(QDialog):
            dialog.close()
        # Until they are deleted, the old shortcuts would clash with the new ones.
        for action in self.menus.actions():
            self.removeAction(action)
        self.menus.hide()
        self.menus.deleteLater()
        speak(language or system_language())
        old = self.tabs
        self._furnish()
        self._appearance.restore_panes()
        self.tabs.take_over(old)

    def inspect_text(self, text: str) -> None:
        self.tabs.inspect_text(text)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasText() or bool(files_of(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        if files := files_of(event.mimeData()):
            from urlprism.gui.opening import open_file

            for path in files:
                open_file(self.tabs, path)
        elif text := dropped_text(event.mimeData()):
            self.inspect_text(text)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def focusNextPrevChild(self, next: bool) -> bool:
        return pass_focus(self, forwards=next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif not self.tabs.current.go_back() and self._presenter:
            self._toggle_presenting()

    def _toggle_presenting(self) -> None:
        self.inspector.shown_panes.set_presenting(self._presenter is None)
        if self._presenter:
            self._presenter.hide()
            self._presenter.deleteLater()
            self._presenter = None
        else:
            from urlprism.gui.tabs.presenter_bar import PresenterBar

            self._presenter = PresenterBar(self.inspector.shown_panes, self._toggle_presenting)
            self._header.addWidget(self._presenter)
        self._clear_the_screen()
        self._appearance.set_presenting(self._presenter is not None)

    def _clear_the_screen(self) -> None:
        """While presenting, leave only what the tab in front needs."""
        is_presenting = self._presenter is not None
        self.tabs.current.set_presenting(is_presenting)
        self.menus.setVisible(not is_presenting)
        self._header_frame.setVisible(not (is_presenting and self.tabs.current.fills_the_screen))
        if self._presenter:
            self._presenter.offer_panes(self.tabs.current is self.inspector)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._wind_up()
        super().closeEvent(event)

    def _wind_up(self) -> None:
        if self._presenter:
            self._toggle_presenting()
        self._appearance.remember()
        save_settings(self._settings_file, self._settings)
        for background in self.findChildren(Background):
            background.cancel()

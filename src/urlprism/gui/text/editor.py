"""An editor that keeps every code point as given, which QPlainTextEdit does not."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal, Slot
from PySide6.QtGui import (
    QClipboard,
    QColor,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import QMenu

from urlprism.base.limits import LimitError, check_size
from urlprism.base.messages import Text, cause_of, msg
from urlprism.base.spans import Edit, Span, apply_edits
from urlprism.gui.controls.quick_start import erase
from urlprism.gui.controls.widgets import popup_menu, shown
from urlprism.gui.platform.exact import (
    clipboard_text,
    dropped_text,
    files_of,
    offset_from_utf16,
    utf16_length,
)
from urlprism.gui.text import motions
from urlprism.gui.text.history import History
from urlprism.gui.text.page import Page
from urlprism.gui.text.painting import Decoration, Emphasis
from urlprism.gui.text.view import Key, TextView
from urlprism.gui.theme.look import look

if TYPE_CHECKING:
    from urlprism.gui.text.twins import TextTwin

_Query = Qt.InputMethodQuery
_CONTEXT = 200  # The characters on either side of the caret that an input method is told of.


class TextEditor(TextView):
    """`text` includes what an input method is composing, so that the panes follow it live."""

    edited = Signal(bool)  # Whether it is the same text, changed at the caret.
    refused = Signal(object)  # The reason, as Text.
    _change_noted = Signal()

    def __init__(
        self, name: Text, *, size: int = 15, placeholder: Text = "", single_line: bool = False
    ) -> None:
        super().__init__(name, size=size, placeholder=placeholder)
        self.history = History()
        # Is offered each paste and drop first, and says whether it took it elsewhere.
        self.diverts: Callable[[str], bool] = lambda text: False
        self._single_line = single_line
        self._composing: Span | None = None
        self._caret_shows = True
        self._on_screen: Page | None = None
        self._has_changed = False
        # Queued, so that the text and what its listeners make of it are compared at once.
        self._change_noted.connect(self._repaint_changed_lines, Qt.ConnectionType.QueuedConnection)
        self._blink = QTimer(self, interval=QGuiApplication.styleHints().cursorFlashTime() // 2)
        self._blink.timeout.connect(self._toggle_caret)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.setAcceptDrops(True)

    def replace(self, span: Span, text: str, *, typed: bool = False) -> None:
        """Make one undoable change, unless it would pass the size limit."""
        removed, is_new = span.of(self.text), not typed and span.length == len(self.text)
        if (removed or text) and self._apply(Edit(span, text)):
            self.history.record(span.start, removed, text, typed=typed)
            self._announce(Span(0, 0) if is_new else self.own_selection, is_same=not is_new)

    def set_text(self, text: str) -> None:
        self.finish_composing()
        if text != self.text:
            self.replace(Span(0, len(self.text)), text)

    def reset(self, text: str) -> None:
        """Start out with a text, as opposed to changing to it."""
        self.show_text(text)
        self.history = History()

    def new_twin(self) -> "TextTwin":
        twin = super().new_twin()
        twin.setReadOnly(False)
        twin.setPlaceholderText(shown(self.placeholder))
        twin.edit_asked.connect(self._edit_as_asked)
        return twin

    def _edit_as_asked(self, edit: Edit) -> None:
        self.finish_composing()
        self.replace(*edit)

    def _apply(self, edit: Edit) -> bool:
        changed = apply_edits(self.text, [edit])
        try:
            check_size(changed)
        except LimitError as error:
            self.refused.emit(msg("Not inserted: {reason}.", reason=cause_of(error)))
            return False
        self.show_text(changed)
        self.place(edit.span.start + len(edit.text))
        self.light_up(None, None)
        return True

    def _announce(self, place: Span, *, is_same: bool) -> None:
        self.reveal(place)  # First, since a listener may know a better place.
        self.edited.emit(is_same)
        self._wake_caret()

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def _travel(self, step: Callable[[], Edit | None]) -> None:
        self.finish_composing()
        if (edit := step()) and self._apply(edit):
            is_new = len(edit.text) == len(self.text)
            self._announce(self.own_selection, is_same=not is_new)

    def cut(self) -> None:
        self.finish_composing()
        if self.own_selection.length:
            self.copy()
            self.replace(self.own_selection, "")

    def paste(self) -> None:
        self._insert(clipboard_text())

    def _insert(self, text: str | None) -> None:
        self.finish_composing()
        if text and not self.diverts(text):
            self.replace(self.own_selection, text)

    def _delete(self, motion: motions.Motion) -> None:
        span = self.own_selection
        if not span.length:
            span = Span(*sorted((self.caret, motion(self.text_layout, self.caret, 1))))
        self.replace(span, "", typed=True)

    def commands(self) -> dict[Key, Callable[[], None]]:
        return super().commands() | {
            Key.Cut: self.cut,
            Key.Paste: self.paste,
            Key.Undo: self.undo,
            Key.Redo: self.redo,
            Key.Delete: lambda: self._delete(motions.next_char),
            Key.DeleteStartOfWord: lambda: self._delete(motions.previous_word),
            Key.DeleteEndOfWord: lambda: self._delete(motions.next_word),
            Key.DeleteEndOfLine: lambda: self._delete(motions.line_end),
        }

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() or motions.motion_for(event):
            self.finish_composing()
        if _is_typing(event):
            self.replace(self.own_selection, event.text(), typed=True)
            return
        super().keyPressEvent(event)
        if event.isAccepted():
            return
        event.accept()
        if event.key() == Qt.Key.Key_Backspace:
            self._delete(motions.previous_char)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self._single_line:
            self.replace(self.own_selection, "\n", typed=True)
        else:
            event.ignore()

    def announce_selection(self) -> None:
        self.light_up(self.own_selection if self.own_selection.length else None, None)
        super().announce_selection()
        self._wake_caret()

    def move_to(self, offset: int) -> None:
        self.select(offset, offset)

    def destination(self, event: QKeyEvent, motion: motions.Motion, here: Span) -> int:
        if here.length and motion in (motions.previous_char, motions.next_char):
            return here.start if motion is motions.previous_char else here.end
        return motion(self.text_layout, self.caret, self.page_lines)

    def click(self, point: QPointF) -> None:
        self.move_to(self.offset_at(point))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.finish_composing()
        if event.button() != Qt.MouseButton.MiddleButton:
            super().mousePressEvent(event)
        elif QGuiApplication.clipboard().supportsSelection():
            self.click(event.position())
            self._insert(clipboard_text(QClipboard.Mode.Selection))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        # A file is for the window to open.
        event.setAccepted(event.mimeData().hasText() and not files_of(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        if text := dropped_text(event.mimeData()):
            if not self.diverts(text):
                self.set_text(text)
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def context_menu(self) -> QMenu:
        menu = popup_menu(self)
        menu.addAction(shown(msg("&Undo")), self.undo).setEnabled(self.history.can_undo)
        menu.addAction(shown(msg("&Redo")), self.redo).setEnabled(self.history.can_redo)
        menu.addSeparator()
        menu.addAction(shown(msg("Cu&t")), self.cut).setEnabled(self.own_selection.length > 0)
        menu.addAction(shown(msg("&Copy")), self.copy)
        menu.addAction(shown(msg("&Paste")), self.paste)
        menu.addAction(shown(msg("Select &All")), self.select_all)
        return menu

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        commit, preedit = event.commitString(), event.preeditString()
        if not (commit or preedit or event.replacementLength() or self._composing):
            return
        if self._composing:
            self._apply(Edit(self._composing, ""))
            self._composing = None
        span = self.own_selection
        if event.replacementLength():
            start = offset_from_utf16(self.text, self.caret, event.replacementStart())
            span = Span(start, offset_from_utf16(self.text, start, event.replacementLength()))
        removed = span.of(self.text)
        if (removed or commit) and self._apply(Edit(span, commit)):
            self.history.record(span.start, removed, commit, typed=True)
        start = self.caret
        if preedit and self._apply(Edit(Span(start, start), preedit)):
            self._composing = Span(start, self.caret)
            for attribute in event.attributes():
                if attribute.type == QInputMethodEvent.AttributeType.Cursor:
                    units = attribute.start
                    self.place(start + offset_from_utf16(preedit, 0, units))
        self._announce(self.own_selection, is_same=True)

    def finish_composing(self) -> None:
        """Keep what is being composed as it stands, before anything else edits the text."""
        if self._composing:
            QGuiApplication.inputMethod().commit()
        if span := self._composing:
            self._composing = None
            QGuiApplication.inputMethod().reset()
            self.history.record(span.start, "", span.of(self.text), typed=True)
            self.place(span.end)

    def adopt_selection(self) -> None:
        if not self._composing:
            super().adopt_selection()

    def inputMethodQuery(self, query: Qt.InputMethodQuery) -> Any:
        start, end = self._composing or self.own_selection
        before = self.text[max(0, start - _CONTEXT) : start]
        chosen = "" if self._composing else self.text[start : min(end, start + _CONTEXT)]
        if query == _Query.ImCursorRectangle:
            return self._caret_box().toRect()
        if query == _Query.ImSurroundingText:
            return before + chosen + self.text[end : end + _CONTEXT]
        if query == _Query.ImCurrentSelection:
            return chosen
        if query in (_Query.ImCursorPosition, _Query.ImAnchorPosition):
            offset = self.caret if query == _Query.ImCursorPosition else self.anchor
            return utf16_length(before + (chosen if offset > start else ""))
        return super().inputMethodQuery(query)

    def decorations(self, within: Span) -> list[Decoration]:
        composing = [Decoration(self._composing, Emphasis.COMPOSING)] if self._composing else []
        return super().decorations(within) + composing

    def repaint_changes(self) -> None:
        if not self._has_changed:
            self._has_changed = True
            self._change_noted.emit()

    def painted_whole(self, page: Page | None) -> None:
        self._on_screen = None if self._has_changed else page

    @Slot()
    def _repaint_changed_lines(self) -> None:
        before, self._has_changed = self._on_screen, False
        page = self._on_screen = self.page_of(self.visible_lines()) if self.text else None
        kept = page.lines_kept_from(before) if page and before else 0
        viewport = self.viewport()
        viewport.update(viewport.rect().adjusted(0, kept * self.metrics.line_height, 0, 0))

    def _caret_box(self) -> QRectF:
        corner = self.point_of(self.caret)
        return QRectF(round(corner.x()), corner.y() + 2, 1, self.metrics.line_height - 4)

    def paint_over(self, painter: QPainter) -> None:
        if self.hasFocus() and self._caret_shows:
            erase(painter, self._caret_box().toRect(), QColor(look().colours.text))

    def _toggle_caret(self) -> None:
        self._caret_shows = not self._caret_shows
        self.viewport().update(self._caret_box().toAlignedRect())

    def _wake_caret(self) -> None:
        self._caret_shows = True
        if self.hasFocus():
            QGuiApplication.inputMethod().update(_Query.ImQueryInput)
            if self._blink.interval():
                self._blink.start()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._wake_caret()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.finish_composing()
        self._blink.stop()
        super().focusOutEvent(event)


def _is_typing(event: QKeyEvent) -> bool:
    held = event.modifiers()
    control, alt = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier
    # Windows reports AltGr as Ctrl+Alt.
    is_shortcut = bool(held & control) and not held & alt
    return event.text() >= " " and event.text() != "\x7f" and not is_shortcut

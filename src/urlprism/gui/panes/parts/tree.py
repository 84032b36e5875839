"""Ties the tree to the session: picking, the linked selection, and the keys that edit."""

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QTreeView

from urlprism.base.messages import msg
from urlprism.base.spans import Span
from urlprism.gui.controls.widgets import add_key
from urlprism.gui.panes.parts.delegate import Face, row_height
from urlprism.gui.panes.parts.model import TOP, Index
from urlprism.gui.panes.parts.view import OutlineView
from urlprism.gui.platform.exact import copy_text
from urlprism.gui.state.focus import path_at
from urlprism.gui.state.session import Session
from urlprism.gui.text.painted import is_drag

_NOTHING = Span(0, 0)


class PartTree(OutlineView):
    """Each row shows a text of its own, so this talks to the session without a Link."""

    edit_asked = Signal()
    add_asked = Signal()
    remove_asked = Signal()
    pressed_at = Signal(int)  # The y of a click, before it picks anything.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._is_following = False  # Rather than leading: the user did not choose this row here.
        self._faces: dict[int, Face] = {}
        self._pointed = QPersistentModelIndex()  # The row to which another view last led.
        self._pressed: tuple[QPointF, Span] | None = None
        self.setMouseTracking(True)
        self.verticalScrollBar().actionTriggered.connect(session.leave_opening)
        self.selectionModel().selectionChanged.connect(self._pick)
        add_key(self, msg("Edit the Part"), "F2", self._activate, needs_focus=True)
        add_key(self, msg("Add a Part"), "Ins", self.add_asked.emit, needs_focus=True)
        add_key(self, msg("Remove the Part"), "Del", self.remove_asked.emit, needs_focus=True)
        session.analysed.connect(self._refresh)
        session.lit.connect(self._follow)

    @property
    def picked(self) -> QModelIndex:
        return next(iter(self.selectedIndexes()), TOP)

    def _refresh(self) -> None:
        analysis = self._session.analysis
        if not analysis.outline.lists_the_same(self.rows.outline):
            self._pressed = self.delegate.followed = None
            self._is_following = True
            self.selectionModel().clear()
            self._is_following = False
            self.show_outline(analysis.outline, analysis.focus.path if analysis.focus else ())

    def _follow(self, origin: object) -> None:
        if origin is not self:
            self.delegate.followed = self._session.point_of_interest
            self._show_pick()
            self._show_point()
        self._repaint_changed_rows()

    def _show_pick(self) -> None:
        path, row = self._session.request.picked_part, self.rows.row_at(self.picked)
        is_on_a_group = row.group and path is None and self._session.selector is self
        if row.is_at(path) or is_on_a_group:
            return
        self._is_following = True
        index = self.descend(path, lambda row: True) if path else TOP
        if index.isValid() and self.rows.row_at(index).is_at(path):
            self.setCurrentIndex(index)
            self.scrollTo(index)
        else:
            self.clearSelection()
        self._is_following = False

    def _show_point(self) -> None:
        session, point = self._session, self._session.point_of_interest
        if point is None:
            return
        if point is session.opening and session.analysis.focus:
            index = self.descend(session.analysis.focus.path, lambda row: row.is_run)
            self.scrollToTop()
            self._bring_into_view(index, QTreeView.ScrollHint.PositionAtCenter)
            return
        start = point.text.to_input(point.span).start
        first = Span(start, start + 1)
        if not self._shows(self._pointed, first):  # Most keystrokes stay within one value.
            index = self.descend(path_at(self.rows.outline.root, first), lambda row: row.is_run)
            self._bring_into_view(index, QTreeView.ScrollHint.EnsureVisible)
            self._pointed = QPersistentModelIndex(index)

    def _shows(self, index: Index, span: Span) -> bool:
        row = self.rows.row_at(index)
        is_innermost = index.isValid() and not (row.group or self.isExpanded(index))
        return is_innermost and row.part.span.covers(span) and self._is_in_view(index)

    def _is_in_view(self, index: Index) -> bool:
        return self.viewport().rect().contains(self.visualRect(index))

    def _bring_into_view(self, index: QModelIndex, hint: "QTreeView.ScrollHint") -> None:
        if index.isValid() and not self._is_in_view(index):
            self.scrollTo(index, hint)

    def _repaint_changed_rows(self) -> None:
        """Most rows survive a keystroke or a move of the mouse unchanged."""
        before, self._faces = self._faces, {}
        for line, index in enumerate(self.on_screen()):
            face = self._faces[index.internalId()] = self.delegate.face_of(index)
            if face != (old := before.get(index.internalId())):
                box = QRect(0, line * row_height(), self.viewport().width(), row_height())
                self.viewport().update(self.delegate.changed_box(box, old, face))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.visualRect(self.picked).isValid():
            self.scrollTo(self.picked)
        elif self._session.opening:
            self._show_point()

    def _pick(self) -> None:
        if self._is_following:
            return
        row = self.rows.row_at(self.picked)
        # A group is not a part, so the other panes can only be shown where it is.
        self._session.select(row.text if row.address else None, row.written.whole, self)
        self._session.pick_part(row.path if row.path and not row.group else None)

    def copy(self) -> None:
        self._session.settled()
        selection, row = self._session.selection, self.rows.row_at(self.picked)
        if selection and self._session.selector is self:
            copy_text(selection.span.of(selection.text.text))
        elif row.path and not row.group:
            copy_text(row.text.text)

    def select_all(self) -> None:
        row = self.rows.row_at(self.picked)
        if self.picked.isValid() and not row.is_run:
            self._session.select(row.text, row.text.whole, self)

    def _row_under(self, point: QPointF) -> QModelIndex:
        """Find the row at a point, unless that is on its arrow or before it."""
        index = self.indexAt(point.toPoint())
        return index if point.x() >= self.visualRect(index).x() else TOP

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, self._pressed = event.position(), None
        index, is_left = self._row_under(point), event.button() == Qt.MouseButton.LeftButton
        self._session.leave_opening()
        self.pressed_at.emit(int(point.y()))
        if is_left and index.isValid() and index == self.picked:
            self._session.select(None, _NOTHING, self)
        cell = self.delegate.cell_at(index, point.x()) if index.isValid() else None
        super().mousePressEvent(event)
        self._pressed = cell and (point, cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        index = self.indexAt(point.toPoint())
        row = self.rows.row_at(index)
        if event.buttons() & Qt.MouseButton.LeftButton:
            if self._pressed and is_drag(self._pressed[0], point) and self.picked.isValid():
                self._drag_to(point.x(), self._pressed[1])
        elif not index.isValid() or row.is_run:
            self._session.set_hover(None, None, self)
        elif cell := self.delegate.cell_at(index, point.x()):
            self._session.set_hover(row.text, cell, self)
        else:
            self._session.set_hover(
                row.written, row.written.whole if row.written.text else None, self
            )

    def _drag_to(self, x: float, first: Span) -> None:
        if last := self.delegate.cell_at(self.picked, x):
            span = Span(min(first.start, last.start), max(first.end, last.end))
            self._session.select(self.rows.row_at(self.picked).text, span, self)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self._row_under(event.position())
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton:
            self.setCurrentIndex(index)
            self._activate()
        else:
            self.mousePressEvent(event)

    def _activate(self) -> None:
        if self.rows.row_at(self.picked).group:
            self.setExpanded(self.picked, not self.isExpanded(self.picked))
        else:
            self.edit_asked.emit()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.Wheel):
            self._session.set_hover(None, None, self)
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, current = event.key(), self.currentIndex()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._activate()
        elif (
            key in (Qt.Key.Key_Up, Qt.Key.Key_Down)
            and current.isValid()
            and not self.picked.isValid()
        ):
            self.setCurrentIndex(current)  # The first press picks the row that has the focus.
        else:
            super().keyPressEvent(event)

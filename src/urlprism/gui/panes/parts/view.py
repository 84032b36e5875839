"""The tree as a list of rows: which are open, which is in view, and how they are dressed."""

from collections.abc import Callable, Hashable, Iterator
from itertools import islice

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QAccessible, QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QTreeView

from urlprism.base.messages import Text, msg
from urlprism.gui.controls.lookup import PLAIN_LOOKUP
from urlprism.gui.controls.quick_start import erase, own_viewport
from urlprism.gui.controls.widgets import shown
from urlprism.gui.drawing.words import write_wrapped
from urlprism.gui.panes.parts.delegate import RowDelegate, names_width, row_height
from urlprism.gui.panes.parts.model import TOP, Index, PartsModel
from urlprism.gui.state.focus import PartPath
from urlprism.gui.state.outline import Outline, Row
from urlprism.gui.state.session import Session
from urlprism.gui.text.painted import fill_rounded
from urlprism.gui.theme.look import look

_MOST_OPENED = 300  # No more rows start out open, since each keystroke lays them all out anew.
_LISTS_MEASURED = 30
_INDENT, _LEAST_INDENT, _DEEPEST_INDENT = 14, 4, 70


class OutlineView(QTreeView):
    __getattribute__ = PLAIN_LOOKUP

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.rows = PartsModel(session.analysis.outline, self)
        self.delegate = RowDelegate(self, self.rows, session)
        self.placeholder: Text = ""
        self._chosen: dict[Hashable, bool] = {}  # What the user has opened or closed.
        self._is_arranging = False
        self._arranged_for: object = None  # All that decided the open rows and the names' width.
        self.setViewport(own_viewport())
        self.setModel(self.rows)
        self.setItemDelegate(self.delegate)
        self.setAccessibleName(shown(msg("Parts")))
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setVerticalScrollMode(QTreeView.ScrollMode.ScrollPerItem)
        self.setExpandsOnDoubleClick(False)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # So that the card, and all that lies under that, needn't be repainted with a row.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.expanded.connect(self._remember)
        self.collapsed.connect(self._remember)
        session.started_over.connect(self._forget)

    def _remember(self, index: QModelIndex) -> None:
        if not self._is_arranging:
            self._chosen[self.rows.row_at(index).key] = self.isExpanded(index)
            self._measure()

    def _forget(self) -> None:
        self._chosen.clear()
        self._arranged_for = None
        self.scrollToTop()

    def show_outline(self, outline: Outline, focus: PartPath) -> None:
        """List other rows, with those open that lead to the focus."""
        position = self.verticalScrollBar().value()
        # Most keystrokes move no row. A screen reader keeps the words of old rows until a reset.
        is_renewed = not QAccessible.isActive() and self.rows.renew(outline)
        if not is_renewed:
            self.rows.show(outline)
        arrangement = focus, outline.wanted, self.rows.headings()
        if is_renewed and arrangement == self._arranged_for:
            return
        self._arranged_for = arrangement
        self._is_arranging = True
        self._open_below(TOP, focus, _MOST_OPENED)
        self._is_arranging = False
        self.executeDelayedItemsLayout()
        self.verticalScrollBar().setValue(position)
        self._measure()

    def set_placeholder(self, placeholder: Text) -> None:
        self.placeholder = placeholder
        words = "" if self.rows.hasChildren() else shown(placeholder)
        if words != self.accessibleDescription():
            self.setAccessibleDescription(words)
            self.viewport().update()

    def _open_below(self, parent: QModelIndex, focus: PartPath, allowance: int) -> int:
        outline = self.rows.outline
        allowance -= self.rows.rowCount(parent)
        for index in self.rows.branches_of(parent):
            row = self.rows.row_at(index)
            by_default = row.holds(focus) or (allowance > 0 and outline.opens_by_default(row))
            if by_default if outline.wanted else self._chosen.get(row.key, by_default):
                self.expand(index)
                allowance = self._open_below(index, focus, allowance)
            elif self.isExpanded(index):
                self._close(index)
        return allowance

    def _close(self, index: QModelIndex) -> None:
        self.collapse(index)
        for inner in filter(self.isExpanded, self.rows.branches_of(index)):
            self._close(inner)

    def descend(self, path: PartPath, may_open: Callable[[Row], bool]) -> QModelIndex:
        """Find a part's row, or else the innermost one that holds it."""
        found = TOP
        while not (row := self.rows.row_at(found)).is_at(path):
            is_closed = found.isValid() and not self.isExpanded(found)
            if is_closed and not may_open(row):
                break
            rows = enumerate(self.rows.rows_below(found))
            inner = next((at for at, each in rows if each.leads_to(path)), None)
            if inner is None:
                break
            if is_closed:
                self.expand(found)
            found = self.rows.index(inner, 0, found)
        return found

    def listed(self, first: QModelIndex | None = None) -> Iterator[QModelIndex]:
        index = self.rows.index(0, 0) if first is None else first
        while index.isValid():
            yield index
            index = self.indexBelow(index)

    def on_screen(self) -> Iterator[QModelIndex]:
        count = self.viewport().height() // row_height() + 1
        return islice(self.listed(self.indexAt(QPoint(0, 0))), count)

    def height_left_of(self, height: int) -> int:
        """Give what remains of a height once all the rows are listed."""
        rows = islice(self.listed(), height // row_height() + 1)
        return height - sum(row_height() for _ in rows) - 2

    def _open_lists(self, parent: QModelIndex, depth: int) -> Iterator[tuple[list[Row], int]]:
        yield self.rows.rows_below(parent), depth
        for index in filter(self.isExpanded, self.rows.branches_of(parent)):
            yield from self._open_lists(index, depth + 1)

    def _measure(self) -> None:
        """Fit the names' column. A deep tree indents less, so that its names stay in view."""
        lists = list(islice(self._open_lists(TOP, 1), _LISTS_MEASURED))
        deepest = max(depth for _, depth in lists)
        indent = look().px(max(_LEAST_INDENT, min(_INDENT, _DEEPEST_INDENT // deepest)))
        self.setIndentation(indent)
        widest = max(indent * depth + names_width(rows) for rows, depth in lists)
        if widest != self.delegate.names_width:
            self.delegate.names_width = widest
            self.viewport().update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 2 * row_height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.model():
            self.scheduleDelayedItemsLayout()
            self._measure()

    def drawBranches(self, painter: QPainter, rect: QRect, index: Index) -> None:
        if not self.rows.hasChildren(index):
            return
        style, corners = look(), ((-3.5, -2), (3.5, -2), (0, 2.5))
        points = [QPointF(x, y) if self.isExpanded(index) else QPointF(y, x) for x, y in corners]
        centre = QPointF(rect.right() - style.px(6), QRectF(rect).center().y())
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(style.colours.muted))
        painter.drawPolygon([centre + point * style.zoom for point in points])
        painter.restore()

    def _paint_values(self, painter: QPainter, dirty: QRect) -> None:
        """Most keystrokes change one value, and Qt would take longer than this to reach it."""
        for index in self.listed(self.indexAt(dirty.topLeft())):
            row = self.visualRect(index)
            self.delegate.paint_row(painter, row, index, dirty=dirty)
            if row.bottom() >= dirty.bottom():
                break

    def paintEvent(self, event: QPaintEvent) -> None:
        is_of_values = event.rect().left() >= self.delegate.values_left
        with QPainter(self.viewport()) as painter:
            erase(painter, event.rect(), QColor(look().colours.card))
            if is_of_values:
                self._paint_values(painter, event.rect())
        if not is_of_values:
            super().paintEvent(event)
        if self.hasFocus() or not self.rows.hasChildren():
            with QPainter(self.viewport()) as painter:
                self._paint_over(painter)

    def _paint_over(self, painter: QPainter) -> None:
        colours, whole = look().colours, QRectF(self.viewport().rect())
        if not self.rows.hasChildren():
            room, align = whole.adjusted(16, 0, -16, 0), Qt.AlignmentFlag.AlignCenter
            write_wrapped(painter, room, self.placeholder, look().sans(13), colours.muted, align)
            if self.hasFocus():
                fill_rounded(painter, whole, None, colours.accent)
        elif self.currentIndex().isValid():
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ring = QRectF(self.visualRect(self.currentIndex()))
            ring.setLeft(0)
            fill_rounded(painter, ring, None, colours.accent)

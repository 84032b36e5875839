"""The stack's By value view: each value that changes, with its layers."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)

from urlprism.base.messages import Text, facts, msg, plural, shortened
from urlprism.base.spans import Span
from urlprism.gui.controls.widgets import shown
from urlprism.gui.drawing.words import write_elided
from urlprism.gui.panes.finding_row import fault_in, with_severity
from urlprism.gui.panes.layer_row import layer_menu
from urlprism.gui.panes.value_rows import (
    RowFace,
    RowFrame,
    ValueRow,
    ValueRowLayout,
    names_width,
    paint_rule,
    row_height,
)
from urlprism.gui.platform.exact import copy_text
from urlprism.gui.state.session import Selection, Session
from urlprism.gui.text.painted import MOST_DESCRIBED, PaintedView, is_drag
from urlprism.gui.text.painting import Decoration, Emphasis
from urlprism.gui.theme.look import look

if TYPE_CHECKING:
    from urlprism.gui.text.twins import ListTwin

_LEAST_ROWS = 3  # A value that is encoded twice.
_AIR = 5  # Under a row's text, which the last row can do without.
_VALUES_MEASURED = 30


class ValueList(PaintedView):
    """Each row shows a text of its own, so this talks to the session without a Link."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.rows: list[ValueRow] = []
        self._faces: dict[int, RowFace] = {}
        self._arrangement: tuple[int, float, Text] | None = None
        self._names_width = 0.0
        # What another view points at. The rows keep still while this one does the pointing.
        self._followed: Selection | None = None
        self._pressed: tuple[QPointF, int, Span] | None = None
        super().__init__(msg("Values and their layers"))
        self.make_opaque()
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hover_asked.connect(lambda: session.set_hover(None, None, self))
        self.scrolled.connect(session.leave_opening)
        session.analysed.connect(self._refresh)
        session.lit.connect(self._follow)

    @property
    def picked(self) -> int | None:
        """The row of the layer that the other panes show."""
        if self._session.request.picked_part is None:
            return None
        return next((index for index, row in enumerate(self.rows) if self._is_picked(row)), None)

    def _is_picked(self, row: ValueRow) -> bool:
        session = self._session
        return row.layer[1:3] == (session.request.picked_part, session.analysis.chosen_layer)

    @property
    def _in_view(self) -> range:
        first = self.verticalScrollBar().value()
        return range(first, min(len(self.rows), first + self._page_rows))

    @property
    def _page_rows(self) -> int:
        return max(1, (self.viewport().height() + look().px(_AIR)) // row_height())

    def _footer(self) -> Text:
        _, unlisted, unchanged = self._session.analysis.by_value
        more = plural(
            "{count} more value is not listed", "{count} more values are not listed", unlisted
        )
        rest = plural(
            "{count} more value has nothing to decode",
            "{count} more values have nothing to decode",
            unchanged,
        )
        return facts(more if unlisted else None, rest if unchanged else None)

    def _refresh(self) -> None:
        values = self._session.analysis.by_value.values
        self.rows = [ValueRow(each, n) for each in values for n in range(each.layer_count)]
        self._followed = self._pressed = None
        self.relayout()
        self.update_twin()

    def new_twin(self) -> "ListTwin":
        from urlprism.gui.text.twins import ListTwin

        twin = ListTwin(self)
        twin.row_asked.connect(self._pick)
        return twin

    def brief_twin(self, twin: "ListTwin") -> None:
        twin.remark = self._footer()
        twin.follow([shown(self._describe(row)) for row in self.rows], self.picked)

    def _describe(self, row: ValueRow) -> Text:
        text, fault = shortened(row.layer.text.text, MOST_DESCRIBED), row.value.fault
        named = msg(
            "{name}, layer {index}: {value}", name=row.value.title, index=row.number, value=text
        )
        verdict = with_severity(fault) if fault and row.number == 0 else None
        return facts(named, row.layer.remark, verdict)

    def relayout(self) -> None:
        measured = self._session.analysis.by_value.values[:_VALUES_MEASURED]
        self._names_width = names_width(measured, self.viewport().width())
        # The footer alone is not worth a scroll bar.
        count = len(self.rows) + (bool(self._footer()) and len(self.rows) > self._page_rows)
        self.verticalScrollBar().setRange(0, max(0, count - self._page_rows))
        self.verticalScrollBar().setPageStep(self._page_rows)
        arrangement = len(self.rows), self._names_width, self._footer()
        if arrangement != self._arrangement:
            self._arrangement = arrangement
            self.viewport().update()

    def _follow(self, origin: object) -> None:
        if origin is not self:
            self._followed = self._session.point_of_interest
            index = self._first_row_holding(self._followed) if self._followed else self.picked
            if index is not None:
                row = self.rows[index]
                self._show_row(index - row.number + row.value.layer_count - 1)
                self._show_row(index)
        self._repaint_changed_rows()

    def _repaint_changed_rows(self) -> None:
        """Most rows survive a keystroke or a move of the mouse unchanged."""
        before, self._faces = self._faces, {index: self._face_of(index) for index in self._in_view}
        for index, face in self._faces.items():
            old = before.get(index)
            if old is None or old.frame != face.frame:
                # At a fractional scale, a pixel at its edge is also the next row's.
                self.viewport().update(self._box_of(index).adjusted(0, -1, 0, 1))
            elif old != face:
                self.viewport().update(self.layout_of(index).text_box)

    def _first_row_holding(self, point: Selection) -> int | None:
        span = point.text.to_input(point.span)
        index = 0
        for value in self._session.analysis.by_value.values:
            if value.part.span.overlaps(span):
                return index
            index += value.layer_count
        return None

    def _show_row(self, index: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(min(index, max(bar.value(), index - self._page_rows + 1)))

    def _face_of(self, index: int) -> RowFace:
        row = self.rows[index]
        value, layer, faults = row.value, row.layer, list(self._faults_in(row))
        focus = self._followed and self._followed.within(layer.text)
        frame = RowFrame(
            title=value.title,
            severity=value.severity,
            number=row.number,
            remark=layer.remark,
            tone=layer.tone,
            is_read=layer.is_read,
            is_picked=self._is_picked(row),
        )
        focus = focus or next((each.span for each in faults), None)
        return RowFace(frame, layer.text.text, focus, [*faults, *self.lit_in(row)])

    def layout_of(self, index: int) -> ValueRowLayout:
        face = self._faces.get(index) or self._face_of(index)
        return ValueRowLayout(face, self._box_of(index), self._names_width)

    def _box_of(self, index: int) -> QRect:
        return QRect(0, self.top_of(index), self.viewport().width(), row_height())

    def top_of(self, index: int) -> int:
        return (index - self.verticalScrollBar().value()) * row_height()

    def _index_at(self, point: QPointF) -> int | None:
        line = int(point.y() // row_height())
        index = self.verticalScrollBar().value() + line
        return index if 0 <= index < len(self.rows) and line < self._page_rows else None

    def _cell_at(self, index: int, x: float) -> Span | None:
        layout = self.layout_of(index)
        cell = layout.excerpt.cell_at(x - layout.text_x)
        return cell and self._session.widen(self.rows[index].layer.text, cell)

    def lit_in(self, row: ValueRow) -> Iterator[Decoration]:
        session = self._session
        for point, emphasis in (
            (session.hover, Emphasis.HOVERED),
            (session.selection, Emphasis.SELECTED),
        ):
            if point and (span := point.within(row.layer.text)):
                yield Decoration(span, emphasis)

    def _faults_in(self, row: ValueRow) -> Iterator[Decoration]:
        if row.value.fault:
            yield from fault_in(row.layer.text, row.value.fault)

    def _pick(self, index: int) -> None:
        index = max(0, min(index, len(self.rows) - 1))
        followed, layer = self._followed, self.rows[index].layer
        self._session.select(None, Span(0, 0), self)
        self._session.pick_part(layer.path, layer.layer)
        self._followed = followed
        self._show_row(index)
        self._repaint_changed_rows()

    def copy(self) -> None:
        analysis, selection = self._session.settled(), self._session.selection
        if selection and self._session.selector is self:
            copy_text(selection.span.of(selection.text.text))
        else:
            copy_text(analysis.stack.layers[analysis.chosen_layer].text)

    def select_all(self) -> None:
        if (index := self.picked) is not None:
            text = self.rows[index].layer.text
            self._session.select(text, text.whole, self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, index = event.position(), self._index_at(event.position())
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if index is None:
            self._session.pick_part(None)
        elif cell := self._cell_at(index, point.x()):
            self._pressed = point, index, cell
            self._session.select(self.rows[index].layer.text, cell, self)
        else:
            self._pick(index)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if not event.buttons() & Qt.MouseButton.LeftButton:
            index = self._index_at(point)
            text = None if index is None else self.rows[index].layer.text
            cell = None if index is None else self._cell_at(index, point.x())
            self._session.set_hover(text, cell, self)
        elif self._pressed and is_drag(self._pressed[0], point):
            _, index, first = self._pressed
            if last := self._cell_at(index, point.x()):
                span = Span(min(first.start, last.start), max(first.end, last.end))
                self._session.select(self.rows[index].layer.text, span, self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, picked = Qt.Key, self.picked
        steps: dict[int, int] = {
            key.Key_Up: -1,
            key.Key_Down: 1,
            key.Key_PageUp: -self._page_rows,
            key.Key_PageDown: self._page_rows,
            key.Key_Home: -len(self.rows),
            key.Key_End: len(self.rows),
        }
        if event.key() in steps and self.rows:
            self._pick((-1 if picked is None else picked) + steps[event.key()])
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self._index_at(QPointF(event.pos())) if by_mouse else self.picked
        if index is not None:
            layer_menu(self, self._session, self.rows[index].layer.text).popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            index = self._index_at(QPointF(event.pos()))
            self.show_tip(event, "" if index is None else self._describe(self.rows[index]))
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        style, width = look(), self.viewport().width()
        first = self.verticalScrollBar().value()
        with self.start_painting() as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            dirty, height = event.rect(), row_height()
            for index in self._in_view[dirty.top() // height : dirty.bottom() // height + 1]:
                in_row = event.region().intersected(self._box_of(index)).boundingRect()
                if not in_row.isEmpty():
                    self.layout_of(index).paint(painter, in_row, is_first=index == first)
            if len(self.rows) < first + self._page_rows and (footer := self._footer()):
                top, padding = self.top_of(len(self.rows)), style.px(8)
                paint_rule(painter, top, width)
                room = QRectF(padding, top, width - 2 * padding, row_height())
                write_elided(painter, room, footer, style.sans(12), style.colours.muted)
            self.paint_focus_ring(painter)

    def minimumSizeHint(self) -> QSize:
        return QSize(200, _LEAST_ROWS * row_height())

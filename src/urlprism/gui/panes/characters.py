"""A strip of character cells, with the code points of one grapheme bracketed together."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QWheelEvent

from urlprism.base.messages import msg
from urlprism.base.spans import Span
from urlprism.gui.drawing.cells import cell_width, paint_cell, paint_graphemes
from urlprism.gui.drawing.stamps import Stamps
from urlprism.gui.drawing.words import write
from urlprism.gui.panes.cell_view import CellView
from urlprism.gui.text.painted import fill_rounded
from urlprism.gui.theme.look import look
from urlprism.gui.theme.style import SCROLLBAR_WIDTH
from urlprism.unicode.facts import facts_about

_GAP = 6
_INSET = 3  # Room for a grapheme's frame.
_MOST_STAMPS = 200
_WHEEL_ANGLE_A_CELL = 40  # A notch of the wheel is 120.


class CharacterStrip(CellView):
    """Scrolls by character, so that no width beyond the screen is ever measured."""

    def __init__(self) -> None:
        super().__init__(msg("Characters"))
        self._is_low = False
        self._pointed_out: int | None = None
        self._stamps = Stamps(_MOST_STAMPS)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def set_low(self, is_low: bool) -> None:
        """Do without a scroll bar. The wheel and the keys still scroll."""
        if is_low != self._is_low:
            self._is_low, policy = is_low, Qt.ScrollBarPolicy
            self.setHorizontalScrollBarPolicy(
                policy.ScrollBarAlwaysOff if is_low else policy.ScrollBarAsNeeded
            )
            self.updateGeometry()

    def point_out(self, index: int | None) -> None:
        """Frame the character that is described, when nothing is selected to show which it is."""
        if index != self._pointed_out:
            self._pointed_out = index
            self.viewport().update()

    @property
    def _frame_height(self) -> int:
        return 2 * _INSET + (0 if self._is_low else SCROLLBAR_WIDTH)

    def _rows(self) -> tuple[int, int]:
        """Give the number of rows of cells, and a cell's height."""
        room = self.height() - self._frame_height + _GAP
        count = max(1, room // (look().px(84) + _GAP))
        return count, min(look().px(104), room // count - _GAP)

    def _flow(self, indexes: range, rows: int) -> Iterator[tuple[int, int, int]]:
        """Yield the row, the left edge and the width of each cell that fits."""
        style, right = look(), self.width() - _INSET
        ascii_width = cell_width(facts_about("a"), style)
        x, row = _INSET, 0
        for index in indexes:
            char = self.text[index]
            is_ascii = char.isascii() and self.charset.is_utf8
            width = ascii_width if is_ascii else cell_width(facts_about(char, self.charset), style)
            if x > _INSET and x + width > right:
                x, row = _INSET, row + 1
            if row == rows:
                return
            yield row, x, width
            x += width + _GAP

    def _count_fitting(self, indexes: range) -> int:
        return len(list(self._flow(indexes, self._rows()[0])))

    def cells(self) -> dict[int, QRectF]:
        indexes, (rows, height) = self._from_first_shown(), self._rows()
        places = self._flow(indexes, rows)
        return {
            index: QRectF(x, _INSET + row * (height + _GAP), width, height)
            for index, (row, x, width) in zip(indexes, places, strict=False)
        }

    def _from_first_shown(self) -> range:
        return range(self.horizontalScrollBar().value(), len(self.text))

    def _first_to_show(self, last: int) -> int:
        return last + 1 - self._count_fitting(range(last, -1, -1))

    def relayout(self) -> None:
        first = self._first_to_show(len(self.text) - 1)
        self.horizontalScrollBar().setRange(0, first)
        self.horizontalScrollBar().setPageStep(max(1, len(self.text) - first))

    def reveal(self, span: Span) -> None:
        onwards = self._from_first_shown()
        shown = onwards[: self._count_fitting(onwards)]
        if span.start not in shown or span.end - 1 not in shown:
            # Some way in from the edge, so that the neighbours show too.
            first = max(span.start - len(shown) // 3, self._first_to_show(span.end - 1))
            self.horizontalScrollBar().setValue(min(span.start, first))

    def vertical_step(self) -> int:
        return max(1, len(self.cells()) // self._rows()[0])

    def span_at(self, point: QPointF) -> Span | None:
        for index, box in self.cells().items():
            if box.adjusted(-_GAP / 2, 0, _GAP / 2, 0).contains(point):
                return Span(index, index + 1)
        return None

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, bar = event.angleDelta(), self.horizontalScrollBar()
        bar.setValue(bar.value() - round((turn.x() or turn.y()) / _WHEEL_ANGLE_A_CELL))
        self.scrolled.emit()
        self.hover_asked.emit(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        style, cells = look(), self.cells()
        with self.start_painting() as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if cells:
                paint_graphemes(painter, self.text, cells, style)
            else:
                hint = msg("Each character appears here with its code point, bytes and escape")
                write(painter, QRectF(self.rect()), hint, style.sans(13), style.colours.muted)
            for index, box in cells.items():
                fill = self.fill_for(Span(index, index + 1))
                facts = facts_about(self.text[index], self.charset)
                draw = partial(paint_cell, facts=facts, look=style, fill=fill)
                self._stamps.paint(painter, box, (facts.char, self.charset.title, fill), draw)
                if index == self._pointed_out:
                    fill_rounded(painter, box, None, style.colours.accent, radius=6)
            self.paint_focus_ring(painter)

    def sizeHint(self) -> QSize:
        return QSize(200, look().px(104) + self._frame_height)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, look().px(68) + self._frame_height)

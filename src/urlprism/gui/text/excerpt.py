"""One line of a long text: its start, or the stretch around a place that lies further on."""

from bisect import bisect_left
from collections.abc import Iterable

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from urlprism.base.spans import Span
from urlprism.codec.escapes import NESTED_ESCAPE
from urlprism.gui.text.layout import TextLayout
from urlprism.gui.text.metrics import Metrics
from urlprism.gui.text.painting import Decoration, paint_lines
from urlprism.gui.theme.look import Colours
from urlprism.unicode.visible import graphemes

OVERHANG = 3  # In pixels: how far a tint or a frame may reach past either end.
_LEAD = 1 / 4  # Of the line, kept before the place.
_ELLIPSES = 2
_LONGEST_ESCAPE = len("%2525C3")


def start_of_line_around(focus: Span, text: str, columns: int) -> int:
    """Start a little before a place, but neither inside an escape or a glyph nor on a space."""
    start = min(focus.start - int(columns * _LEAD), len(text) - columns)
    if start <= 0:
        return 0
    near = NESTED_ESCAPE.finditer(text, max(0, start - _LONGEST_ESCAPE), start + _LONGEST_ESCAPE)
    start = next((each.end() for each in near if each.start() < start < each.end()), start)
    start = min(start + text.startswith(" ", start), focus.start, len(text) - 1)
    return graphemes(text, Span(start, start + 1))[0].start


def start_of_excerpt(focus: Span, text: str, metrics: Metrics, width: float) -> int:
    """Start a line of some width before a place. Near the end, the line holds all the rest."""

    def overflows(count: int) -> bool:
        return TextLayout(text[-count:], metrics, width).line_count > 1

    columns = max(1, int(width / metrics.advance))
    tail = text[-columns:]
    if focus.end > len(text) - columns and not (tail.isascii() and tail.isprintable()):
        columns = bisect_left(range(1, columns + 1), True, key=overflows)
    return start_of_line_around(focus, text, columns)


class Excerpt:
    """Its spans are those of the whole text. An ellipsis stands wherever that goes on."""

    def __init__(
        self, text: str, metrics: Metrics, width: float, focus: Span | None = None
    ) -> None:
        self._text, self._metrics, self._width = text, metrics, width
        self._columns = max(1, int(width / metrics.advance))
        self._lay_out(0)
        if focus and self.span.end < min(focus.end, len(text)):
            room = width - _ELLIPSES * metrics.advance
            self._lay_out(start_of_excerpt(focus, text, metrics, room))
            if self.span.end <= focus.start:  # Wide glyphs took the room.
                self._lay_out(focus.start)

    def _lay_out(self, start: int) -> None:
        advance = self._metrics.advance
        self._left = advance if start else 0.0
        # Marks and narrow glyphs can put more characters in a line than it has columns.
        piece = self._text[start : start + 2 * self._columns]
        self._layout = TextLayout(piece, self._metrics, self._width - self._left - advance)
        self._line = self._layout.line(0)
        self.span = Span(start, start + self._line.end)

    def cell_at(self, x: float) -> Span | None:
        cell = self._layout.cell_at(self._line, x - self._left)
        return cell and cell.shifted(self.span.start)

    def x_of(self, offset: int) -> float:
        return self._left + self._layout.x_of(self._line, offset - self.span.start)

    def paint(
        self,
        painter: QPainter,
        corner: QPointF,
        decorations: Iterable[Decoration],
        colours: Colours,
    ) -> None:
        metrics, start = self._metrics, self.span.start
        moved = [each._replace(span=each.span.shifted(-start)) for each in decorations]
        painter.save()
        painter.translate(corner + QPointF(self._left, 0))
        paint_lines(painter, self._layout, [self._line], moved, colours)
        painter.setFont(metrics.ascii_font)
        painter.setPen(QColor(colours.muted))
        if start:
            painter.drawText(QPointF(-metrics.advance, metrics.baseline), "…")
        if self.span.end < len(self._text):
            painter.drawText(QPointF(self._line.width, metrics.baseline), "…")
        painter.restore()

"""Draws laid-out text, with its tints, marks and underlines."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from urlprism.base.messages import Text
from urlprism.base.spans import Span
from urlprism.codec.escapes import NESTED_ESCAPE
from urlprism.gui.text.layout import Line, Piece, TextLayout
from urlprism.gui.text.painted import fill_rounded
from urlprism.gui.theme.look import Colours
from urlprism.unicode.names import short_name
from urlprism.unicode.visible import RunKind

_Pen = tuple[str, bool]  # A colour, and whether it is bold.
ESCAPE_REACH = 12  # How far past a line's ends to look for an escape that wraps.


class Emphasis(Enum):
    """In painting order."""

    FOUND = auto()
    UNREAD = auto()
    PICKED = auto()
    CHANGED = auto()
    DIFFERENT = auto()
    HOVERED = auto()
    SELECTED = auto()
    COMPOSING = auto()
    WARNING = auto()
    ERROR = auto()


class Decoration(NamedTuple):
    span: Span
    emphasis: Emphasis
    tip: Text = ""


class Ink(NamedTuple):
    """The colour of some characters. Escapes keep their own."""

    span: Span
    colour: str
    is_bold: bool = False


@cache
def _styles(colours: Colours) -> dict[Emphasis, tuple[str | None, QPen | None]]:
    """Give each emphasis a fill and an underline, so that colour is never the only signal."""

    def pen(colour: str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
        return QPen(QColor(colour), width, style, Qt.PenCapStyle.FlatCap)

    return {
        Emphasis.FOUND: (colours.accent_soft, None),
        Emphasis.UNREAD: (colours.marker_bits, pen(colours.muted, 1, Qt.PenStyle.DotLine)),
        Emphasis.PICKED: (colours.accent_soft, pen(colours.accent, 1)),
        Emphasis.CHANGED: (colours.changed_soft, pen(colours.changed, 1)),
        Emphasis.DIFFERENT: (colours.different_soft, pen(colours.different, 2)),
        Emphasis.HOVERED: (colours.hovered, None),
        Emphasis.SELECTED: (colours.selected, None),
        Emphasis.COMPOSING: (None, pen(colours.text, 1)),
        Emphasis.WARNING: (None, pen(colours.warning, 2, Qt.PenStyle.DotLine)),
        Emphasis.ERROR: (None, pen(colours.error, 2, Qt.PenStyle.DashLine)),
    }


def paint_lines(
    painter: QPainter,
    layout: TextLayout,
    lines: Sequence[Line],
    decorations: Sequence[Decoration],
    colours: Colours,
    inks: Sequence[Ink] = (),
) -> None:
    """Paint lines downwards from the painter's origin."""
    height = layout.metrics.line_height
    styles = _styles(colours)
    ordered = _merged(decorations)
    for number, line in enumerate(lines):
        top = number * height
        underlines = []
        for span, emphasis, _ in ordered:
            if span.start < line.end and line.start < span.end:
                fill, pen = styles[emphasis]
                for left, right in layout.extents(line, span):
                    if fill:
                        fill_rounded(painter, QRectF(left, top + 1, right - left, height - 2), fill)
                    if pen and emphasis is Emphasis.CHANGED:
                        # A frame, since an underlined space would pass for an underscore.
                        box = QRectF(left, top + 1, right - left, height - 2)
                        fill_rounded(painter, box, None, colours.changed)
                    elif pen and _is_a_lone_fault(layout.text, span, emphasis):
                        # One character's underline is lost in a long token.
                        box = QRectF(left - 1, top + 1, right - left + 2, height - 2)
                        painter.setPen(QPen(pen.color(), 1.2))
                        painter.setBrush(Qt.BrushStyle.NoBrush)
                        painter.drawRoundedRect(box, 3, 3)
                    elif pen:
                        y = top + height - pen.widthF() / 2  # Any higher would hide an underscore.
                        underlines.append((pen, QLineF(left, y, right, y)))
        for pen, stroke in underlines:
            painter.setPen(pen)
            painter.drawLine(stroke)
        pens = _pens(layout.text, Span(line.start, line.end), inks, colours)
        for piece in line.pieces:
            own = pens[piece.start - line.start : piece.end - line.start]
            _paint_piece(painter, layout, piece, top, own, colours)


def _is_a_lone_fault(text: str, span: Span, emphasis: Emphasis) -> bool:
    """An invisible character is left out, since its mark has a frame already."""
    is_fault = emphasis in (Emphasis.WARNING, Emphasis.ERROR)
    return is_fault and span.length == 1 and span.of(text).isprintable()


def _pens(text: str, line: Span, inks: Sequence[Ink], colours: Colours) -> list[_Pen]:
    """Give one for each character of a line."""
    pens = [(colours.text, False)] * line.length
    near = max(0, line.start - ESCAPE_REACH), line.end + ESCAPE_REACH
    escapes = ((each.span(), colours.escape, False) for each in NESTED_ESCAPE.finditer(text, *near))
    for (start, end), colour, is_bold in (*inks, *escapes):
        if start < line.end and line.start < end:
            first, last = max(start, line.start) - line.start, min(end, line.end) - line.start
            pens[first:last] = [(colour, is_bold)] * (last - first)
    return pens


def _merged(decorations: Sequence[Decoration]) -> list[Decoration]:
    merged: list[Decoration] = []
    for each in sorted(decorations, key=lambda each: (each.emphasis.value, each.span)):
        last = merged[-1] if merged else None
        if last and last.emphasis is each.emphasis and last.span.end >= each.span.start:
            merged[-1] = last._replace(
                span=Span(last.span.start, max(last.span.end, each.span.end))
            )
        else:
            merged.append(each)
    return merged


def _paint_piece(
    painter: QPainter,
    layout: TextLayout,
    piece: Piece,
    top: float,
    pens: list[_Pen],
    colours: Colours,
) -> None:
    metrics, text = layout.metrics, layout.text[piece.start : piece.end]
    origin = QPointF(piece.x, top + metrics.baseline)
    if piece.kind is RunKind.INVISIBLE:
        inset = metrics.line_height * 0.16
        box = QRectF(piece.x + 1, top + inset, piece.width - 2, metrics.line_height - 2 * inset)
        painter.setFont(metrics.mark_font)
        paint_mark(painter, box, text, colours)
        return
    if piece.kind is RunKind.ASCII:
        _paint_ascii(painter, layout, piece, origin, pens, colours)
        return
    painter.setPen(QColor(pens[0][0]))
    if piece.kind is RunKind.RIGHT_TO_LEFT:
        shaped = metrics.shaped(text)
        shaped.draw(painter, origin - QPointF(0, shaped.lineAt(0).ascent()))
    else:
        painter.setFont(metrics.font)
        painter.drawText(origin, text)


def paint_mark(painter: QPainter, box: QRectF, char: str, colours: Colours) -> None:
    fill_rounded(painter, box, None, colours.mark)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, short_name(char))


def _paint_ascii(
    painter: QPainter,
    layout: TextLayout,
    piece: Piece,
    origin: QPointF,
    pens: list[_Pen],
    colours: Colours,
) -> None:
    """Paint a pass for each pen, blank where others have ink: far fewer calls than one a run."""
    text, start, end, metrics = layout.text, piece.start, piece.end, layout.metrics
    passes: dict[_Pen, str] = {}
    position = start
    for pen, run in groupby(pens):
        after = position + len(list(run))
        passes[pen] = passes.get(pen, "").ljust(position - start) + text[position:after]
        position = after
    engine = painter.paintEngine()
    is_a_file = engine.type() != engine.Type.Raster  # To import its class would slow the start.
    for (colour, is_bold), letters in passes.items():
        painter.setFont(metrics.bold_ascii_font if is_bold else metrics.ascii_font)
        painter.setPen(QColor(colour))
        if is_a_file:
            _draw_by_word(painter, origin, letters, metrics.advance)
        else:
            painter.drawText(origin, letters)
    if " " in (text[start], text[end - 1]):
        painter.setPen(QColor(colours.mark))
        _paint_edge_spaces(painter, layout, piece, origin)


def _draw_by_word(painter: QPainter, origin: QPointF, text: str, advance: float) -> None:
    """A file may be opened with another font, or by a program that collapses spaces."""
    for word in re.finditer("[^ ]+", text):
        painter.drawText(origin + QPointF(word.start() * advance, 0), word[0])


def _paint_edge_spaces(
    painter: QPainter, layout: TextLayout, piece: Piece, origin: QPointF
) -> None:
    """Mark the spaces that no neighbour gives away: those that start the text or end a line."""
    text, advance = layout.text, layout.metrics.advance
    own = text[piece.start : piece.end]
    offsets: list[int] = []
    if piece.start == 0:
        offsets += range(len(own) - len(own.lstrip(" ")))
    if text[piece.end : piece.end + 1] in ("", "\r", "\n"):
        offsets += range(len(own.rstrip(" ")), len(own))
    for offset in offsets:
        paint_space(painter, origin + QPointF(offset * advance, 0), advance)


def paint_space(painter: QPainter, origin: QPointF, width: float) -> None:
    """Draw an open box by hand, since many fonts lack U+2423."""
    corners = ((0.15, -0.3), (0.15, 0.1), (0.85, 0.1), (0.85, -0.3))
    painter.drawPolyline([origin + QPointF(x * width, y * width) for x, y in corners])

"""Draws a character as a cell: glyph, code point, bytes and escape."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from urlprism.base.spans import Span
from urlprism.gui.drawing.words import write
from urlprism.gui.text.painted import fill_rounded
from urlprism.gui.text.painting import paint_mark, paint_space
from urlprism.gui.theme.look import Look
from urlprism.unicode.facts import CharacterFacts
from urlprism.unicode.visible import graphemes


def cell_width(facts: CharacterFacts, look: Look) -> int:
    return look.px(max(56, 22 + 24 * len(facts.data)))


def paint_cell(
    painter: QPainter, box: QRectF, facts: CharacterFacts, look: Look, fill: str | None = None
) -> None:
    colours = look.colours
    outline = colours.border if facts.is_character else colours.error
    fill_rounded(painter, box, fill or colours.cell, outline, radius=6)

    def band(top: float, bottom: float) -> QRectF:
        height = box.height()
        return QRectF(box.x(), box.y() + top * height, box.width(), (bottom - top) * height)

    paint_glyph(painter, band(0.04, 0.42), facts, look)
    write(painter, band(0.42, 0.58), facts.code, look.mono(10), colours.muted)
    write(painter, band(0.58, 0.78), facts.hex or "–", look.mono(13, bold=True), colours.text)
    escape_colour = colours.escape if facts.escape != facts.char else colours.muted
    write(painter, band(0.78, 0.96), facts.escape or "–", look.mono(12), escape_colour)


def paint_graphemes(painter: QPainter, text: str, cells: dict[int, QRectF], look: Look) -> None:
    """Frame the cells that make up one grapheme."""
    groups = graphemes(text, Span(min(cells), max(cells) + 1))
    for group in (each for each in groups if each.length > 1):
        frames: dict[float, QRectF] = {}
        for index in range(*group):
            if box := cells.get(index):
                frames[box.y()] = frames.get(box.y(), box).united(box)
        painter.setPen(QPen(QColor(look.colours.accent), 1.2))
        painter.setBrush(QColor(look.colours.accent_soft))
        for frame in frames.values():
            painter.drawRoundedRect(frame.adjusted(-2.4, -2.4, 2.4, 2.4), 8, 8)


def paint_glyph(painter: QPainter, box: QRectF, facts: CharacterFacts, look: Look) -> None:
    size = min(22, box.height() / look.zoom * 0.72)
    if facts.char == " ":
        painter.setPen(QColor(look.colours.muted))
        paint_space(painter, box.center() + QPointF(-look.px(7), look.px(6)), look.px(14))
    elif facts.glyph is None:
        mark = QRectF(0, 0, look.px(48), look.px(17))
        mark.moveCenter(box.center())
        painter.setFont(look.mono(10))
        paint_mark(painter, mark, facts.char, look.colours)
    else:
        write(painter, box, facts.glyph, look.mono(size), look.colours.text)

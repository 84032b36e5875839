"""Lays out and paints the rows of the stack's By value view: one for each layer of a value."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from urlprism.base.messages import Text
from urlprism.base.spans import Span
from urlprism.codec.verdicts import Tone
from urlprism.gui.drawing.words import LEFT, RIGHT, widest_of, width_of, write, write_elided
from urlprism.gui.panes.finding_row import SIGNS
from urlprism.gui.state.values import LayeredValue, ValueLayer
from urlprism.gui.text.excerpt import OVERHANG, Excerpt
from urlprism.gui.text.metrics import metrics_for
from urlprism.gui.text.painted import fill_rounded
from urlprism.gui.text.painting import Decoration
from urlprism.gui.theme.look import Look, look
from urlprism.rules.rule import Severity

_PADDING, _SIGN_WIDTH, _BADGE = 8, 16, 17
_WIDEST_NAMES, _WIDEST_REMARK = 0.24, 0.36  # Of the row.


class ValueRow(NamedTuple):
    value: LayeredValue
    number: int

    @property
    def layer(self) -> ValueLayer:
        return self.value.layers[self.number]


class RowFrame(NamedTuple):
    """What a row shows around its text, which a keystroke seldom changes."""

    title: Text
    severity: Severity | None
    number: int
    remark: Text
    tone: Tone
    is_read: bool
    is_picked: bool


class RowFace(NamedTuple):
    """All that a row shows. While that stays the same, it need not be painted again."""

    frame: RowFrame
    text: str
    focus: Span | None
    decorations: list[Decoration]


def row_height() -> int:
    return look().px(23)


def names_width(values: Sequence[LayeredValue], row_width: float) -> float:
    style = look()
    widest = widest_of((each.title for each in values), style.sans(12, bold=True))
    return min(widest + style.px(2 * _PADDING + _SIGN_WIDTH + 2), row_width * _WIDEST_NAMES)


class ValueRowLayout:
    def __init__(self, face: RowFace, box: QRect, names: float) -> None:
        style = look()
        self._face, self._box, self._names = face, QRectF(box), names
        remark = width_of(face.frame.remark, style.sans(11)) + 1
        self._remark_width = min(remark, box.width() * _WIDEST_REMARK)
        self.text_x = names + style.px(_BADGE + _PADDING)
        self._room = box.width() - self.text_x - self._remark_width - style.px(2 * _PADDING)
        self.text_box = QRect(int(self.text_x), box.top(), int(self._room), box.height())
        self.text_box.adjust(-OVERHANG, 1, OVERHANG, -1)

    @property
    def excerpt(self) -> Excerpt:
        return Excerpt(self._face.text, metrics_for(look(), 13), self._room, self._face.focus)

    def paint(self, painter: QPainter, dirty: QRect, *, is_first: bool) -> None:
        """The first row in view repeats its value's name, and has no rule above it."""
        style, frame, box = look(), self._face.frame, self._box
        if frame.is_picked:
            painter.fillRect(box, QColor(style.colours.accent_soft))
        if frame.number == 0 and not is_first:
            paint_rule(painter, box.top(), box.width())
        if not self.text_box.contains(dirty):
            self._paint_frame(painter, is_named=frame.number == 0 or is_first)
        top = box.top() + (box.height() - metrics_for(style, 13).line_height) // 2
        corner = QPointF(self.text_x, top)
        self.excerpt.paint(painter, corner, self._face.decorations, style.colours)

    def _paint_frame(self, painter: QPainter, *, is_named: bool) -> None:
        style, frame = look(), self._face.frame
        top, width, height = self._box.top(), self._box.width(), self._box.height()
        padding, size, ink = style.px(_PADDING), style.px(_BADGE), _ink(frame.tone, style)
        if is_named:
            self._paint_name(painter, QRectF(padding, top, self._names - 2 * padding, height))
        disc = QRectF(self._names, top + (height - size) / 2, size, size)
        fill = ink if frame.is_read else style.colours.marker_bits
        fill_rounded(painter, disc, fill, radius=size / 2)
        digit_ink = style.colours.card if frame.is_read else style.colours.text
        write(painter, disc, str(frame.number), style.sans(10), digit_ink)
        remark = QRectF(width - padding - self._remark_width, top, self._remark_width, height)
        write_elided(painter, remark, frame.remark, style.sans(11), ink, RIGHT)

    def _paint_name(self, painter: QPainter, box: QRectF) -> None:
        style, frame = look(), self._face.frame
        if frame.severity:
            is_error = frame.severity is Severity.ERROR
            ink = style.colours.error if is_error else style.colours.warning
            write(painter, box, SIGNS[frame.severity], style.sans(12), ink, LEFT)
            box = box.adjusted(style.px(_SIGN_WIDTH), 0, 0, 0)
        # The end of a name tells it from its neighbours: X-Amz-Date, or state › next.
        font, cut = style.sans(12, bold=True), Qt.TextElideMode.ElideMiddle
        write_elided(painter, box, frame.title, font, style.colours.text, cut=cut)


def paint_rule(painter: QPainter, top: float, width: float) -> None:
    painter.fillRect(QRectF(0, top, width, 1), QColor(look().colours.border))


def _ink(tone: Tone, style: Look) -> str:
    colours = style.colours
    inks = {Tone.GOOD: colours.good, Tone.WARNING: colours.warning, Tone.ERROR: colours.error}
    return inks.get(tone, colours.muted)

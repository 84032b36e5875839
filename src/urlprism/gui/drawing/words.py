"""Paints and measures the program's words, as a Label would show them."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from urlprism.base.languages import Language, language
from urlprism.base.messages import Text
from urlprism.gui.controls.widgets import shown

LEFT, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight


def width_of(text: Text, font: QFont) -> float:
    return _advance(shown(text), font)


def widest_of(texts: Iterable[Text], font: QFont) -> float:
    return _widest(tuple(texts), font, language())


@lru_cache(maxsize=32)
def _widest(texts: tuple[Text, ...], font: QFont, _spoken: Language) -> float:
    return max((width_of(text, font) for text in texts), default=0)


@lru_cache(maxsize=512)
def _advance(words: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(words)


def write(
    painter: QPainter,
    box: QRectF,
    text: Text,
    font: QFont,
    colour: str,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter,
) -> None:
    """Paint one line, whole even if the box is too small."""
    _draw(painter, box, shown(text), font, colour, align | Qt.AlignmentFlag.AlignVCenter)


def write_elided(
    painter: QPainter,
    box: QRectF,
    text: Text,
    font: QFont,
    colour: str,
    align: Qt.AlignmentFlag = LEFT,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    """Paint as much of one line as fits the box."""
    words = QFontMetricsF(font).elidedText(shown(text), cut, box.width())
    _draw(painter, box, words, font, colour, align | Qt.AlignmentFlag.AlignVCenter)


def write_wrapped(
    painter: QPainter, box: QRectF, text: Text, font: QFont, colour: str, align: Qt.AlignmentFlag
) -> None:
    _draw(painter, box, shown(text), font, colour, align | Qt.TextFlag.TextWordWrap)


def _draw(painter: QPainter, box: QRectF, words: str, font: QFont, colour: str, flags: int) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, flags | Qt.TextFlag.TextDontClip, words)

"""Measures the pieces that a line of text is made of."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetricsF, QTextLayout, QTextOption

from urlprism.base.languages import Language, language
from urlprism.base.lazy import lazy
from urlprism.gui.platform.exact import utf16_length
from urlprism.gui.theme.look import Look
from urlprism.unicode.names import short_name


class Metrics:
    def __init__(self, look: Look, size: int) -> None:
        self.font = look.mono(size)
        # Ligatures would draw "://" or "!=" as something else.
        self.ascii_font = QFont(self.font)
        self.ascii_font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
        self.bold_ascii_font = QFont(self.ascii_font)
        self.bold_ascii_font.setBold(True)
        self.mark_font = look.mono(size * 0.68)
        self._measure = QFontMetricsF(self.font)
        self.advance = QFontMetricsF(self.ascii_font).horizontalAdvance("0" * 100) / 100
        self.line_height = ceil(look.px(size) * 1.5)
        self.baseline = round(
            (self.line_height + self._measure.ascent() - self._measure.descent()) / 2
        )
        self.glyph_width = lru_cache(maxsize=16384)(self._glyph_width)
        self.shaped = lru_cache(maxsize=256)(self._shaped)

    def _glyph_width(self, glyph: str) -> float:
        return max(self._measure.horizontalAdvance(glyph), self.advance)

    @lazy
    def _mark_advance(self) -> float:
        return QFontMetricsF(self.mark_font).horizontalAdvance("0")

    def mark_width(self, char: str) -> float:
        return (len(short_name(char)) + 1.4) * self._mark_advance

    def _shaped(self, phrase: str) -> QTextLayout:
        layout = QTextLayout(phrase, self.font)
        option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
        option.setWrapMode(QTextOption.WrapMode.NoWrap)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        layout.createLine().setLineWidth(0)
        layout.endLayout()
        return layout

    def phrase_width(self, phrase: str) -> float:
        return self.shaped(phrase).lineAt(0).horizontalAdvance()

    def x_in_phrase(self, phrase: str, offset: int) -> float:
        """Locate an offset in a right-to-left phrase, from the phrase's left edge."""
        if offset in (0, len(phrase)):
            return 0 if offset else self.phrase_width(phrase)
        position = self.shaped(phrase).lineAt(0).cursorToX(utf16_length(phrase[:offset]))
        return float(position[0])  # type: ignore[index]


def metrics_for(look: Look, size: int) -> Metrics:
    return _metrics_for(look.zoom, size, language())


@lru_cache(maxsize=16)
def _metrics_for(zoom: float, size: int, _fonts_of: Language) -> Metrics:
    return Metrics(Look(zoom=zoom), size)

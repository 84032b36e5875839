"""Keeps the pixels of small drawings, since most cells survive a keystroke unchanged."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPixmap

from urlprism.gui.theme.look import look


class Stamps:
    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: dict[Hashable, QPixmap] = {}

    def paint(
        self,
        painter: QPainter,
        box: QRectF,
        content: Hashable,
        draw: Callable[[QPainter, QRectF], None],
    ) -> None:
        """Paint what `draw` paints in a box. `content` must hold all that it depends on."""
        scale = painter.device().devicePixelRatioF()
        key = content, box.width(), box.height(), scale, look()
        stamp = self._kept.get(key)
        if stamp is None:
            if len(self._kept) == self._most:
                self._kept.clear()  # Those in view are soon drawn again.
            stamp = self._kept[key] = QPixmap((box.size() * scale).toSize())
            stamp.setDevicePixelRatio(scale)
            stamp.fill(QColor(0, 0, 0, 0))
            with QPainter(stamp) as own:
                own.setRenderHint(QPainter.RenderHint.Antialiasing)
                draw(own, QRectF(0, 0, box.width(), box.height()))
        painter.drawPixmap(box.topLeft(), stamp)

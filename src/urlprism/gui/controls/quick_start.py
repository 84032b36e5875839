"""Spares the first paint some Qt classes. PySide loads each on first use, with all its enums."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget


def erase(painter: QPainter, box: QRect, colour: QColor) -> None:
    """Fill a box. `fillRect` would load QGradient and its presets."""
    painter.setBackground(colour)
    painter.eraseRect(box)


def own_viewport() -> QWidget:
    """Given a plain widget that Qt made, PySide would load every widget class to identify it."""
    return QWidget()

"""Lays out and paints one row of the tree: its name, a line of its value, and a note."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QTreeView

from urlprism.base.messages import Text, joined, shortened
from urlprism.base.spans import Span
from urlprism.gui.controls.lookup import PLAIN_LOOKUP
from urlprism.gui.controls.widgets import shown
from urlprism.gui.drawing.words import RIGHT, widest_of, width_of, write_elided
from urlprism.gui.panes.finding_row import SIGNS
from urlprism.gui.panes.parts.model import Index, PartsModel
from urlprism.gui.state.outline import Row
from urlprism.gui.state.session import Selection, Session
from urlprism.gui.text.excerpt import OVERHANG, Excerpt
from urlprism.gui.text.metrics import metrics_for
from urlprism.gui.text.painting import Decoration, Emphasis
from urlprism.gui.theme.look import look
from urlprism.rules.rule import Severity

if TYPE_CHECKING:  # PySide takes long to load QStyle and its kin, and an empty tree needs none.
    from PySide6.QtWidgets import QStyleOptionViewItem

_LONGEST_NAME = 60  # More characters than a row has room for.
_LARGEST_NAME_SHARE = 0.38  # Of the tree's width.
_NOTE_SHARE = 0.45  # Of the room after the name, which a note keeps beside a long value.


class Face(NamedTuple):
    """All that a row shows. While that stays the same, it need not be painted again."""

    title: Text
    is_a_key: bool
    summary: Text | None  # Stands in for the value.
    value: str
    focus: Span | None
    lit: list[Decoration]
    note: Text
    severity: Severity | None


def row_height() -> int:
    return look().px(23)


def names_width(rows: Iterable[Row]) -> int:
    titles = (shortened(row.title, _LONGEST_NAME) for row in rows)
    return ceil(widest_of(titles, look().sans(12))) + look().px(14)


class RowDelegate(QStyledItemDelegate):
    __getattribute__ = PLAIN_LOOKUP

    def __init__(self, tree: QTreeView, model: PartsModel, session: Session) -> None:
        super().__init__(tree)
        self._tree, self._model, self._session = tree, model, session
        self.names_width = 0
        # What another view points at. A row keeps still while the tree does the pointing.
        self.followed: Selection | None = None

    @property
    def value_x(self) -> float:
        widest = self._tree.viewport().width() * _LARGEST_NAME_SHARE
        return min(max(self.names_width, look().px(96)), widest)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, row_height())

    def face_of(self, index: Index) -> Face:
        row, is_open = self._model.row_at(index), self._tree.isExpanded(index)
        fault = self._model.outline.fault_of(row, is_open=is_open)
        summary, severity = row.summary(is_open=is_open), fault.severity if fault else None
        # An open row leaves the scrolling to the rows below it.
        followed = None if summary or is_open else self.followed
        return Face(
            title=shortened(row.title, _LONGEST_NAME),
            is_a_key=row.part.raw_name is not None and not row.group,
            summary=summary,
            value="" if summary else row.text.text,
            focus=followed and followed.within(row.text),
            lit=[] if summary else self._lit_in(row),
            note=joined(" ", (severity and SIGNS[severity], row.note)),
            severity=severity,
        )

    def _lit_in(self, row: Row) -> list[Decoration]:
        session = self._session
        if not (session.hover or session.selection):
            return []
        wanted = ((session.hover, Emphasis.HOVERED), (session.selection, Emphasis.SELECTED))
        return [
            Decoration(span, emphasis)
            for selection, emphasis in wanted
            if selection and (span := selection.within(row.text))
        ]

    def _widths(self, face: Face) -> tuple[float, float]:
        """Share out what the name leaves: to the value or its summary, and to the note."""
        style = look()
        room = self._tree.columnWidth(0) - self.value_x - style.px(6)
        length = len(shown(face.summary) if face.summary else face.value)
        spare = room - (length + 3) * metrics_for(style, 13).advance
        note = min(ceil(width_of(face.note, style.sans(11))), max(room * _NOTE_SHARE, spare))
        return room - note - style.px(8), note

    def cell_at(self, index: Index, x: float) -> Span | None:
        """Find the character of a row's value under the mouse."""
        face = self.face_of(index)
        if face.summary:
            return None
        room, _ = self._widths(face)
        return _excerpt(face, room).cell_at(x - self.value_x)

    def changed_box(self, box: QRect, old: Face | None, new: Face) -> QRect:
        """Give what must be painted again of a row. On most keystrokes, that is only the value."""
        room, note_width = self._widths(new)
        is_alike = old and old._replace(value=new.value, focus=new.focus, lit=new.lit) == new
        if old and is_alike and self._widths(old)[1] == note_width:
            return QRect(
                self.values_left, box.top() + 1, ceil(room) + 2 * OVERHANG, box.height() - 2
            )
        return box.adjusted(0, -1, 0, 1)  # At a fractional scale, rows share a pixel at their edge.

    @property
    def values_left(self) -> int:
        return int(self.value_x) - OVERHANG

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self.paint_row(painter, option.rect, index, dirty=option.rect)

    def paint_row(self, painter: QPainter, row: QRect, index: Index, *, dirty: QRect) -> None:
        face, box, style, value_x = self.face_of(index), QRectF(row), look(), self.value_x
        room, note_width = self._widths(face)
        colours = style.colours
        if self._tree.selectionModel().isSelected(index):
            painter.fillRect(box, QColor(colours.accent_soft))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        name = QRectF(box.x(), box.y(), value_x - box.x() - style.px(6), box.height())
        if dirty.left() < self.values_left:
            ink = colours.different if face.is_a_key else colours.muted
            write_elided(painter, name, face.title, style.sans(12), ink)
        note = box.adjusted(0, 0, -style.px(6), 0)
        note.setLeft(note.right() - note_width)
        if face.note and dirty.right() >= note.left() - 1:
            inks = {Severity.ERROR: colours.error, Severity.WARNING: colours.warning}
            ink = inks[face.severity] if face.severity else colours.muted
            write_elided(painter, note, face.note, style.sans(11), ink, RIGHT)
        if face.summary:
            value = QRectF(value_x, box.y(), room, box.height())
            write_elided(painter, value, face.summary, style.sans(12), colours.muted)
        else:
            top = box.y() + ceil((box.height() - metrics_for(style, 13).line_height) / 2)
            _excerpt(face, room).paint(painter, QPointF(value_x, top), face.lit, colours)
        painter.restore()


def _excerpt(face: Face, room: float) -> Excerpt:
    return Excerpt(face.value, metrics_for(look(), 13), room, face.focus)

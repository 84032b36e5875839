"""The base of the views that paint only what shows and take part in the linked selection."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QColor,
    QFocusEvent,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from urlprism.base.messages import Text
from urlprism.base.spans import Span
from urlprism.gui.controls.focus import came_by_keyboard
from urlprism.gui.controls.lookup import PLAIN_LOOKUP
from urlprism.gui.controls.quick_start import erase, own_viewport
from urlprism.gui.controls.widgets import shown, tooltip
from urlprism.gui.platform.exact import copy_text
from urlprism.gui.theme.look import look

if TYPE_CHECKING:
    from urlprism.gui.text.speaker import Speaker
    from urlprism.gui.text.twins import Twin

MOST_DESCRIBED = 300  # The characters of a text that a row tells a screen reader.
_SLIP_PIXELS = 5


def fill_rounded(
    painter: QPainter, box: QRectF, fill: str | None, outline: str | None = None, radius: float = 3
) -> None:
    painter.setPen(QPen(QColor(outline), 1) if outline else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5) if outline else box, radius, radius)


def is_drag(pressed_at: QPointF | None, point: QPointF) -> bool:
    """Tell a drag from the slip of a hand during a click. None means it has begun already."""
    return pressed_at is None or (point - pressed_at).manhattanLength() >= _SLIP_PIXELS


class PaintedView(QAbstractScrollArea):
    """Shows one text. It asks for a selection by signal, and is told what to light up."""

    __getattribute__ = PLAIN_LOOKUP

    selection_asked = Signal(object)  # Span | None
    hover_asked = Signal(object)  # Span | None
    resized = Signal()
    scrolled = Signal()  # By the user.
    speaker: "Speaker | None" = None

    def __init__(self, name: Text) -> None:
        super().__init__()
        self.text = ""
        self.selected: Span | None = None
        self.hovered: Span | None = None
        # Grows a span to whole characters of the innermost layer.
        self.widen: Callable[[Span], Span] = lambda span: span
        self._came_by_keyboard = False
        self.setViewport(own_viewport())
        self.setAccessibleName(shown(name))
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.actionTriggered.connect(self.scrolled)
        self.viewport().setMouseTracking(True)
        self.viewport().setAutoFillBackground(False)

    def relayout(self) -> None:
        """Fit the scroll range to a new text, size or look."""
        raise NotImplementedError

    def reveal(self, span: Span) -> None:
        raise NotImplementedError

    def show_around(self, span: Span) -> None:
        """Reveal what another view points at."""
        self.reveal(span)

    def open_at(self, span: Span) -> None:
        """Reveal the place at which the panes open after a paste."""
        self.reveal(span)

    def span_at(self, point: QPointF) -> Span | None:
        raise NotImplementedError

    def new_twin(self) -> "Twin":
        """Make what a screen reader reads in place of this view."""
        raise NotImplementedError

    def brief_twin(self, twin: Any) -> None:
        """Bring what `new_twin` made up to date."""
        raise NotImplementedError

    def update_twin(self) -> None:
        if self.speaker is None and QAccessible.isActive():
            from urlprism.gui.text.speaker import Speaker

            self.speaker = Speaker(self, self.new_twin, self.brief_twin)
        if self.speaker:
            self.speaker.catch_up()

    def setAccessibleName(self, name: str) -> None:
        if self.speaker:
            self.speaker.name = name
            self.update_twin()
        else:
            super().setAccessibleName(name)

    def setAccessibleDescription(self, description: str) -> None:
        if self.speaker:
            self.speaker.description = description
            self.update_twin()
        else:
            super().setAccessibleDescription(description)

    def show_text(self, text: str) -> None:
        if text is not self.text:
            self.text = text
            self.update_twin()
            self.relayout()
        self.repaint_changes()

    def repaint_changes(self) -> None:
        """Show a change of the text, or of how it is marked."""
        self.viewport().update()

    def light_up(self, selected: Span | None, hovered: Span | None) -> None:
        if (selected, hovered) != (self.selected, self.hovered):
            self.selected, self.hovered = selected, hovered
            self.viewport().update()

    def adopt_selection(self) -> None:
        """Let keys act on what is lit, although another view selected it."""

    def fill_for(self, span: Span) -> str | None:
        colours = look().colours
        if self.selected and self.selected.overlaps(span):
            return colours.selected
        return colours.hovered if self.hovered and self.hovered.overlaps(span) else None

    def copy(self) -> None:
        if self.text:
            copy_text(self.selected.of(self.text) if self.selected else self.text)

    def select_all(self) -> None:
        self.selection_asked.emit(Span(0, len(self.text)))

    def show_tip(self, event: QHelpEvent, text: Text) -> None:
        QToolTip.showText(event.globalPos(), tooltip(text), self)

    def make_opaque(self) -> None:
        """For a view right on a card, which then needn't be repainted with it."""
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def start_painting(self) -> QPainter:
        if self.speaker is None and QAccessible.isActive():
            # A screen reader has started, of which PySide gives no other notice.
            for view in self.window().findChildren(PaintedView):
                view.update_twin()
        viewport = self.viewport()
        painter = QPainter(viewport)
        if viewport.testAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent):
            erase(painter, viewport.rect(), QColor(look().colours.card))
        return painter

    def paint_focus_ring(self, painter: QPainter) -> None:
        if self._came_by_keyboard and self.hasFocus():
            fill_rounded(painter, QRectF(self.viewport().rect()), None, look().colours.accent)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        span = self.span_at(event.position())
        self.hover_asked.emit(span and self.widen(span))

    def leaveEvent(self, event: QEvent) -> None:
        self.hover_asked.emit(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        super().wheelEvent(event)
        self.hover_asked.emit(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._came_by_keyboard = came_by_keyboard(event, before=self._came_by_keyboard)
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.relayout()
        self.resized.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self.relayout()
            self.updateGeometry()
        super().changeEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().update()

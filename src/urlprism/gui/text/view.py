"""Read-only text that can be selected by mouse and keyboard."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QMenu

from urlprism.base.messages import Text, joined, msg
from urlprism.base.spans import Span
from urlprism.gui.controls.widgets import popup_menu, shown
from urlprism.gui.text.excerpt import start_of_excerpt
from urlprism.gui.text.layout import Line, TextLayout
from urlprism.gui.text.metrics import Metrics, metrics_for
from urlprism.gui.text.motions import motion_for, word_around
from urlprism.gui.text.page import Page, keeps_to_its_lines
from urlprism.gui.text.painted import PaintedView, is_drag
from urlprism.gui.text.painting import Decoration, Emphasis, Ink, paint_lines
from urlprism.gui.theme.look import look
from urlprism.gui.theme.style import SCROLLBAR_WIDTH

if TYPE_CHECKING:
    from urlprism.gui.text.twins import TextTwin

Key = QKeySequence.StandardKey
Decorator = Callable[[Span], Iterable[Decoration]]
MARGIN = 2
# Shares of an excerpt's line at the end of the text: too little to show, and what is left free so
# that it needn't move with every keystroke.
_STUB, _ROOM_TO_TYPE = 1 / 2, 1 / 4


def undecorated(within: Span) -> Iterable[Decoration]:
    return ()


class TextView(PaintedView):
    line_count_changed = Signal()

    def __init__(
        self, name: Text, *, size: int = 15, placeholder: Text = "", least_lines: int = 1
    ) -> None:
        self._size = size
        # The height that it asks for follows its text, between these.
        self.least_lines = self.most_lines = least_lines
        self.marks_line_ends = True
        self._has_ellipses = False
        self._layout: TextLayout | None = None
        self._line_count = self.page_lines = 1
        self._break_at = 0
        super().__init__(name)
        self.placeholder = placeholder
        # Asked only about the stretch that is on screen.
        self.decorate: Decorator = undecorated
        self.inks: Callable[[Span], Iterable[Ink]] = lambda within: ()
        self.anchor = self.caret = 0
        # What a selection grows from in either direction: a caret, a character or a word.
        self._seed = Span(0, 0)
        self._stepped_to: Span | None = None
        self._pressed_at: QPointF | None = None
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)

    @property
    def metrics(self) -> Metrics:
        return metrics_for(look(), self._size)

    @property
    def _left(self) -> float:
        return self.metrics.advance if self._has_ellipses else MARGIN

    @property
    def _is_an_excerpt(self) -> bool:
        """One line between ellipses may start anywhere, since no other shows how it wraps."""
        return self._has_ellipses and self.page_lines == 1

    @property
    def first_offset(self) -> int:
        return self.text_layout.line(self.verticalScrollBar().value()).start

    def set_size(self, size: int) -> None:
        if size != self._size:
            self._size = size
            self.relayout()
            self.updateGeometry()

    def set_line_range(self, least: int, most: int) -> None:
        if (least, most) != (self.least_lines, self.most_lines):
            self.least_lines, self.most_lines = least, most
            self.updateGeometry()

    def use_ellipses(self, uses: bool) -> None:
        """Show that the text goes on by an ellipsis at either end, in place of a scroll bar."""
        if uses != self._has_ellipses:
            self._has_ellipses, policy = uses, Qt.ScrollBarPolicy
            self.setVerticalScrollBarPolicy(
                policy.ScrollBarAlwaysOff if uses else policy.ScrollBarAsNeeded
            )
            self.relayout()

    def scroll_to(self, offset: int) -> None:
        """Make the line that holds an offset the first."""
        self._break_at = offset if self._is_an_excerpt else 0
        self.viewport().update()  # The line's number may be the same, with another start.
        number = self.text_layout.line_number(offset)
        self.relayout()
        self.verticalScrollBar().setValue(number)

    @property
    def text_layout(self) -> TextLayout:
        # Room for the scroll bar is always kept, or showing it would wrap the text anew.
        width = max(20, self.width() - SCROLLBAR_WIDTH - MARGIN - self._left)
        old, metrics = self._layout, self.metrics
        old = old if old and old.width == width and old.metrics is metrics else None
        break_at = self._break_at if self._is_an_excerpt else 0
        if old and old.text is self.text and old.break_at == break_at:
            return old
        self._layout = TextLayout(self.text, metrics, width, old, break_at)
        return self._layout

    @property
    def own_selection(self) -> Span:
        return Span(*sorted((self.anchor, self.caret)))

    def visible_lines(self) -> list[Line]:
        layout, first = self.text_layout, self.verticalScrollBar().value()
        lines = [layout.line(first)]
        while len(lines) < self.page_lines and first + len(lines) < layout.line_count:
            lines.append(layout.line(first + len(lines)))
        return lines

    def show_text(self, text: str) -> None:
        if text is not self.text and text != self.text:
            self.place(min(self.caret, len(text)))
            if not text.startswith(self.text[: self._break_at + 1]):
                self._break_at = 0
        super().show_text(text)

    def relayout(self) -> None:
        self.page_lines = max(1, self.viewport().height() // self.metrics.line_height)
        count, bar = self.text_layout.line_count, self.verticalScrollBar()
        bar.setRange(0, max(0, count - self.page_lines))
        bar.setPageStep(self.page_lines)
        if count != self._line_count:
            self._line_count = count
            self.line_count_changed.emit()
            if self.most_lines > self.least_lines:
                self.updateGeometry()

    def _heed_line_count(self, layout: TextLayout) -> None:
        """A long text's count is an estimate, which changes as its blocks are laid out."""
        if layout.line_count != self._line_count:
            self.relayout()

    def reveal(self, span: Span) -> None:
        layout, bar = self.text_layout, self.verticalScrollBar()
        first = layout.line_number(span.start)
        last = layout.line_number(max(span.start, span.end - 1))
        self._heed_line_count(layout)
        bar.setValue(min(first, max(bar.value(), last - self.page_lines + 1)))

    def show_around(self, span: Span) -> None:
        if self._is_an_excerpt:
            line, width = self.visible_lines()[0], self.text_layout.width
            is_a_stub = line.start and line.end == len(self.text) and line.width < width * _STUB
            if Span(line.start, line.end).covers(span) and not is_a_stub:
                return
            if span.end == len(self.text):
                width *= 1 - _ROOM_TO_TYPE
            self.scroll_to(start_of_excerpt(span, self.text, self.metrics, width))
        self.reveal(span)

    def open_at(self, span: Span) -> None:
        """Show the start of the text if that shows the place, or else put it in the middle."""
        number, page = self.text_layout.line_number(span.start), self.page_lines
        self.scroll_to(0)
        if number >= page > 1:
            self.verticalScrollBar().setValue(number - (page - 1) // 2)
        self.show_around(span)

    def point_of(self, offset: int) -> QPointF:
        """Give the top left of the character at an offset, in the viewport."""
        layout = self.text_layout
        number = layout.line_number(offset)
        top = (number - self.verticalScrollBar().value()) * self.metrics.line_height
        return QPointF(self._left + layout.x_of(layout.line(number), offset), top)

    def _line_number_at(self, point: QPointF) -> int:
        return self.verticalScrollBar().value() + int(point.y() // self.metrics.line_height)

    def span_at(self, point: QPointF) -> Span | None:
        layout, number = self.text_layout, self._line_number_at(point)
        if number >= min(layout.line_count, self.verticalScrollBar().value() + self.page_lines):
            return None
        return layout.cell_at(layout.line(number), point.x() - self._left)

    def offset_at(self, point: QPointF) -> int:
        layout = self.text_layout
        return layout.offset_at(layout.line(self._line_number_at(point)), point.x() - self._left)

    def place(self, start: int, end: int | None = None) -> None:
        """Set this view's own selection, without telling anyone."""
        self._seed = Span(start, start if end is None else end)
        self.anchor, self.caret = self._seed
        self._stepped_to = None
        self.update_twin()

    def select(self, start: int, end: int) -> None:
        self.place(start, end)
        self.announce_selection()

    def _extend_to(self, offset: int) -> None:
        start, end = self._seed
        self.anchor, self.caret = (end, offset) if offset < start else (start, max(end, offset))
        self.update_twin()
        self.announce_selection()

    def announce_selection(self) -> None:
        self.selection_asked.emit(self.own_selection)
        self.viewport().update()

    def select_all(self) -> None:
        self.select(0, len(self.text))

    def adopt_selection(self) -> None:
        self.place(*(self.selected or (self.caret,)))

    def move_to(self, offset: int) -> None:
        """Go to an offset. With no caret to show, that selects the character there."""
        if self.text:
            self.select(*self.widen(self.text_layout.cell(min(offset, len(self.text) - 1))))
            self._stepped_to = self.own_selection

    def new_twin(self) -> "TextTwin":
        from urlprism.gui.text.twins import TextTwin

        twin = TextTwin(self)
        twin.selection_asked.connect(self._select_as_asked)
        return twin

    def brief_twin(self, twin: "TextTwin") -> None:
        twin.wrap_like(self.metrics.ascii_font, QSize(int(self.text_layout.width), self.height()))
        here = self.own_selection
        # As a caret, a step makes a screen reader say the line or the word that it reaches.
        is_a_caret = here == self._stepped_to and here.length == 1
        ends = (here.start, here.start) if is_a_caret else (self.anchor, self.caret)
        twin.follow(self.text, *ends, has_focus=self.hasFocus())

    def _select_as_asked(self, anchor: int, caret: int) -> None:
        self.place(min(anchor, len(self.text)))
        self._extend_to(min(caret, len(self.text)))
        self.reveal(Span(self.caret, self.caret))

    def commands(self) -> dict[Key, Callable[[], None]]:
        return {Key.Copy: self.copy, Key.SelectAll: self.select_all}

    def _command_for(self, event: QKeyEvent) -> Callable[[], None] | None:
        return next((run for key, run in self.commands().items() if event.matches(key)), None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if command := self._command_for(event):
            command()
        elif found := motion_for(event):
            motion, extends = found
            if extends:
                target = motion(self.text_layout, self.caret, self.page_lines)
                if target < self.caret and self.own_selection == self._seed:
                    target = motion(self.text_layout, self._seed.start, self.page_lines)
                self._extend_to(target)
            else:
                self.move_to(self.destination(event, motion, self.own_selection))
            self.reveal(Span(self.caret, self.caret) if extends else self.own_selection)
        else:
            event.ignore()

    def destination(
        self, event: QKeyEvent, motion: Callable[[TextLayout, int, int], int], here: Span
    ) -> int:
        if event.matches(Key.MoveToNextChar):
            return here.end
        return motion(self.text_layout, here.start, self.page_lines)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._pressed_at = event.position()
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._extend_to(self.offset_at(event.position()))
        else:
            self.click(event.position())

    def click(self, point: QPointF) -> None:
        cell, offset = self.span_at(point), self.offset_at(point)
        self.select(*(self.widen(cell) if cell else (offset, offset)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons() & Qt.MouseButton.LeftButton:
            super().mouseMoveEvent(event)
        elif is_drag(self._pressed_at, event.position()):
            self._pressed_at = None
            self._extend_to(self.offset_at(event.position()))
            self.reveal(Span(self.caret, self.caret))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if cell := self.span_at(event.position()):
            self._pressed_at = event.position()
            self.select(*word_around(self.text, cell))

    def context_menu(self) -> QMenu:
        menu = popup_menu(self)
        menu.addAction(shown(msg("&Copy")), self.copy)
        menu.addAction(shown(msg("Select &All")), self.select_all)
        return menu

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.context_menu().popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            cell = self.span_at(QPointF(event.pos()))
            tips = [d.tip for d in self.decorate(cell) if d.span.overlaps(cell)] if cell else []
            self.show_tip(event, joined("\n", tips))
            return True
        return super().viewportEvent(event)

    def decorations(self, within: Span) -> list[Decoration]:
        lit = ((self.hovered, Emphasis.HOVERED), (self.selected, Emphasis.SELECTED))
        return [*self.decorate(within), *(Decoration(span, how) for span, how in lit if span)]

    def page_of(self, lines: list[Line]) -> Page:
        within = Span(lines[0].start, lines[-1].end)
        if not self.marks_line_ends:
            lines = [self.text_layout.without_line_end(line) for line in lines]
        return Page(self.text, lines, self.decorations(within), list(self.inks(within)), self.caret)

    def paintEvent(self, event: QPaintEvent) -> None:
        layout = self.text_layout
        with self.start_painting() as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self._left, 0)
            if self.text:
                self._paint_text(painter, layout, event.rect().top())
            else:
                self.painted_whole(None)
                painter.setFont(look().sans(self._size - 2))
                painter.setPen(QColor(look().colours.muted))
                painter.drawText(QPointF(3, self.metrics.baseline), shown(self.placeholder))
            painter.resetTransform()
            self.paint_over(painter)
        self._heed_line_count(layout)

    def _paint_text(self, painter: QPainter, layout: TextLayout, top: int) -> None:
        """Leave out the lines above `top`."""
        lines, height = self.visible_lines(), layout.metrics.line_height
        skipped = min(top // height, len(lines) - 1) if keeps_to_its_lines(self.text, lines) else 0
        page = self.page_of(lines[skipped:])
        if not skipped:
            self.painted_whole(page)
        painter.translate(0, skipped * height)
        paint_lines(painter, layout, page.lines, page.decorations, look().colours, page.inks)
        if self._has_ellipses:
            painter.translate(0, -skipped * height)
            self._paint_ellipses(painter, lines)

    def painted_whole(self, page: Page | None) -> None:
        """Hear what is on the screen now. With no page, that is the placeholder."""

    def _paint_ellipses(self, painter: QPainter, lines: list[Line]) -> None:
        metrics = self.metrics
        painter.setFont(metrics.ascii_font)
        painter.setPen(QColor(look().colours.muted))
        if lines[0].start:
            painter.drawText(QPointF(-metrics.advance, metrics.baseline), "…")
        if lines[-1].end < len(self.text):
            baseline = (len(lines) - 1) * metrics.line_height + metrics.baseline
            painter.drawText(QPointF(lines[-1].width, baseline), "…")

    def paint_over(self, painter: QPainter) -> None:
        self.paint_focus_ring(painter)

    def sizeHint(self) -> QSize:
        return QSize(200, self.minimumSizeHint().height())

    def minimumSizeHint(self) -> QSize:
        lines = max(self.least_lines, min(self._line_count, self.most_lines))
        return QSize(40, lines * self.metrics.line_height)

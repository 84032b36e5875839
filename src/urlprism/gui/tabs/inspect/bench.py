"""One input with every pane at once, between splitters. Each pane can be folded away."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QWidget

from urlprism.gui.controls.splitter import Splitter
from urlprism.gui.controls.widgets import Heading, column
from urlprism.gui.tabs.inspect.shown_panes import ShownPanes
from urlprism.gui.tabs.workbench import Workbench
from urlprism.gui.theme.look import look

_ANY_WIDTH = 0xFFFFFF  # QWIDGETSIZE_MAX, which PySide lacks.
# In a narrower window, at a zoom of 1, the two columns go one above the other.
_WIDTH_FOR_COLUMNS = 740
_STACKED_SIDE_HEIGHT = 460


class _Fold:
    """Swaps a pane for a bare heading, so that the pane need know nothing of folding."""

    def __init__(self, pane: QWidget, toggle: Callable[[], None]) -> None:
        self.pane, self._toggle = pane, toggle
        self._heading = pane.findChildren(Heading)[0]
        self._heading.offer_folding(toggle, is_folded=False)
        self.stand_in: Heading | None = None  # Until the pane is first folded.

    def _new_stand_in(self) -> Heading:
        stand_in = Heading(self._heading.title)
        stand_in.offer_folding(self._toggle, is_folded=True)
        holder = self.pane.parentWidget()
        box = holder if isinstance(holder, Splitter) else holder and holder.layout()
        assert isinstance(box, Splitter | QBoxLayout)
        index = box.indexOf(self.pane)
        box.insertWidget(index, stand_in)
        if isinstance(box, Splitter):
            QWidget.setTabOrder(box.handle(index + 1), box.handle(index))
        QWidget.setTabOrder(self._heading.arrow, stand_in.arrow)
        return stand_in

    def show(self, *, is_open: bool, can_fold: bool) -> None:
        self._heading.arrow.setVisible(can_fold)
        if self.stand_in is None:
            if is_open:
                return
            self.stand_in = self._new_stand_in()
        focused = self.pane.window().focusWidget()
        leaving = self.stand_in if is_open else self.pane
        had_focus = focused is not None and leaving.isAncestorOf(focused)
        self.pane.setVisible(is_open)
        self.stand_in.setVisible(can_fold and not is_open)
        if had_focus and can_fold:
            (self._heading if is_open else self.stand_in).arrow.setFocus()


class InspectBench(Workbench):
    def __init__(self, shown: ShownPanes) -> None:
        super().__init__()
        self._shown = shown
        self.findings.announcer.source = self  # A verdict is news while the pane is folded, too.
        self._folds = {
            name: _Fold(pane, partial(shown.toggle, name)) for name, pane in self.panes.items()
        }
        left = Splitter("left", {self.encoders: 140, self.stack: 270, self.bytes: 255})
        # A splitter is no taller than its panes may be, and would hold the other column down too.
        self._main_column = QWidget()
        self._main_column.setLayout(column((left, 1000), 1, spacing=0))
        shares = {self._main_column: 790, self.side_column: 454}
        self._columns = Splitter("columns", shares, across=True)
        self.arrange(column(Splitter("input", {self.input: 70, self._columns: 690})))
        shown.changed.connect(self._show_chosen)
        self._show_chosen()

    def _show_chosen(self) -> None:
        names, can_fold = self._shown.names, not self._shown.is_presenting
        for name, fold in self._folds.items():
            fold.show(is_open=name in names, can_fold=can_fold)
        self._lay_out_columns()

    def _lay_out_columns(self) -> None:
        names, can_fold = self._shown.names, not self._shown.is_presenting
        is_stacked = self.window().width() < look().px(_WIDTH_FOR_COLUMNS)
        self._columns.setOrientation(
            Qt.Orientation.Vertical if is_stacked else Qt.Orientation.Horizontal
        )
        is_tall = is_stacked and can_fold and "parts" in names
        self.side_column.setMinimumHeight(look().px(_STACKED_SIDE_HEIGHT) if is_tall else 0)
        for holder in (self._main_column, self.side_column):
            folds = [fold for fold in self._folds.values() if holder.isAncestorOf(fold.pane)]
            is_in_use = any(not fold.pane.isHidden() for fold in folds)
            holder.setVisible(is_in_use or can_fold)
            # A column of bare headings leaves its width to the other, if that can use it.
            gives_way = names and not is_in_use and not is_stacked
            widths = (fold.stand_in.sizeHint().width() for fold in folds if fold.stand_in)
            holder.setMaximumWidth(max(widths) if gives_way else _ANY_WIDTH)

    def resizeEvent(self, event: QEvent) -> None:
        self._lay_out_columns()

    def showEvent(self, event: QEvent) -> None:
        self._show_chosen()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            QTimer.singleShot(0, self, self._show_chosen)  # Once the headings have their new size.

"""The full list of lines or requests, to pick and copy from."""

from functools import partial

from PySide6.QtCore import QEvent, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from urlprism.base.messages import msg
from urlprism.gui.controls.copying import copy_when_written
from urlprism.gui.controls.focus import ring_if_focused
from urlprism.gui.controls.widgets import popup_menu, shown
from urlprism.gui.tabs.records.model import Column, RecordsModel
from urlprism.gui.tabs.records.scan import Scan
from urlprism.gui.theme.look import look

_WIDTHS = {Column.LINE: 64, Column.NUMBER: 48, Column.METHOD: 64, Column.STATUS: 48}
_SHARE_OF_FINDINGS = 0.3


class RecordTable(QTableView):
    picked = Signal(int)  # A record's index.

    def __init__(self, scan: Scan) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.rows = RecordsModel(self, scan)
        self._main = Column.URL if scan.listed.is_recording else Column.TEXT
        self.setModel(self.rows)
        is_of_requests = self._main is Column.URL
        name = msg("The requests. Enter inspects one")
        if not is_of_requests:
            name = msg("The file's lines. Enter inspects one")
        self.setAccessibleName(shown(name))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        # With the table's, each repaint would ask of every row whether it is selected.
        header.setSelectionModel(QItemSelectionModel(self.rows, header))
        stretched = self.rows.columns.index(self._main)
        header.setSectionResizeMode(stretched, QHeaderView.ResizeMode.Stretch)
        self.activated.connect(self._pick)

    @property
    def current(self) -> int | None:
        """The index of the record that the keyboard is on."""
        index = self.currentIndex()
        return self.rows.shown[index.row()] if index.isValid() else None

    def go_to(self, record: int) -> None:
        if record in self.rows.shown:
            self.selectRow(self.rows.shown.index(record))

    def step(self, by: int) -> None:
        """Pick a neighbour of the current record, among those that pass the filter."""
        index = self.rows.index(self.currentIndex().row() + by, 0)
        if index.isValid():
            self.selectRow(index.row())
            self._pick(index)

    def copy(self) -> None:
        """Copy the selected rows as a spreadsheet takes them."""
        self._copy(self.rows.columns)

    def select_all(self) -> None:
        self.selectAll()

    def _copy(self, columns: tuple[Column, ...]) -> None:
        # By ranges, since to list the selected rows Qt would ask the model about each.
        selection = self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        listed = self.rows.shown
        indexes = sorted({at for each in ranges for at in listed[each.top() : each.bottom() + 1]})
        if indexes:
            write = partial(self.rows.cells.for_a_spreadsheet, indexes, columns)
            copy_when_written(self, write, size=len(indexes))

    def _pick(self, index: QModelIndex) -> None:
        self.picked.emit(self.rows.shown[index.row()])

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        ring_if_focused(self.viewport())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.currentIndex().isValid():
            menu = popup_menu(self)
            only_text = msg("Copy the &URL") if self._main is Column.URL else msg("Copy the &Text")
            menu.addAction(shown(msg("&Inspect")), lambda: self._pick(self.currentIndex()))
            menu.addAction(shown(msg("&Copy Rows")), self.copy)
            menu.addAction(shown(only_text), lambda: self._copy((self._main,)))
            menu.popup(event.globalPos())

    def event(self, event: QEvent) -> bool:
        kinds = (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.StyleChange)
        if event.type() in kinds and self.model():
            self.verticalHeader().setDefaultSectionSize(look().px(26))
            self.horizontalHeader().setFixedHeight(look().px(24))
            for place, column in enumerate(self.rows.columns):
                if column in _WIDTHS:
                    self.setColumnWidth(place, look().px(_WIDTHS[column]))
                elif column is Column.FINDINGS:
                    self.setColumnWidth(place, int(self.width() * _SHARE_OF_FINDINGS))
        return super().event(event)

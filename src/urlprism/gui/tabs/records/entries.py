"""A list of problems or of chains, each on two lines."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QItemSelection, QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QContextMenuEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from urlprism.base.messages import Text, facts, joined, msg, plural, render
from urlprism.gui.controls.widgets import popup_menu, shown, tooltip
from urlprism.gui.drawing.words import write_elided
from urlprism.gui.panes.finding_row import at_severity
from urlprism.gui.platform.exact import copy_text
from urlprism.gui.tabs.records.model import ROOT, Index, Role, ink_of, sign_of
from urlprism.gui.tabs.records.scan import Scan
from urlprism.gui.theme.look import look
from urlprism.output.problems import Problem
from urlprism.rules.rule import Severity
from urlprism.sources.chains import MOST_HOPS, Chain, host_and_path, is_a_loop

Subject = Problem | Chain
_ROLES = (Role.DisplayRole, Role.AccessibleTextRole, Role.ToolTipRole)


class Entry(NamedTuple):
    severity: Severity | None
    title: Text
    detail: Text
    example: str = ""


def _entry_of(subject: Subject, scan: Scan) -> Entry:
    if isinstance(subject, Problem):
        return Entry(subject.severity, subject.title, subject.spread, subject.example)
    exchanges = scan.exchanges_of(subject)
    pairs = zip(subject, exchanges, strict=True)
    addresses = (scan.text(index) or exchange.location for index, exchange in pairs)
    title = joined(" → ", dict.fromkeys(map(host_and_path, addresses)))
    count, loops = sum(each.redirects for each in exchanges), is_a_loop(exchanges)
    length = plural("{count} redirect", "{count} redirects", count)
    if loops:
        length = plural("a loop of {count} redirect", "a loop of {count} redirects", count)
    if blame := scan.blame_in(subject):
        return Entry(blame.severity, title, facts(length, blame.title))
    if scan.verdict(max(subject)) is None:
        return Entry(Severity.NOTE, title, facts(length, msg("not checked")))
    if count > MOST_HOPS:
        clean = msg("no damage in the first {count}", count=MOST_HOPS)
        return Entry(Severity.NOTE, title, facts(length, clean))
    severity = Severity.NOTE if loops else None
    return Entry(severity, title, facts(length, msg("no host damaged a value")))


class _Entries(QAbstractListModel):
    def __init__(self, parent: QObject, scan: Scan) -> None:
        super().__init__(parent)
        self._scan = scan
        self.subjects: Sequence[Subject] = ()

    def show(self, subjects: Sequence[Subject]) -> None:
        self.beginResetModel()
        self.subjects = subjects
        self.endResetModel()

    def entry(self, row: int) -> Entry:
        return _entry_of(self.subjects[row], self._scan)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.subjects)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid() or role not in _ROLES:
            return None
        severity, title, detail, example = self.entry(index.row())
        if role == Role.AccessibleTextRole:
            return shown(facts(at_severity(severity, title) if severity else title, detail))
        if role == Role.DisplayRole:
            return shown(facts(title, detail))
        return tooltip(joined("\n", (title, detail, example)))


class _Delegate(QStyledItemDelegate):
    def __init__(self, parent: QObject, entries: _Entries) -> None:
        super().__init__(parent)
        self._entries = entries

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, look().px(52))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, box, style = self._entries.entry(index.row()), QRectF(option.rect), look()
        colours, px = style.colours, style.px
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(colours.accent_soft))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(QRectF(box.x(), box.y(), px(3), box.height()), QColor(colours.accent))
        painter.fillRect(box.adjusted(0, box.height() - 1, 0, 0), QColor(colours.border))
        line = QRectF(box.x() + px(10), box.y() + px(6), box.width() - px(16), px(20))
        write_elided(painter, line, sign_of(entry.severity), style.sans(12), ink_of(entry.severity))
        line.setLeft(line.left() + px(18))
        write_elided(painter, line, entry.title, style.sans(12, bold=True), colours.text)
        line.translate(0, px(19))
        write_elided(painter, line, entry.detail, style.sans(12), colours.muted)
        painter.restore()


class EntryList(QListView):
    chosen = Signal()  # `subject` has changed.

    def __init__(self, scan: Scan) -> None:
        super().__init__(uniformItemSizes=True)
        self.entries = _Entries(self, scan)
        self.subject: Subject | None = None
        self._is_refilling = False
        self.setModel(self.entries)
        self.setItemDelegate(_Delegate(self, self.entries))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_subjects(self, subjects: Sequence[Subject]) -> None:
        """Keep the chosen one chosen, and the list where it was scrolled to."""
        if subjects != self.entries.subjects:
            position = self.verticalScrollBar().value()
            self._is_refilling = True
            self.entries.show(subjects)
            self.choose(self.subject)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(position)
            self._is_refilling = False
            self._announce()
        self.viewport().update()

    def choose(self, subject: Subject | None) -> None:
        subjects = self.entries.subjects
        if subject is not None and subject in subjects:
            self.setCurrentIndex(self.entries.index(subjects.index(subject)))
        else:
            self.clearSelection()

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._is_refilling:
            self._announce()

    def _announce(self) -> None:
        rows = [index.row() for index in self.selectedIndexes()]
        subject = self.entries.subjects[rows[0]] if rows else None
        if subject is not self.subject:
            self.subject = subject
            self.chosen.emit()

    def copy(self) -> None:
        self._copy([index.row() for index in self.selectedIndexes()])

    def _copy(self, rows: Sequence[int]) -> None:
        entries = map(self.entries.entry, rows)
        lines = (joined("\t", (each.title, each.detail, each.example)) for each in entries)
        if rows:
            copy_text("\n".join(map(render, lines)))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if count := self.entries.rowCount():
            menu = popup_menu(self)
            menu.addAction(shown(msg("&Copy")), self.copy).setEnabled(self.subject is not None)
            menu.addAction(shown(msg("Copy &All")), lambda: self._copy(range(count)))
            menu.popup(event.globalPos())

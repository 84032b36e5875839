"""Offers an outline to Qt, and words each row for a screen reader."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from urlprism.base.messages import Text, facts, joined, msg, shortened
from urlprism.gui.controls.lookup import PLAIN_LOOKUP
from urlprism.gui.controls.widgets import shown, tooltip
from urlprism.gui.panes.finding_row import with_severity
from urlprism.gui.state.outline import Outline, Row
from urlprism.gui.text.painted import MOST_DESCRIBED

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
_LONGEST_NAME = 80


@dataclass(slots=True)
class _Node:
    """Names others by their numbers, since a cycle would keep an old report alive."""

    row: Row
    parent: int
    position: int
    is_branch: bool
    children: range | None = None  # Made on first use.


class PartsModel(QAbstractItemModel):
    """An index's id is the number of its node. The top's is 0, as in any invalid index."""

    __getattribute__ = PLAIN_LOOKUP

    def __init__(self, outline: Outline, parent: QObject) -> None:
        super().__init__(parent)
        self.show(outline)

    def show(self, outline: Outline) -> None:
        self.beginResetModel()
        self.outline, top = outline, outline.top
        self._nodes = [_Node(top, 0, 0, outline.has_children(top))]
        self.endResetModel()

    def renew(self, outline: Outline) -> bool:
        """Take an outline without telling Qt, if each of its rows has the place of an old one."""
        rows = [outline.top] * len(self._nodes)
        for number, node in enumerate(self._nodes):  # Each comes after its parent.
            if outline.has_children(rows[number]) != node.is_branch:
                return False
            if node.children:
                children = outline.children(rows[number])
                if len(children) != len(node.children):
                    return False
                rows[node.children.start : node.children.stop] = children
        self.outline = outline
        for node, row in zip(self._nodes, rows, strict=True):
            node.row = row
        return True

    def headings(self) -> list[tuple[Text, bool]]:
        """Give the title of each row that has been listed, and whether it starts out open."""
        opens = self.outline.opens_by_default
        return [(node.row.title, node.is_branch and opens(node.row)) for node in self._nodes[1:]]

    def row_at(self, index: Index) -> Row:
        return self._nodes[index.internalId()].row

    def rows_below(self, parent: Index) -> list[Row]:
        return [self._nodes[number].row for number in self._below(parent)]

    def branches_of(self, parent: Index) -> list[QModelIndex]:
        """List the children that have children."""
        numbered, nodes = enumerate(self._below(parent)), self._nodes
        return [self.createIndex(at, 0, each) for at, each in numbered if nodes[each].is_branch]

    def _below(self, parent: Index) -> range:
        number = parent.internalId()
        node = self._nodes[number]
        if node.children is None:
            rows, first = self.outline.children(node.row), len(self._nodes)
            is_branch = self.outline.has_children
            self._nodes += (_Node(row, number, at, is_branch(row)) for at, row in enumerate(rows))
            node.children = range(first, len(self._nodes))
        return node.children

    def index(self, row: int, column: int, parent: Index = TOP) -> QModelIndex:
        below = self._below(parent)
        return self.createIndex(row, 0, below[row]) if 0 <= row < len(below) and not column else TOP

    def parent(self, index: Index) -> QModelIndex:  # type: ignore[override]
        number = self._nodes[index.internalId()].parent
        return self.createIndex(self._nodes[number].position, 0, number) if number else TOP

    def hasChildren(self, parent: Index = TOP) -> bool:
        return self._nodes[parent.internalId()].is_branch

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self._below(parent))

    def columnCount(self, parent: Index = TOP) -> int:
        return 1

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        # The header is hidden, but a screen reader would still read out its number.
        return shown(msg("Part")) if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == Qt.ItemDataRole.DisplayRole:  # What typing in the tree looks for.
            return shown(shortened(self.row_at(index).title, _LONGEST_NAME))
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return shown(facts(*self._describe(self.row_at(index))))
        if role == Qt.ItemDataRole.ToolTipRole:
            return tooltip(joined("\n", self._describe(self.row_at(index))))
        return None

    def _describe(self, row: Row) -> tuple[Text | None, ...]:
        value = row.summary(is_open=False) or shortened(row.text.text, MOST_DESCRIBED)
        named = msg("{name}: {value}", name=shortened(row.title, _LONGEST_NAME), value=value)
        fault = self.outline.fault_of(row, is_open=False)
        return named, row.note, with_severity(fault) if fault else None

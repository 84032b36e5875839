"""A splitter that keeps its proportions as the window resizes, and can be remembered by name."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QSplitter, QWidget


class Splitter(QSplitter):
    def __init__(self, name: str, shares: dict[QWidget, int], *, across: bool = False) -> None:
        super().__init__(Qt.Orientation.Horizontal if across else Qt.Orientation.Vertical)
        self.setObjectName(name)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(12 if across else 6)
        for widget in shares:
            self.addWidget(widget)
        self.default_shares = self.shares = list(shares.values())
        self.splitterMoved.connect(self._remember)

    def _remember(self) -> None:
        self.shares = self.sizes()

    def set_shares(self, shares: list[int]) -> None:
        if len(shares) == self.count() and all(shares):
            self.shares = shares
        total = sum(self.sizes())
        self.setSizes([share * total // sum(self.shares) for share in self.shares])

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self.set_shares(self.shares)
        return handled

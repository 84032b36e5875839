"""Arranges the panes that inspect one input."""

from PySide6.QtWidgets import QWidget

from urlprism.gui.panes.bytes import BytesPane
from urlprism.gui.panes.encoders import EncodersPane
from urlprism.gui.panes.input import InputPane
from urlprism.gui.panes.stack import StackPane
from urlprism.gui.session import Session
from urlprism.gui.splitter import Splitter
from urlprism.gui.widgets import column


class InspectTab(QWidget):
    def __init__(self) -> None:
        super().__init__()
        session = self.session = Session(self)
        self.input = InputPane(session)
        self.encoders = EncodersPane(session)
        self.stack = StackPane(session)
        self.bytes = BytesPane(session)
        left = Splitter("left", {self.encoders: 172, self.stack: 205, self.bytes: 295})
        whole = Splitter("input", {self.input: 70, left: 690})
        self.setLayout(column(whole, margins=(12, 10, 12, 10)))
        session.analysed.emit()

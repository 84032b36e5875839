"""The Parts pane: the tree, the reader under it, and the two standards behind it."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStackedWidget,
    QWidget,
)

from urlprism.base.messages import Text, msg, sentences
from urlprism.gui.controls.focus import order_tabs
from urlprism.gui.controls.widgets import (
    Button,
    Card,
    Heading,
    Label,
    column,
    menu_text,
    popup_menu,
    restyle,
    shown,
)
from urlprism.gui.panes.parts.delegate import row_height
from urlprism.gui.panes.parts.destination import DestinationLine
from urlprism.gui.panes.parts.tree import PartTree
from urlprism.gui.platform.exact import copy_text
from urlprism.gui.state.outline import matches
from urlprism.gui.state.session import Session
from urlprism.url.part import Part, Role, Shape

if TYPE_CHECKING:
    from urlprism.gui.panes.parts.editing import Editing
    from urlprism.gui.panes.parts.reader import ValueReader
    from urlprism.gui.panes.parts.standards import StandardsView

# Of the card's height. The reader takes more only from a tree that doesn't need it.
_READER_SHARE = 0.45


class Disclosure(QPushButton):
    """A line of text that opens what it sums up."""


class PartsPane(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        # In the order that Tab visits them.
        self.filter = QLineEdit(placeholderText=shown(msg("Filter")))
        self.filter.setAccessibleName(shown(msg("Filter the parameters")))
        self.filter.setMaximumWidth(96)
        self.filter.textChanged.connect(self._set_filter)
        self.add_button = Button(msg("Add"), name=msg("Add a parameter, segment or member"))
        self.export = self._export_button()
        self.heading = Heading(msg("Parts"), self.filter, self.add_button, self.export)
        self.destination = DestinationLine(session)
        self.tree = PartTree(session)
        self.standards: StandardsView | None = None
        self._pages = QStackedWidget()
        self._pages.addWidget(self.tree)
        self._body = QWidget()
        self._body_layout = column((self._pages, 1), spacing=2)
        self._body.setLayout(self._body_layout)
        # An empty window needs neither of these, and each is slow to load.
        self.reader: ValueReader | None = None
        self._editing: Editing | None = None
        self._problem = Label(kind="error", wrap=True)
        self._problem.setContentsMargins(6, 2, 6, 4)
        self._problem.hide()
        self.disclosure = Disclosure()
        self.disclosure.setObjectName("summary")
        self.disclosure.setCheckable(True)
        self.disclosure.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.disclosure.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        inside = self.destination, (self._body, 1), self._problem, self.disclosure
        card = Card(column(*inside, spacing=2, margins=(3, 4, 3, 2)))
        self.setLayout(column(self.heading, (card, 1)))
        # The reader's height depends on sizes that Qt settles only after the current event.
        self._refit = QTimer(self, singleShot=True, interval=0)
        self._holding = QTimer(self, singleShot=True)
        self._connect()

    @property
    def editing(self) -> "Editing":
        if self._editing is None:
            from urlprism.gui.panes.parts.editing import Editing

            self._editing = Editing(self._session, self.tree, self._body, self._problem)
        return self._editing

    def _add_reader(self) -> None:
        from urlprism.gui.panes.parts.reader import ValueReader

        self.reader = reader = ValueReader(self._session, lambda: self.editing.edit_what_is_read())
        self._body_layout.addWidget(reader)
        order_tabs(self._body, self._body.findChildren(QWidget))
        reader.view.line_count_changed.connect(lambda: self._refit.start())

    def _export_button(self) -> Button:
        button = Button(msg("Copy ▾"), name=msg("Copy the parameters"))
        menu = QMenu(button)
        menu.addAction(shown(msg("Parameters as &JSON")), partial(self._copy_params, as_json=True))
        menu.addAction(
            shown(msg("Parameters as a &Table")), partial(self._copy_params, as_json=False)
        )
        button.setMenu(menu)
        return button

    def _connect(self) -> None:
        tree = self.tree
        self.add_button.clicked.connect(lambda: self.editing.add())
        tree.edit_asked.connect(lambda: self.editing.edit_picked())
        tree.add_asked.connect(lambda: self.editing.add())
        tree.remove_asked.connect(lambda: self.editing.remove())
        tree.pressed_at.connect(self._hold_reader)
        tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        tree.customContextMenuRequested.connect(self._show_menu)
        for signal in (tree.expanded, tree.collapsed):
            signal.connect(lambda: self._refit.start())
        self._refit.timeout.connect(self._fit_reader)
        self._holding.timeout.connect(self._fit_reader)
        self._body.installEventFilter(self)
        self.disclosure.clicked.connect(self._refresh)
        self._session.analysed.connect(self._refresh)

    def show_standards(self, is_open: bool) -> None:
        self.disclosure.setChecked(is_open)
        self._refresh()

    def start_filtering(self) -> None:
        self.show_standards(False)
        self.filter.setFocus()
        self.filter.selectAll()

    def _set_filter(self, text: str) -> None:
        self._session.change(filter=text)

    def _refresh(self) -> None:
        analysis = self._session.analysis
        report, wanted = analysis.report, self.filter.text()
        if self._editing:
            self._editing.close()
        self.disclosure.setVisible(analysis.standards is not None)
        is_open = self.disclosure.isChecked() and analysis.standards is not None
        if analysis.standards:
            summary, is_alert = analysis.standards
            self.disclosure.setText(menu_text(sentences("▾" if is_open else "▸", summary)))
            self.disclosure.setAccessibleName(shown(summary))
            restyle(self.disclosure, "alert", is_alert)
        self._show_page(is_open)
        self.destination.refresh(applies=not is_open)
        if analysis.reading and self.reader is None:
            self._add_reader()
        if self.reader:
            self.reader.refresh()
        self._fit_reader()
        has_parts = bool(report.outline.parts) and not is_open
        self.filter.setVisible(has_parts or bool(wanted))
        self.add_button.setVisible(has_parts)
        self.export.setVisible(has_parts and self._query() is not None)
        self.heading.subject.say(msg("as two standards read them") if is_open else "")
        if report.outline.parts:
            placeholder: Text = msg("No parameter matches the filter")
        else:
            placeholder = sentences(
                msg("This is plain text.") if report.input else None,
                msg("A URL, a query string or a token is taken apart here."),
            )
        self.tree.set_placeholder(placeholder)

    def _show_page(self, is_open: bool) -> None:
        if is_open and self.standards is None:
            from urlprism.gui.panes.parts import standards  # Slow to load, and seldom opened.

            self.standards = standards.StandardsView(self._session)
            self._pages.addWidget(self.standards)
        if is_open and self.standards:
            self.standards.refresh()
        elif self.standards:
            self.standards.table.show_rows([])
        self._pages.setCurrentIndex(int(is_open))

    def _query(self) -> Part | None:
        """Find the list of parameters nearest to what is picked."""
        for part in self._session.picked_and_ancestors():
            if part.shape is Shape.QUERY:
                return part
            inside = (each for each in part.walk() if each.shape is Shape.QUERY)
            if query := part.child(Role.QUERY) or next(inside, None):
                return query
        return None

    def _copy_params(self, *, as_json: bool) -> None:
        from urlprism.url.export import params_as_json, params_as_table

        self._session.settled()
        write = params_as_json if as_json else params_as_table
        if query := self._query():
            wanted = self.filter.text().casefold()
            copy_text(
                write([p for p in query.parts if (p.name or p.has_value) and matches(p, wanted)])
            )

    def _hold_reader(self, y: int) -> None:
        """Don't let the reader grow over a row between the two clicks of a double click."""
        if y + row_height() > self._body.height() * (1 - _READER_SHARE):
            self._holding.start(QApplication.doubleClickInterval())

    def _fit_reader(self) -> None:
        if self.reader is None:
            return
        is_shown = bool(self._session.analysis.reading) and self._pages.currentWidget() is self.tree
        if not is_shown:
            self.reader.hide()
        elif not self._holding.isActive():
            height = self._body.height()
            self.reader.show()
            self.reader.fit(max(int(height * _READER_SHARE), self.tree.height_left_of(height)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.StyleChange):
            self._refit.start()
        return False

    def _show_menu(self, point: QPoint) -> None:
        part, menu, editing = self._session.settled().part, popup_menu(self), self.editing
        if part:
            menu.addAction(shown(msg("&Edit\tF2")), editing.edit_picked)
            remove = menu.addAction(shown(msg("&Remove\tDel")), editing.remove)
            remove.setEnabled(part.extent is not None)
        elif self.tree.rows.row_at(self.tree.picked).address:
            menu.addAction(shown(msg("&Copy")), self.tree.copy)
        menu.addAction(shown(msg("&Add\tIns")), editing.add)
        if part and self.reader:
            self.reader.commands.add_all(menu)
        menu.popup(self.tree.viewport().mapToGlobal(point))

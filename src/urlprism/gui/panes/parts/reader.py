"""Shows one value whole: the picked one, or else the one with the gravest finding."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from urlprism.base.messages import joined, msg, msg_as, shortened
from urlprism.base.spans import Span
from urlprism.gui.controls.widgets import Button, ElidedLabel, column, row, shown
from urlprism.gui.panes.finding_row import fault_in
from urlprism.gui.panes.link import Link
from urlprism.gui.panes.parts.commands import ValueCommands
from urlprism.gui.state.focus import PartPath
from urlprism.gui.state.session import Session
from urlprism.gui.text.painting import Decoration
from urlprism.gui.text.view import TextView
from urlprism.gui.theme.look import look

_LONGEST_NAME = 60
_MARGINS = 8
_FEWEST_INDENTED_LINES = 3  # In fewer, indented JSON would show little more than its bracket.
_WIDEST_NAME = 130  # If the name gets less than it needs of this, three buttons become one menu.


class _ValueView(TextView):
    def __init__(self, add_commands: Callable[[QMenu], None]) -> None:
        super().__init__(msg("Value"), size=13, placeholder=msg("empty"))
        self._add_commands = add_commands
        self.lines_wanted = 1
        self.make_opaque()

    def sizeHint(self) -> QSize:
        return QSize(0, self.lines_wanted * self.metrics.line_height)

    def context_menu(self) -> QMenu:
        menu = super().context_menu()
        self._add_commands(menu)
        return menu


class ValueReader(QFrame):
    def __init__(self, session: Session, edit: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._edit = session, edit
        self.commands = commands = ValueCommands(session)
        self._path: PartPath | None = None
        self._indents = True
        self.name = ElidedLabel(kind="title")
        self.view = _ValueView(self._add_commands)
        self.view.decorate = self._fault
        self._link = Link(session, self.view)
        self.copy_button = Button(msg("Copy ▾"), name=msg("Copy the value"))
        copies = QMenu(self.copy_button)
        commands.add_copies(copies)
        self.copy_button.setMenu(copies)
        self._own_buttons = Button(msg("Edit"), edit, name=msg("Edit the value")), self.copy_button
        self._hand_offs = {
            Button(each.button, partial(commands.hand_off, each), name=each.purpose): each
            for each in commands.hand_offs
        }
        self.more = Button(msg("More ▾"), name=msg("Compare, trace or open the value"))
        self._more_menu = QMenu(self.more)
        self._more_menu.aboutToShow.connect(self._fill_more_menu)
        self.more.setMenu(self._more_menu)
        buttons = (*self._own_buttons, *self._hand_offs, self.more)
        self._heading = row((self.name, 1), *buttons, spacing=4, margins=(2, 0, 0, 0))
        self.setLayout(column(self._heading, self.view, spacing=3, margins=(4, 5, 2, 1)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        self.hide()

    def _add_commands(self, menu: QMenu) -> None:
        menu.addSeparator()
        menu.addAction(shown(msg_as("command", "&Edit")), self._edit)
        self.commands.add_all(menu)

    def _fill_more_menu(self) -> None:
        self._more_menu.clear()
        self.commands.add_hand_offs(self._more_menu)

    def refresh(self) -> None:
        reading = self._session.analysis.reading
        text = reading and (reading.shown if self._indents else reading.decoded)
        self._link.show(text or None)
        if reading is None:
            return
        names = (shortened(each.title, _LONGEST_NAME) for each in (reading.part, *reading.packings))
        self.name.say(joined(" › ", names))
        self.view.setAccessibleDescription(self.name.text())
        self.view.marks_line_ends = text is reading.decoded
        if reading.path != self._path:
            self._path = reading.path
            self.view.scroll_to(0)
        self._offer_hand_offs()

    def _fault(self, within: Span) -> Iterator[Decoration]:
        reading, text = self._session.analysis.reading, self._link.text
        if reading and reading.fault and text:
            yield from fault_in(text, reading.fault)

    def fit(self, height: int) -> None:
        """Ask for the lines that the value needs, within a height."""
        view = self.view
        around = self.sizeHint().height() - view.sizeHint().height()
        most = max(1, (height - around) // view.metrics.line_height)
        if self._indents != (most >= _FEWEST_INDENTED_LINES):
            self._indents = not self._indents
            self.refresh()
        # Until the user asks for the value, ellipses are enough to say that it goes on.
        is_picked = self._session.request.picked_part is not None
        view.use_ellipses(view.text_layout.line_count > most and not is_picked)
        if (lines := min(view.text_layout.line_count, most)) != view.lines_wanted:
            view.lines_wanted = lines
            view.updateGeometry()

    def _offer_hand_offs(self) -> None:
        buttons = (*self._own_buttons, *self._hand_offs)
        needed = sum(each.sizeHint().width() + self._heading.spacing() for each in buttons)
        has_room = self.width() - needed >= min(
            self.name.sizeHint().width() + _MARGINS, look().px(_WIDEST_NAME)
        )
        for button, hand_off in self._hand_offs.items():
            button.setVisible(has_room and self.commands.is_offered(hand_off))
        is_any_offered = any(map(self.commands.is_offered, self.commands.hand_offs))
        self.more.setVisible(is_any_offered and not has_room)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer_hand_offs()

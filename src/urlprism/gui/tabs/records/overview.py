"""A log or a recording at a glance: its problems or chains, beside the full list or the hops."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget, QWidget

from urlprism.base.lazy import lazy
from urlprism.base.messages import Text, msg, plural
from urlprism.gui.controls.splitter import Splitter
from urlprism.gui.controls.widgets import Button, Card, Heading, Label, column, shown
from urlprism.gui.tabs.records.entries import EntryList, Subject
from urlprism.gui.tabs.records.header import Header, View
from urlprism.gui.tabs.records.listed import Listed, PastedRecording
from urlprism.gui.tabs.records.model import Wanted
from urlprism.gui.tabs.records.scan import Scan
from urlprism.gui.tabs.records.table import RecordTable
from urlprism.output.problems import Problem
from urlprism.sources.chains import Chain

if TYPE_CHECKING:
    from urlprism.gui.tabs.records.hop_view import HopView


def _pane(heading: Heading, card: Card) -> QWidget:
    pane = QWidget()
    pane.setLayout(column(heading, (card, 1)))
    return pane


class Overview(QWidget):
    whole_asked = Signal()
    sighting_opened = Signal(object)
    steps_asked = Signal(object)  # To try in Pipeline.

    def __init__(self, listed: Listed) -> None:
        super().__init__()
        self.scan = scan = Scan(self, listed)
        scan.start()
        self.header, self.table = Header(scan), RecordTable(scan)
        self.entries = EntryList(scan)
        self.filter = self.header.filter
        self.chain: Chain = []  # That the hops are of.
        self._has_chosen = False  # Until then, the gravest blame opens by itself.
        self._side, self._list, self._main = self._side_pane(), self._list_pane(), QStackedWidget()
        self._main.addWidget(self._list)
        panes = Splitter("overview", {self._side: 31, self._main: 69}, across=True)
        self.setLayout(column(self.header, (panes, 1), spacing=6))
        scan.advanced.connect(self._follow_scan)
        self.header.switch.switched.connect(self._switch)
        self.entries.chosen.connect(self._show_chosen)
        self.entries.activated.connect(self._go_to_main)
        self.filter.edited.connect(self._filter)
        down = QShortcut(QKeySequence("Down"), self.filter)
        down.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        down.activated.connect(self._leave_filter)
        if isinstance(listed, PastedRecording) and not listed.is_har:
            self.header.set_view(View.REDIRECTS)
        self._show_entries()
        self._show_chosen()

    def _side_pane(self) -> QWidget:
        self._side_heading = Heading(View.PROBLEMS.value)
        self._nothing = Label(kind="muted", wrap=True)
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._nothing.setMargin(10)
        card = Card(column(self._nothing, self.entries, spacing=0, margins=(1, 4, 1, 4)))
        return _pane(self._side_heading, card)

    def _list_pane(self) -> QWidget:
        self._only_faults = Button(
            msg("Only faults"), self._filter, name=msg("Show only errors and warnings")
        )
        self._only_faults.setCheckable(True)
        self._show_all = Button(msg("Show all"), self.go_back, name=msg("Show all (Esc)"))
        whole = Button(msg("Inspect as one input"), self.whole_asked.emit)
        title = msg("Requests") if self.scan.listed.is_recording else msg("Lines")
        self._list_heading = Heading(title, self._show_all, self._only_faults, whole)
        self._advice = Label(wrap=True)
        self._advice.setMargin(4)
        card = Card(column(self._advice, (self.table, 1), margins=(4, 4, 4, 4)))
        return _pane(self._list_heading, card)

    @lazy
    def hops(self) -> "HopView":
        """Waits for a chain to show, since it imports the rules and the tracing."""
        from urlprism.gui.tabs.records.hop_view import HopView

        hops = HopView()
        hops.opened.connect(self.sighting_opened)
        hops.steps_asked.connect(self.steps_asked)
        self._main.addWidget(hops)
        return hops

    @property
    def shows_hops(self) -> bool:
        return self._main.currentWidget() is not self._list

    def take_focus(self) -> None:
        if self.shows_hops:
            self.entries.setFocus()
        else:
            (self.filter if self.table.current is None else self.table).setFocus()

    def go_back(self) -> bool:
        """Drop the chosen problem, and say whether there was one."""
        if not isinstance(self.entries.subject, Problem):
            return False
        self.entries.choose(None)
        return True

    def forget(self) -> None:
        self.scan.forget()
        self.table.rows.start_over(Wanted())
        self.entries.show_subjects([])

    def _switch(self) -> None:
        self._has_chosen = True
        self._show_entries()
        self._show_chosen()

    def _filter(self) -> None:
        self._has_chosen = True
        if self.header.view is View.REDIRECTS:
            self._show_entries()
        elif self.shows_hops:
            self.entries.choose(None)
        self._narrow_list()

    def _follow_scan(self) -> None:
        self._show_entries()
        self._count_rows()
        gravest = next(iter(self.scan.problems), None)
        is_untouched = not self._has_chosen and self.table.current is None
        if is_untouched and gravest and gravest.origin and self.header.view is View.PROBLEMS:
            self.entries.choose(gravest)

    def _show_entries(self) -> None:
        view = self.header.view
        subjects: Sequence[Subject] = []
        if view is View.PROBLEMS:
            subjects = self.scan.problems
            self._side_heading.subject.say(msg("each fault once"))
        elif view is View.REDIRECTS:
            subjects = self._chains()
            self._side_heading.subject.say(plural("{count} chain", "{count} chains", len(subjects)))
        self._side.setVisible(view in (View.PROBLEMS, View.REDIRECTS))
        self._side_heading.retitle(view.value)
        self._nothing.say(self._why_empty())
        self._nothing.setVisible(not subjects)
        self.entries.setVisible(bool(subjects))
        self.entries.setAccessibleName(shown(view.value))
        self.entries.show_subjects(subjects)
        if view is View.REDIRECTS and subjects and self.entries.subject is None:
            self.entries.choose(subjects[0])

    def _chains(self) -> list[Chain]:
        """List those that pass the filter, the damaged ones first."""
        scan, wanted = self.scan, Wanted(self.filter.text.casefold())
        passing = (it for it in scan.chains if any(wanted.passes(scan, index) for index in it))
        return sorted(passing, key=lambda chain: scan.blame_in(chain) is None)

    def _why_empty(self) -> Text:
        if not self.scan.is_done:
            return msg("None so far…")
        if self.header.view is View.REDIRECTS:
            return msg("No chain passes the filter.") if self.scan.chains else msg("No redirects.")
        if not self.scan.verdicts:
            return msg("Nothing was checked.")
        return msg("No errors or warnings in what was checked.")

    def _show_chosen(self) -> None:
        subject = self.entries.subject
        self._has_chosen |= subject is not None
        fault_title: Text = ""
        if isinstance(subject, Problem):
            self.chain = self._chain_of(subject) if subject.origin else []
            fault_title = subject.title
        else:
            self.chain = subject or []
        if self.chain:
            self.hops.show_chain(self.scan.exchanges_of(self.chain), fault_title)
        self._main.setCurrentWidget(self.hops if self.chain else self._list)
        self._narrow_list()

    def _chain_of(self, problem: Problem) -> Chain:
        first = problem.first - 1  # A recording numbers its requests from 1.
        return next((chain for chain in self.scan.chains if first in chain), [])

    def _narrow_list(self) -> None:
        subject, current = self.entries.subject, self.table.current
        problem = subject if isinstance(subject, Problem) else None
        wanted = Wanted(self.filter.text.casefold(), self._only_faults.isChecked(), problem)
        if wanted != self.table.rows.wanted:
            self.table.rows.start_over(wanted)
            if current is not None:
                self.table.go_to(current)
        self._advice.say(
            msg("{title}. {advice}", title=problem.title, advice=problem.advice) if problem else ""
        )
        self._advice.setVisible(problem is not None)
        self._show_all.setVisible(problem is not None)
        self._only_faults.setVisible(problem is None)
        self._count_rows()

    def _count_rows(self) -> None:
        count, total = len(self.table.rows.shown), len(self.scan.records)
        some = msg("{count} of {total} shown", count=count, total=total)
        hint = msg("Enter or a double-click inspects one")
        self._list_heading.subject.say(some if count < total else hint)

    def _leave_filter(self) -> None:
        if self.shows_hops:
            self.entries.setFocus()
        else:
            self._go_to_main()

    def _go_to_main(self) -> None:
        if self.shows_hops:
            self.hops.take_focus()
        else:
            self.table.selectRow(0)
            self.table.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and self.filter.editor.hasFocus():
            self._leave_filter()
            if not self.shows_hops:
                self.table.step(0)
        else:
            event.ignore()

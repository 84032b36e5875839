"""The Findings pane: what is wrong, and a button that fixes it."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QSizePolicy, QWidget

from urlprism.base.messages import Text, facts, joined, msg, plural
from urlprism.gui.controls.announcing import Announcer
from urlprism.gui.controls.failures import describe_failure
from urlprism.gui.controls.widgets import (
    Button,
    Card,
    Heading,
    Statement,
    column,
    scrolling,
    shown,
)
from urlprism.gui.panes.finding_row import FindingRow, Wording, with_severity, wording_of
from urlprism.gui.state.analysis import MOST_FINDINGS, Analysis
from urlprism.gui.state.session import Session
from urlprism.gui.theme.look import look
from urlprism.output.coverage import not_read
from urlprism.report import Report

_LARGEST_SHARE = 0.56  # Of the column's height.
_MOST_UNREAD, _LONGEST_UNREAD = 3, 28
_MARGIN, _CARD_FRAME = 3, 4


class _Listing(NamedTuple):
    """All that the pane says. While that stays the same, it need not be laid out again."""

    rows: list[Wording]
    summary: tuple[Text, str] | None  # With its kind of label.
    unread: Text
    zoom: float


class FindingsPane(QWidget):
    """As tall as its findings, up to about half of the column."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._pool: list[FindingRow] = []
        self.rows: list[FindingRow] = []
        self.undo = Button(msg("Undo"), name=msg("Take back the last change of the input"))
        self.heading = Heading(msg("Findings"), self.undo)
        self.summary = Statement(kind="muted")
        self.summary.setContentsMargins(8, 8, 8, 8)
        self.unread = Statement(kind="muted")
        self.unread.setContentsMargins(8, 0, 8, 8)
        self._list = column(self.summary, self.unread, 1, spacing=0, margins=(_MARGIN, 0) * 2)
        self._scroll = scrolling(self._list)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        card = Card(column(self._scroll, margins=(1, 2, 1, 2)))
        card.setAccessibleName(shown(self.heading.title))
        self.setLayout(column(self.heading, (card, 1)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._refit = QTimer(self, singleShot=True, interval=0)
        self._refit.timeout.connect(self._fit)
        self._share = _LARGEST_SHARE
        self._changed_to: str | None = None
        self._listing: _Listing | None = None
        self.announcer = Announcer(self)
        session.started_over.connect(self.announcer.forget)
        session.change_asked.connect(self._offer_undo)
        session.analysed.connect(self._refresh)

    def take_focus(self) -> None:
        buttons = (*(each.fix for each in self.rows), *(each.sign for each in self.rows), self.undo)
        stops = (*buttons, self.summary)
        if first := next((each for each in stops if each.isVisibleTo(self)), None):
            first.setFocus(Qt.FocusReason.TabFocusReason)

    def give_way(self, gives_way: bool) -> None:
        self._share = _LARGEST_SHARE / 2 if gives_way else _LARGEST_SHARE
        self._fit()

    def _offer_undo(self, text: str) -> None:
        self._changed_to = text
        self.undo.show()

    def _refresh(self) -> None:
        analysis = self._session.analysis
        self.undo.setVisible(analysis.report.input == self._changed_to)
        report, listed = analysis.report, analysis.findings[:MOST_FINDINGS]
        wordings = [wording_of(each, report) for each in listed]
        listing = _Listing(wordings, _summary(analysis), _not_read(report), look().zoom)
        is_new, self._listing = listing != self._listing, listing
        if is_new:
            self._show_listing(listing)
        for each, finding in zip(self.rows, listed, strict=True):
            each.stand_for(finding, report.input)
        if is_new:
            self._fit()
        self._announce()

    def _show_listing(self, listing: _Listing) -> None:
        listed = listing.rows
        while len(self._pool) < len(listed):
            added = FindingRow(self._session)
            added.opened.connect(partial(self._open, added))
            self._list.insertWidget(len(self._pool), added)
            QWidget.setTabOrder(self._pool[-1].fix if self._pool else self.undo, added.sign)
            QWidget.setTabOrder(added.sign, added.fix)
            self._pool.append(added)
        self.rows = self._pool[: len(listed)]
        focused = self.window().focusWidget()
        had_focus = focused is not None and self._scroll.isAncestorOf(focused)
        for each, wording in zip(self.rows, listed, strict=True):
            each.show()
            each.show_wording(wording, is_first=each is self.rows[0])
            each.set_open(each is self.rows[0])
        for each in self._pool[len(listed) :]:
            each.put_away()
        self.summary.setVisible(listing.summary is not None)
        if listing.summary:
            self.summary.say(*listing.summary)
        self.unread.say(listing.unread)
        self.unread.setVisible(bool(listing.unread))
        if had_focus:
            self.take_focus()

    def _announce(self) -> None:
        analysis = self._session.analysis
        if analysis.findings:
            gravest = analysis.findings[0]
            verdict = joined("\n", (facts(*analysis.tally), with_severity(gravest)))
            self.announcer.offer(shown(verdict), shown(gravest.hit.message))
        else:
            verdict = self.summary.text() if analysis.report.input else ""
            self.announcer.offer(verdict, self.unread.text())

    def _open(self, opened: FindingRow) -> None:
        self._listing = None  # The next analysis opens the first row again.
        for each in self.rows:
            each.set_open(each is opened)
        self._fit()

    def _fit(self) -> None:
        holder = self.parentWidget() or self
        most = max(look().px(64), int(holder.height() * self._share) - 40)
        wanted = self._height_of_list(is_brief=False)
        if wanted > most:
            wanted = self._height_of_list(is_brief=True)
        self._scroll.setFixedHeight(min(wanted, most))
        # Left to Qt, a bar would stay for the sake of the lines that it wraps itself.
        policy = Qt.ScrollBarPolicy
        self._scroll.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if wanted > most else policy.ScrollBarAlwaysOff
        )

    def _height_of_list(self, *, is_brief: bool) -> int:
        width = self.width() - _CARD_FRAME
        for each in self.rows:
            each.fit(width - 2 * _MARGIN, is_brief=is_brief)
        self._list.invalidate()
        return max(self._list.heightForWidth(width), look().px(32))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.StyleChange):
            self._refit.start()
        return False


def _summary(analysis: Analysis) -> tuple[Text, str] | None:
    if (more := len(analysis.findings) - MOST_FINDINGS) > 0:
        return plural(
            "And {count} more; urlprism check lists them all.",
            "And {count} more; urlprism check lists them all.",
            more,
        ), "muted"
    if analysis.findings:
        return None
    if analysis.findings_failure:
        return describe_failure(analysis.findings_failure), "error"
    if analysis.all_clear:
        return joined(" ", ["✓", analysis.all_clear]), "good"
    return msg("What is wrong with a URL appears here, with a fix."), "muted"


def _not_read(report: Report) -> Text:
    lines: list[Text] = [
        not_read(each, report.input, _LONGEST_UNREAD) for each in report.unread[:_MOST_UNREAD]
    ]
    if more := len(report.unread[_MOST_UNREAD:]):
        lines.append(plural("And {count} more place.", "And {count} more places.", more))
    return joined("\n", lines)

"""One finding: a line with its fix, which opens to say more."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QLayout

from urlprism.base.limits import LimitError, check_size
from urlprism.base.messages import Text, cause_of, facts, joined, msg, render, sentences, shortened
from urlprism.base.spans import LinkedText, apply_edits
from urlprism.gui.controls.announcing import announce
from urlprism.gui.controls.widgets import (
    Button,
    ElidedLabel,
    Label,
    column,
    menu_text,
    popup_menu,
    restyle,
    row,
    set_tip,
    shown,
)
from urlprism.gui.platform.exact import copy_text
from urlprism.gui.state.analysis import MOST_FINDINGS
from urlprism.gui.state.session import Session
from urlprism.gui.text.painting import Decoration, Emphasis
from urlprism.gui.theme.look import look
from urlprism.report import Report
from urlprism.rules.finding import Finding
from urlprism.rules.rule import Severity

SIGNS = {Severity.ERROR: "✖", Severity.WARNING: "▲", Severity.NOTE: "●"}
_SEVERITY_TEMPLATES = {
    Severity.ERROR: msg("Error: {detail}"),
    Severity.WARNING: msg("Warning: {detail}"),
    Severity.NOTE: msg("Note: {detail}"),
}
_LONGEST_PREVIEW_IN_A_TIP = 300
_WIDEST_FIX_TITLE = 200
_LONGEST_LABEL = 14
_SPACING = 8


def at_severity(severity: Severity, detail: Text) -> Text:
    """Say in a word what the sign shows."""
    return _SEVERITY_TEMPLATES[severity].fill(detail=detail)


def with_severity(finding: Finding, detail: Text = "") -> Text:
    return at_severity(finding.severity, detail or finding.title)


def fault_in(text: LinkedText, fault: Finding) -> Iterator[Decoration]:
    """Mark the place of a fault in one form of its value, unless that is all of it."""
    span = fault.hit.text.project(fault.hit.spans[0], text)
    if span and span != text.whole:
        yield Decoration(span, Emphasis[fault.severity.name])


class Wording(NamedTuple):
    """All that a row says and that takes up room. Typing elsewhere leaves it as it is."""

    severity: Severity
    rule_name: str
    title: Text
    message: Text
    advice: Text
    place: Text | None  # The item's label, if there are several.
    fix_title: Text | None


def wording_of(finding: Finding, report: Report) -> Wording:
    return Wording(
        severity=finding.severity,
        rule_name=finding.rule.name,
        title=finding.title,
        message=finding.hit.message,
        advice=finding.advice,
        place=report.items[finding.item].label if len(report.items) > 1 else None,
        fix_title=finding.fix.title if finding.fix else None,
    )


class FindingRow(QFrame):
    opened = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._finding: Finding | None = None
        self._is_open = False
        self._previewed: str | None = None
        self.sign = Button("", self._select, name=msg("Say more, and select this in the input"))
        self.sign.setObjectName("sign")
        self.title = Label(kind="title", wrap=True)
        self.message, self.advice = Label(wrap=True), Label(kind="muted", wrap=True)
        self.preview = ElidedLabel(kind="good")
        self.preview.setObjectName("code")
        self.fix = Button("", self._apply_fix)
        self.item = Label(kind="muted")
        top = row((self.title, 1), self.item, self.fix, spacing=_SPACING)
        words = column(top, self.message, self.advice, self.preview, spacing=3)
        self.setLayout(row(column(self.sign, 1), (words, 1), spacing=2, margins=(2, 4, 2, 4)))

    def show_wording(self, wording: Wording, *, is_first: bool) -> None:
        severity, rule_name, title, message, advice, place, fix_title = wording
        self.item.say(shortened(place or "", _LONGEST_LABEL))
        restyle(self, "follows", not is_first)
        restyle(self.sign, "kind", severity.value)
        self.sign.say(SIGNS[severity])
        self.sign.setAccessibleName(shown(facts(at_severity(severity, title), place)))
        self.sign.setAccessibleDescription(shown(sentences(message, advice)))
        self.title.say(title)
        self.title.setMinimumHeight(look().px(23))
        set_tip(self.title, at_severity(severity, facts(rule_name, place)))
        self.message.say(message)
        self.advice.say(advice, "muted")
        self.fix.setVisible(fix_title is not None)
        self._previewed = None  # The fix's tip repeats these words.
        if fix_title:
            self._name_fix(fix_title)
            self.fix.setAccessibleName(shown(fix_title))

    def stand_for(self, finding: Finding, text: str) -> None:
        """Take the finding whose wording is shown, and preview its fix of the input."""
        self._finding, fix = finding, finding.fix
        if fix and (result := fix.preview(text, _LONGEST_PREVIEW_IN_A_TIP)) != self._previewed:
            self._previewed = result
            tip = msg("Becomes {result}\nUndo takes it back.", result=result)
            explained = sentences(finding.message, finding.advice)
            set_tip(self.fix, tip, joined("\n", (with_severity(finding, explained), tip)))
            self.preview.say(sentences("→", fix.preview(text)))

    def set_open(self, is_open: bool) -> None:
        self._is_open = is_open
        self.message.setVisible(is_open)
        self.advice.setVisible(is_open)

    def fit(self, width: int, *, is_brief: bool) -> None:
        """Leave out the item's name where it would cost a line, and the preview if asked to."""
        has_fix = not self.fix.isHidden()
        beside = (self.sign, self.fix) if has_fix else (self.sign,)
        room = width - sum(each.sizeHint().width() + _SPACING for each in beside)
        less_room = max(1, room - self.item.sizeHint().width() - _SPACING)
        has_room = self.title.heightForWidth(less_room) <= self.title.heightForWidth(room)
        self.item.setVisible(bool(self.item.text()) and has_room)
        self.preview.setVisible(self._is_open and has_fix and not is_brief)
        for layout in self.findChildren(QLayout):
            layout.invalidate()  # Each inner one keeps the height of the words before.
        self.updateGeometry()

    def _name_fix(self, title: Text) -> None:
        """Cut a title that quotes a long name, or the button would push the words aside."""
        elide, widest = self.fix.fontMetrics().elidedText, look().px(_WIDEST_FIX_TITLE)
        flags = Qt.TextFlag.TextShowMnemonic
        self.fix.setText(elide(menu_text(title), Qt.TextElideMode.ElideRight, widest, flags))

    def put_away(self) -> None:
        """Hide until needed again, without keeping the finding's report alive."""
        self._finding = None
        self.hide()

    def _current(self) -> Finding | None:
        """Give the finding, unless the input has moved on since it was made."""
        findings = self._session.settled().findings[:MOST_FINDINGS]
        return next((each for each in findings if each is self._finding), None)

    def _select(self) -> None:
        if finding := self._current():
            self.opened.emit()
            self._session.select(self._session.analysis.input, finding.span, self)

    def _apply_fix(self) -> None:
        finding = self._current()
        if finding and finding.fix:
            fixed = apply_edits(self._session.analysis.input.text, finding.fix.edits)
            try:
                check_size(fixed)
            except LimitError as error:
                self.advice.say(msg("Not fixed: {reason}.", reason=cause_of(error)), "error")
                announce(self, self.advice.text())
                self.opened.emit()
            else:
                self._session.change_asked.emit(fixed)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._select()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        finding, menu = self._current(), popup_menu(self)
        if finding is None:
            return
        text = self._session.analysis.input.text
        copies = {
            msg("Copy the &Message"): render(sentences(finding.message, finding.advice)),
            msg("Copy the Faulty &Text"): finding.span.of(text),
        }
        if finding.fix:
            menu.addAction(menu_text(finding.fix.title), self._apply_fix)
            menu.addSeparator()
            copies[msg("Copy the &Fixed Input")] = apply_edits(text, finding.fix.edits)
        for title, copied in copies.items():
            menu.addAction(shown(title), partial(copy_text, copied))
        menu.popup(event.globalPos())

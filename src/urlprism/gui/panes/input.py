"""The input: the editor, its counts, and an invitation while it is empty."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QProgressBar, QWidget

from urlprism.base.messages import Text, all_of, facts, msg
from urlprism.base.spans import Span, smallest_edit
from urlprism.gui.controls.announcing import announce
from urlprism.gui.controls.failures import describe_failure
from urlprism.gui.controls.widgets import Button, ElidedLabel, Label, row
from urlprism.gui.panes.anatomy import inks_of
from urlprism.gui.panes.link import Link
from urlprism.gui.state.examples import EXAMPLES
from urlprism.gui.state.session import Session
from urlprism.gui.text.editor import TextEditor
from urlprism.gui.text.field import EditorCard
from urlprism.gui.text.painting import Decoration, Emphasis, Ink
from urlprism.gui.text.sizes import character_count, sizes
from urlprism.gui.theme.look import look
from urlprism.output.coverage import not_read
from urlprism.report import Report
from urlprism.sources.item import Item, Unread
from urlprism.sources.paste import read_paste

_EXAMPLES_OFFERED = 3
_LARGEST_SHARE = 0.25  # Of the window's height.
_FRAME_HEIGHT = 44  # The margins and the footer.
_SIZE, _SIZE_IF_LONG = 16, 14


def _near(ordered: Sequence[Item | Unread], within: Span) -> range:
    """Locate those that start in a stretch, and the one before, which may reach into it."""
    first, last = (bisect_left(ordered, at, key=lambda each: each.span.start) for at in within)
    return range(max(0, first - 1), last)


class InputPane(EditorCard):
    def __init__(self, session: Session) -> None:
        editor = TextEditor(
            msg("Input"), size=_SIZE, placeholder=msg("Paste a URL, or type any text")
        )
        self.status = ElidedLabel(kind="muted")
        self.status.expect_keystrokes(QPalette.ColorRole.Base)
        self.invitation = QWidget()
        tries = [
            Button(example.title, partial(editor.set_text, example.text))
            for example in EXAMPLES[:_EXAMPLES_OFFERED]
        ]
        self.lessons = Button(msg("New to this? Take a lesson"))
        self.invitation.setLayout(
            row(
                Label(msg("Try an example:"), "muted"),
                *tries,
                ElidedLabel(msg("or the Examples menu"), "muted"),
                self.lessons,
            )
        )
        self.unwrapped = ElidedLabel(kind="muted")
        self.unwrap = Button("", lambda: session.set_unwrapping(not session.request.unwraps))
        self.progress = QProgressBar(textVisible=False)
        self._ticker = QTimer(self.progress, interval=100)
        self._ticker.timeout.connect(lambda: self.progress.setValue(int(100 * session.progress)))
        self.requests = Button("", lambda: session.recording_asked.emit(editor.text))
        self.requests.hide()
        footer = row(self.invitation, self.status, self.progress, 1, self.unwrapped, self.unwrap)
        footer.addWidget(self.requests)
        footer.setContentsMargins(2, 0, 0, 0)
        super().__init__(editor, footer)
        self._session = session
        self._link = Link(session, editor)
        self._is_changing = False
        editor.decorate, editor.inks = self._decorations, self._inks
        editor.diverts = session.divert_recording
        editor.edited.connect(self._pass_on)
        editor.line_count_changed.connect(self._grow)
        editor.resized.connect(self._grow)
        editor.refused.connect(self.complain)
        session.input_asked.connect(editor.set_text)
        session.change_asked.connect(self._change)
        session.working.connect(self._show_working)
        session.analysed.connect(self._refresh)

    def complain(self, message: Text) -> None:
        self.invitation.hide()
        self.status.say(message, "error")
        announce(self, self.status.text())

    def _grow(self) -> None:
        room = int(self.window().height() * _LARGEST_SHARE) - look().px(_FRAME_HEIGHT)
        self.editor.set_line_range(1, max(2, room // self.editor.metrics.line_height))

    def _pass_on(self, is_same: bool) -> None:
        # Until the analysis catches up, its spans don't fit this text.
        self._link.text = None
        self._session.set_text(
            self.editor.text, typed_at=self.editor.caret if is_same or self._is_changing else None
        )

    def _change(self, text: str) -> None:
        self._is_changing = True
        self.editor.finish_composing()
        self.editor.replace(*smallest_edit(self.editor.text, text))
        self._is_changing = False

    def _inks(self, within: Span) -> Iterator[Ink]:
        if self._link.text is not None:
            report = self._session.analysis.report
            for index in _near(report.items, within):
                yield from inks_of(report.trees[index], within, look().colours)

    def _decorations(self, within: Span) -> Iterator[Decoration]:
        if self._link.text is None:
            return
        analysis = self._session.analysis
        report = analysis.report
        if analysis.part:
            yield Decoration(analysis.part.span, Emphasis.PICKED)
        elif report.found is not analysis.input:
            for index in _near(report.items, within):
                yield Decoration(report.items[index].span, Emphasis.FOUND)
        for unread in (report.unread[index] for index in _near(report.unread, within)):
            yield Decoration(unread.span, Emphasis.UNREAD, not_read(unread, report.input))
        for span, finding in analysis.underlines:
            if span.overlaps(within):
                yield Decoration(span, Emphasis[finding.severity.name], finding.message)

    def _show_working(self) -> None:
        self.invitation.hide()
        self.status.say(facts(character_count(len(self.editor.text)), msg("working…")), "muted")
        self.progress.setValue(0)
        self.progress.show()
        self._ticker.start()

    def _offer_unwrapping(self, steps: Sequence[Text], *, unwraps: bool) -> None:
        where = msg("Taken out of {wrappers}") if unwraps else msg("Left in {wrappers}")
        self.unwrapped.say(where.fill(wrappers=all_of(steps)) if steps else "")
        self.unwrap.setVisible(bool(steps))
        if steps:
            self.unwrap.setAccessibleDescription(self.unwrapped.text())
            self.unwrap.say(msg("Don't unwrap") if unwraps else msg("Unwrap"))

    def _offer_requests(self, report: Report) -> None:
        exchanges = report.extract.exchanges if report.read is read_paste else ()
        redirects = any(each.redirects for each in exchanges)
        is_offered = len(exchanges) > 1 or (redirects and bool(exchanges[0].url))
        self.requests.setVisible(is_offered)
        if is_offered:
            action = msg("Follow the redirects") if redirects else msg("List the requests")
            self.requests.say(action)

    def _refresh(self) -> None:
        analysis = self._session.analysis
        text = analysis.input.text
        self._ticker.stop()
        self.progress.hide()
        if analysis.failure:
            self._link.text = None
            self.complain(describe_failure(analysis.failure))
            return
        self._link.text = analysis.input
        self.editor.set_size(_SIZE_IF_LONG if analysis.is_long else _SIZE)
        self.invitation.setVisible(not text)
        steps, unwraps = analysis.report.extract.wrappings, analysis.report.unwraps
        # The kind is that of the main item, so it would misname a command or a log around it.
        kind = None if steps and unwraps else analysis.report.kind.label
        status = facts(kind, *sizes(len(text), analysis.input_size), *analysis.tally)
        self.status.say(status if text else "", "muted")
        self._offer_unwrapping(steps, unwraps=unwraps)
        self._offer_requests(analysis.report)
        self.editor.repaint_changes()
        if analysis.part and not self.editor.hasFocus():
            self.editor.reveal(analysis.part.span)

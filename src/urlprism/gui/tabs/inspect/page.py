"""What one of the Inspect tab's own tabs holds."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from urlprism.base.messages import Text, msg
from urlprism.gui.controls.widgets import column
from urlprism.gui.state.analysis import Request
from urlprism.gui.tabs.inspect.bench import InspectBench
from urlprism.gui.tabs.inspect.shown_panes import ShownPanes
from urlprism.gui.text.editor import TextEditor
from urlprism.gui.text.history import History
from urlprism.report import Report
from urlprism.rules.rule import Severity
from urlprism.sources.exchange import Exchange
from urlprism.sources.paste import Reader, read_paste
from urlprism.url.part import Role

if TYPE_CHECKING:
    from urlprism.gui.markdown_preview import Writer

_LONGEST_TITLE_READ = 200


def title_of(report: Report) -> Text:
    """Name an input by its last path segment, or else its host, or else its first words."""
    names = [report.found.text, report.input]
    if host := report.root.child(Role.HOST):
        names.insert(0, host.plain)
    if path := report.root.child(Role.PATH):
        names.insert(0, next((each.plain for each in reversed(path.parts) if each.plain), ""))
    tidied = (" ".join(name[:_LONGEST_TITLE_READ].split()) for name in names)
    return next(filter(None, tidied), msg("New input"))


class InputPage(QWidget):
    """One input. A subclass may put a list in front of it, to pick inputs from."""

    changed = Signal()  # The title, the severity or the main editor may have.

    def __init__(self, shown: ShownPanes) -> None:
        super().__init__()
        self.bench = InspectBench(shown)
        self.tools = QWidget(self)  # Controls for the free end of the strip of tabs.
        self._name = self._named_text = ""
        self.box = column(self.bench)
        self.setLayout(self.box)
        self.bench.session.analysed.connect(self.changed)

    @property
    def text(self) -> str:
        return self.bench.input.editor.text

    @property
    def takes_any_text(self) -> bool:
        return True

    @property
    def is_blank(self) -> bool:
        return self.takes_any_text and not self.text

    @property
    def main_editor(self) -> TextEditor:
        return self.bench.input.editor

    @property
    def title(self) -> Text:
        if self._name and self.text == self._named_text:
            return self._name
        return title_of(self.bench.session.analysis.report)

    @property
    def severity(self) -> Severity | None:
        findings = self.bench.session.analysis.findings
        return findings[0].severity if findings else None

    @property
    def markdown_writer(self) -> "Writer | None":
        """Writes what is in front of the panes, if anything is."""
        return None

    def inspect(
        self,
        text: str,
        read: Reader = read_paste,
        name: str = "",
        earlier: tuple[Exchange, ...] = (),
    ) -> None:
        """Show a text. Its `name`, such as its file's, is the title until the text changes."""
        self._name, self._named_text = name, text if name else ""
        self.bench.input.editor.set_text(text)
        request = self.bench.session.request
        if (read, earlier) != (request.read, request.earlier):
            self.bench.session.change(read=read, earlier=earlier)
        self.show_bench()
        self.take_focus()

    def show_bench(self) -> None:
        """Bring the panes to the front."""

    def take_focus(self) -> None:
        (self.focusWidget() or self.main_editor).setFocus()

    def go_back(self) -> bool:
        return self.bench.session.go_back()

    def recipe(self) -> "Recipe":
        """Give a way to make this page again, which holds neither widgets nor a report."""
        name = self._name if self.text == self._named_text else ""
        return partial(_remade, self.bench.session.request, self.bench.input.editor.history, name)

    def discard(self) -> None:
        self.bench.session.set_text("")  # Ends any work, and frees the report at once.
        for widget in (self.tools, self):
            widget.hide()
            widget.deleteLater()


Recipe = Callable[[ShownPanes], InputPage]


def _remade(request: Request, history: History, name: str, shown: ShownPanes) -> InputPage:
    page = InputPage(shown)
    page.inspect(request.text, name=name)
    page.bench.input.editor.history = history
    page.bench.session.change(**request._asdict())
    return page

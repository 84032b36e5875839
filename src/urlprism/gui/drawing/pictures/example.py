"""What a picture is made from."""

from __future__ import annotations

from dataclasses import dataclass

from urlprism.base.spans import LinkedText, Span
from urlprism.codec.charsets import Charset
from urlprism.gui.state.analysis import Analysis, Request, analyse
from urlprism.gui.state.session import Selection
from urlprism.lessons.lesson import Page


@dataclass(frozen=True)
class Example:
    analysis: Analysis  # It holds the input, the charset and the picked part.
    selection: Selection | None = None  # Lit, explained, and kept in sight when text is cut.
    hops: tuple[str, ...] = ()  # Of the journey.
    step: int = -1  # Of the step-through, from 0. The last is also -1.

    @classmethod
    def on(cls, page: Page) -> Example:
        """Work one out without a window."""
        request = Request(page.input, charset=page.charset)
        report = request.new_report()
        analysis = analyse(request._replace(picked_part=page.picked_in(report)), report)
        return cls(analysis, page.selected and Selection(analysis.input, page.selected), page.hops)

    @property
    def charset(self) -> Charset:
        return self.analysis.report.charset

    def selected_in(self, text: LinkedText) -> Span | None:
        return self.selection and self.selection.within(text)

    def focus_in(self, text: LinkedText) -> Span | None:
        """Locate what must stay in sight: the selection, or else the gravest fault."""
        focus = self.analysis.focus
        if self.selection or not (focus and focus.finding):
            return self.selected_in(text)
        return self.analysis.input.project(focus.span, text)

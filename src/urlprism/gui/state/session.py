"""The state that the panes share: the input, what is picked, and the one selection."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from urlprism.base.spans import LinkedText, Span
from urlprism.base.work import checkpoint
from urlprism.codec.charsets import Charset
from urlprism.gui.state.analysis import Analysis, Request, analyse
from urlprism.gui.state.background import Background
from urlprism.gui.state.focus import PartPath
from urlprism.report import Report
from urlprism.sources.paste import read_paste
from urlprism.url.part import Part

_NOTHING_PICKED: dict[str, Any] = {"picked_part": None, "picked_layer": None, "peeling": None}


class Selection(NamedTuple):
    text: LinkedText
    span: Span

    def within(self, other: LinkedText) -> Span | None:
        return self.text.project(self.span, other)


class Session(QObject):
    analysed = Signal()
    requested = Signal()
    working = Signal()
    started_over = Signal()  # With another text, to which no earlier choice applies.
    # Carries the view that asked, which is left to do its own scrolling.
    lit = Signal(object)
    input_asked = Signal(object)  # Another text to inspect.
    change_asked = Signal(object)  # The same input, changed; what is picked stays picked.
    new_input_asked = Signal(object)  # A text to inspect beside this one.
    compare_asked = Signal(object)  # A text to compare with another.
    trace_asked = Signal(object, object)  # A value as it was meant, and as it arrives.
    pipeline_asked = Signal(object, object)  # A value, and the operations to put it through.
    recording_asked = Signal(object)  # A text whose requests are to be listed.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.request = Request()
        self.analysis = analyse(self.request, self.request.new_report())
        self.selection: Selection | None = None
        self.selector: object = None  # The view in which the selection was made.
        self.hover: Selection | None = None
        # The character before the caret: followed by the panes, but not lit.
        self.cursor: Selection | None = None
        # Where the panes open after a paste, until the user turns elsewhere. Not lit either.
        self.opening: Selection | None = None
        self.progress = 0.0  # Of the work in the background, from 0 to 1.
        self._typed_at: int | None = None
        self._background = Background(self)

    @property
    def busy(self) -> bool:
        return self._background.busy

    @property
    def point_of_interest(self) -> Selection | None:
        return self.hover or self.selection or self.cursor or self.opening

    def settled(self) -> Analysis:
        """Give the analysis of the input as it is now, waiting for it if need be."""
        self._background.finish()
        return self.analysis

    def current_report(self) -> Report:
        """Give the report of the input as it is now, at once: it may have yet to be worked out."""
        return self.request.new_report() if self.busy else self.analysis.report

    def set_text(self, text: str, *, typed_at: int | None = None) -> None:
        """Take new input. Typing keeps the user's choices; a paste or a command resets them."""
        self._typed_at = typed_at
        self.selection = self.hover = self.cursor = self.opening = None
        if typed_at is None or len(text) <= 1:  # A first character may have replaced it all.
            self.started_over.emit()
            self.change(text=text, **_NOTHING_PICKED, unwraps=True, read=read_paste, earlier=())
        else:
            peeling = self.request.peeling
            self.change(text=text, peeling=peeling and replace(peeling, forced_layers=frozenset()))

    def divert_recording(self, text: str) -> bool:
        """Have a HAR listed by its requests, which may be too many for one input."""
        if not text:
            return False  # An empty window needn't load the reader.
        from urlprism.sources.har.entries import STARTS_AS_HAR

        if is_har := bool(STARTS_AS_HAR.match(text)):
            self.recording_asked.emit(text)
        return is_har

    def set_charset(self, charset: Charset) -> None:
        self.change(charset=charset, peeling=None)

    def set_unwrapping(self, unwraps: bool) -> None:
        self.change(**_NOTHING_PICKED, unwraps=unwraps)

    def toggle_plus(self, layer: int) -> None:
        peeling = self.analysis.stack.peeling
        self.change(peeling=replace(peeling, plus_layers=peeling.plus_layers ^ {layer}))

    def toggle_forced(self, layer: int) -> None:
        peeling = self.analysis.stack.peeling
        self.change(peeling=replace(peeling, forced_layers=peeling.forced_layers ^ {layer}))

    def pick_part(self, path: PartPath | None, layer: int | None = None) -> None:
        if path != self.request.picked_part or layer not in (None, self.request.picked_layer):
            self.leave_opening()
            self.change(picked_part=path, picked_layer=layer, peeling=None)

    def picked_and_ancestors(self) -> list[Part]:
        """List the picked part and those that hold it, ending with the root."""
        root, path = self.analysis.report.outline, self.request.picked_part or ()
        return [part for depth in range(len(path), -1, -1) if (part := root.at(path[:depth]))]

    def leave_opening(self) -> None:
        self.opening = None

    def change(self, **choices: Any) -> None:
        request = self.request = self.request._replace(**choices)
        report = request.new_report()
        if report == self.analysis.report:
            # Keeping the report keeps the selection alive while only the choices change.
            report = self.analysis.report
        self.progress = 0.0
        self.requested.emit()
        job = partial(analyse, request, report, self._advance)
        self._background.run(job, self._accept, size=self._input_size())
        if self.busy:
            self.working.emit()

    def _input_size(self) -> int:
        """Count the input, or the picked part, which is longer if it came compressed."""
        path = self.request.picked_part
        part = None if path is None else self.analysis.report.outline.at(path)
        return max(len(self.request.text), len(part.raw.text) if part else 0)

    def _advance(self, fraction: float) -> None:
        checkpoint()  # A superseded job ends here, before it can move its successor's bar.
        self.progress = fraction

    def _accept(self, analysis: Analysis) -> None:
        if analysis.input is not self.analysis.input:
            self.selection = self.hover = None
            at = None if analysis.failure else self._typed_at  # A failure shows no text.
            self.cursor = Selection(analysis.input, Span(at - 1, at)) if at else None
            self.opening = analysis.focus and Selection(analysis.input, analysis.focus.span)
        self.analysis = analysis
        self.analysed.emit()
        self.lit.emit(None)

    def go_back(self) -> bool:
        """Drop the selection and the pick, as Esc does, and say whether there was either."""
        request, had_selection = self.request, self.selection is not None
        self.select(None, Span(0, 0), None)
        if self.request.picked_part is not None:
            self.pick_part(None)
        elif self.request.picked_layer is not None:
            self.change(picked_layer=None)
        return had_selection or self.request is not request

    def select(self, text: LinkedText | None, span: Span, origin: object) -> None:
        self.hover = self.selection = self.cursor = self.opening = None
        self.selector = origin
        if text and span.length:
            self.selection = Selection(text, span)
        elif text is self.analysis.input and text.text:
            self.cursor = Selection(text, Span(max(0, span.start - 1), max(1, span.start)))
        self.lit.emit(origin)

    def set_hover(self, text: LinkedText | None, span: Span | None, origin: object) -> None:
        hover = Selection(text, span) if text and span else None
        if hover != self.hover:
            self.hover = hover
            self.lit.emit(origin)

    def widen(self, text: LinkedText, span: Span) -> Span:
        """Grow a span to whole characters of the innermost layer: %C3 to %C3%A9."""
        report = self.analysis.report
        for stack in (self.analysis.stack, report.stack_of(report.item_at(text.to_input(span)))):
            inner = text.project(span, stack.as_bytes)
            whole = inner and stack.as_bytes.project(inner, text)
            # An escape is always shorter decoded; base64 is not grown to its neighbours.
            if whole and whole.covers(span) and whole.of(text.text).startswith("%"):
                return whole
        return span

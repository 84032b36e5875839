"""Works out all that the panes draw for one state of the window. Safe to run in a thread."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from urlprism.base.messages import Text, msg, plural, shortened
from urlprism.base.spans import LinkedText, Span
from urlprism.base.work import checkpoint
from urlprism.codec.charsets import UTF8, Charset
from urlprism.codec.contrast import meaning, reencoding_warning
from urlprism.codec.encoder import encode_linked
from urlprism.codec.errors import CodecError
from urlprism.codec.layers import Peeling, Stack
from urlprism.codec.modes import MAIN_MODES, Mode
from urlprism.codec.surrogates import exact_bytes
from urlprism.codec.verdicts import LayerVerdict, verdict
from urlprism.gui.state.focus import Focus, PartPath, faults_by_path, focus_of
from urlprism.gui.state.outline import Outline, outline_of
from urlprism.gui.state.reading import Reading, reading_of
from urlprism.gui.state.values import ByValue, by_value
from urlprism.output.coverage import all_clear
from urlprism.report import Report
from urlprism.rules.finding import Finding, tally
from urlprism.rules.rule import Severity
from urlprism.sources.exchange import Exchange
from urlprism.sources.paste import Reader, read_paste
from urlprism.url.delimiters import with_levels_apart
from urlprism.url.part import Part, Role

if TYPE_CHECKING:
    from urlprism.recovery.alternatives import Alternative
    from urlprism.url.destination import Destination

MOST_FINDINGS = 20
_MOST_UNDERLINES = 1000
# Two lines of a row of the stack. A search URL is short, and an OAuth request is long.
LONGEST_SHORT = 120
Error = TypeVar("Error", bound=Exception)


class Request(NamedTuple):
    text: str = ""
    base: str | None = None
    charset: Charset = UTF8
    unwraps: bool = True
    read: Reader = read_paste
    earlier: tuple[Exchange, ...] = ()  # The redirects that led to a recorded request.
    added_modes: tuple[Mode, ...] = ()
    filter: str = ""  # Of the parts.
    picked_part: PartPath | None = None
    peeling: Peeling | None = None  # None leaves the stack as the report has it.
    picked_layer: int | None = None

    def new_report(self) -> Report:
        return Report(self.text, self.base, self.charset, self.unwraps, self.read, self.earlier)


class Encoding(NamedTuple):
    mode: Mode
    result: LinkedText | CodecError
    meaning: Text


class NamedText(NamedTuple):
    """The text that a pane is pointed at, and the words for it in the pane's heading."""

    text: LinkedText
    name: Text


class Analysis(NamedTuple):
    report: Report
    input_size: int
    findings: list[Finding]
    findings_failure: Exception | None
    all_clear: Text | None
    faults: dict[PartPath, Finding]
    focus: Focus | None
    is_long: bool
    by_value: ByValue  # Empty for short input, whose layers can be seen whole.
    tally: Sequence[Text]
    underlines: list[tuple[Span, Finding]]
    readings: list[Alternative]
    outline: Outline
    reading: Reading | None  # Of the picked part, or else of the one with the gravest fault.
    standards: tuple[Text, bool] | None
    destination: Destination | None
    part: Part | None
    stack: Stack
    verdicts: tuple[LayerVerdict, ...]
    chosen_layer: int
    encoded: NamedText
    encodings: tuple[Encoding, ...]
    reencoding: Text | None
    bytes: NamedText
    bytes_size: int
    # If set, all else describes an empty input, so that nothing stale is shown or copied.
    failure: Exception | None = None

    @property
    def input(self) -> LinkedText:
        return self.report.source


def analyse(
    request: Request, report: Report, advance: Callable[[float], None] = lambda fraction: None
) -> Analysis:
    """`report` is the request's, perhaps partly worked out. `advance` hears how far the work is."""
    try:
        return _analyse(request, report, advance)
    except Exception as error:
        empty = Request()
        return _analyse(empty, empty.new_report(), advance)._replace(failure=_detached(error))


def _detached(error: Error) -> Error:
    """Cut an error from the frames that it passed, which hold a whole analysis in a cycle."""
    error.__traceback__ = error.__context__ = error.__cause__ = None
    return error


def _findings(report: Report) -> tuple[list[Finding], Exception | None]:
    try:
        for finding in report.findings[:MOST_FINDINGS]:
            checkpoint()
            _ = finding.fix
    except Exception as error:  # One faulty rule must not take the other panes with it.
        return [], _detached(error)
    return report.findings, None


def _analyse(request: Request, report: Report, advance: Callable[[float], None]) -> Analysis:
    part = None if request.picked_part is None else report.outline.at(request.picked_part)
    stack = _stack_of(part, report)
    if request.peeling is not None:
        stack = stack.again(request.peeling)
    stack = with_levels_apart(stack)
    picked = request.picked_layer
    if picked is not None and picked > stack.depth:
        picked = None
    chosen = stack.depth if picked is None else picked
    encoded = _subject(part, stack, chosen if part else picked or 0)
    if part is None and picked is None:
        name = encoded.name if report.found is report.source else msg("the whole input")
        encoded = NamedText(report.source, name)
    shown = _subject(part, stack, chosen)
    if picked is None and stack.as_bytes is not stack.innermost:
        name = msg("{layer}, with bad escapes as bytes", layer=shown.name)
        shown = NamedText(stack.as_bytes, name)
    encodings = tuple(_encoding(encoded.text, m) for m in (*MAIN_MODES, *request.added_modes))
    advance(0.1)
    _ = report.outline
    advance(0.55)
    findings, findings_failure = _findings(report)
    advance(0.85)
    for text in (*stack.layers, shown.text, *(encoding.result for encoding in encodings)):
        if isinstance(text, LinkedText):
            checkpoint()
            _ = text.map  # Built here, so that painting never has to.
    nests = not (part or findings_failure or request.peeling) and report.nests_correctly
    faults = faults_by_path(findings, report.outline)
    is_long = len(request.text) > LONGEST_SHORT or len(report.items) > 1
    return Analysis(
        report=report,
        input_size=len(exact_bytes(request.text)),
        findings=findings,
        findings_failure=findings_failure,
        all_clear=None if findings or not report.input else all_clear(report),
        faults=faults,
        is_long=is_long,
        by_value=by_value(report.outline, faults) if is_long else ByValue([]),
        focus=focus_of(report, findings),
        tally=tally(findings),
        underlines=list(islice(_underlines(findings), _MOST_UNDERLINES)),
        readings=report.readings_of(part) if part else _first_readings(report, findings),
        outline=outline_of(report, findings, faults, request.filter, is_compact=is_long),
        reading=_reading(request.picked_part if part else None, stack, report, faults),
        standards=report.of_found.standards.summary() if report.kind.is_reference else None,
        destination=report.destination,
        part=part,
        stack=stack,
        verdicts=tuple(verdict(stack, index, nests=nests) for index in range(stack.depth + 1)),
        chosen_layer=chosen,
        encoded=encoded,
        encodings=encodings,
        reencoding=reencoding_warning(encoded.text.text),
        bytes=shown,
        bytes_size=len(request.charset.bytes_in(shown.text.text)),
    )


def _stack_of(part: Part | None, report: Report) -> Stack:
    if part is None:
        return report.found_stack
    return report.stack_of(report.item_holding(part)) if part.label else part.stack


def _reading(
    picked: PartPath | None, stack: Stack, report: Report, faults: dict[PartPath, Finding]
) -> Reading | None:
    path = picked or next(filter(None, faults), None)
    if path is None or (part := report.outline.at(path)) is None:
        return None
    return reading_of(path, part, stack if picked else _stack_of(part, report), faults.get(path))


def _underlines(findings: list[Finding]) -> Iterator[tuple[Span, Finding]]:
    for finding in findings:
        if finding.severity is not Severity.NOTE:
            yield from ((finding.hit.text.to_input(span), finding) for span in finding.hit.spans)


def _first_readings(report: Report, findings: list[Finding]) -> list[Alternative]:
    """Give the readings of bare text, or of the first value that seems to be in another charset."""
    if not report.input:
        return []  # An empty window needn't load the rules.
    part = next((each.hit.part for each in findings if each.rule.name == "legacy-charset"), None)
    if part is None and report.root.role is Role.VALUE and report.found is report.source:
        return [each for each in report.readings_of(report.root) if not each.is_charset]
    return report.readings_of(part) if part and not part.parts else []


def _subject(part: Part | None, stack: Stack, index: int) -> NamedText:
    name = _layer_name(index)
    if part:
        name = msg("{part}, {layer}", part=shortened(part.title, 20), layer=name)
    return NamedText(stack.layers[index], name)


def _layer_name(index: int) -> Text:
    first = (msg("as given"), msg("decoded once"), msg("decoded twice"))
    if index < len(first):
        return first[index]
    return plural("decoded {count} time", "decoded {count} times", index)


def _encoding(source: LinkedText, mode: Mode) -> Encoding:
    checkpoint()
    try:
        return Encoding(mode, encode_linked(source, mode), meaning(source.text, mode))
    except CodecError as error:
        return Encoding(mode, _detached(error), error.message)

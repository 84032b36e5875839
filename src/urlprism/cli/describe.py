"""Lays a report out for people."""

from collections.abc import Iterable, Iterator, Sequence

from urlprism.codec.encoder import encode_with
from urlprism.codec.errors import CodecError
from urlprism.codec.modes import MAIN_MODES
from urlprism.codec.verdicts import plus_reading, verdict
from urlprism.report import Report
from urlprism.rules.rule import Finding
from urlprism.tracing.result import Trace
from urlprism.url.comparison import Comparison
from urlprism.url.kinds import Kind
from urlprism.url.part import Part
from urlprism.url.standards import Agreement, Standards
from urlprism.wording import counted, listed

Row = tuple[str, str]


def section(title: str, rows: Iterable[Row]) -> Iterator[str]:
    table = list(rows)
    if table:
        yield title
        width = min(32, max(len(name) for name, _ in table))
        yield from (f"  {name:{width}}  {value}" for name, value in table)


def describe_finding(finding: Finding, text: str, line: int | None = None) -> Iterator[str]:
    """Give a line in the form that compilers use, then the details."""
    position = f"{line or 1}:{finding.span.start + 1}"
    yield f"{position}: {finding.severity}: {finding.message} [{finding.rule.name}]"
    yield f"  {finding.advice}"
    if finding.fix:
        yield f"  {'Safe fix' if finding.fix.safe else 'Fix'}: {finding.fix.preview(text)}"


def describe_report(report: Report) -> Iterator[str]:
    if report.unwrapped.steps:
        yield from section("Unwrapped", [(listed(report.unwrapped.steps), report.found.text)])
    yield from section("Findings", ((each.severity, each.message) for each in report.findings))
    yield from section("Encoded", _encodings(report))
    yield from section("Decode stack", _layers(report))
    yield from section("Other readings", ((how, text) for text, how in report.readings))
    yield from section(f"Parts of {report.kind.explanation}", _parts(report.parts, ""))
    if report.kind not in (Kind.TEXT, Kind.QUERY):
        standards = report.of_found.standards
        yield from section(standards.summary()[0], _standards(standards))


def _parts(parts: Sequence[Part], indent: str) -> Iterator[Row]:
    for part in parts:
        notes = [counted(part.stack.depth, "layer")] * (part.is_escaped and part.stack.depth > 1)
        notes += ["no value"] * (not part.has_value) + [part.note] * bool(part.note)
        yield indent + part.title, part.plain + (f"  ({', '.join(notes)})" if notes else "")
        yield from _parts(part.parts, indent + "  ")


def _standards(standards: Standards) -> Iterator[Row]:
    yield (
        "browser",
        standards.browser.href if standards.browser else str(standards.browser_rejection),
    )
    rfc = standards.rfc
    yield "RFC 3986", str(rfc.rejection or rfc.resolved or "valid")
    for row in standards.rows:
        if row.agreement is not Agreement.SAME and row.name != "resolved":
            yield row.name, f"browser: {row.browser or '(none)'}  RFC 3986: {row.rfc or '(none)'}"
    yield from standards.other_forms


def describe_comparison(comparison: Comparison) -> Iterator[str]:
    yield f"{comparison.verdict}: {comparison.explanation}"
    for difference in (*comparison.differences, *comparison.spellings):
        sides = (("A", difference.a), ("B", difference.b))
        rows = [(side, text) for side, text in sides if text is not None]
        yield from section(f"{difference.label}: {difference.how.words}", rows)
    for side, steps in zip("AB", comparison.steps, strict=True):
        yield from section(f"Normalising {side}", steps)


def describe_trace(result: Trace) -> Iterator[str]:
    if not result.explanations:
        yield result.why_not
    for number, explanation in enumerate(result.explanations, 1):
        rows = [("  sent", result.sent)]
        for index, step in enumerate(explanation.steps):
            mark = "✖" if index == explanation.diagnosis.step else " "
            rows.append((f"{mark} {step.operation.title}", step.text or ""))
            rows += [("", f"({step.also})")] * bool(step.also)
        yield from section(f"{number}. {explanation.diagnosis.summary}", rows)
        yield from filter(None, [explanation.diagnosis.advice])


def _encodings(report: Report) -> Iterator[Row]:
    for mode in MAIN_MODES:
        try:
            yield mode.title, encode_with(report.input, mode)
        except CodecError as error:
            yield mode.title, f"(throws URIError: {error})"


def _layers(report: Report) -> Iterator[Row]:
    for index, layer in enumerate(report.layers):
        words = verdict(report.stack, index)
        yield f"{index} {words.label}", f"{layer.text}  ({words.summary})"
        if words.note:
            yield "", words.note
    if other := plus_reading(report.stack):
        yield "", other

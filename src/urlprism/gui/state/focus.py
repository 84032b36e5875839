"""Finds where the panes open: at the gravest finding, or else at the first escape."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText, Span
from urlprism.base.work import checkpoint
from urlprism.codec.escapes import HEX, NESTED_ESCAPE
from urlprism.report import Report
from urlprism.rules.finding import Finding
from urlprism.rules.rule import Severity
from urlprism.url.part import Part

PartPath = tuple[int, ...]
MOST_FAULTS_MARKED = 1000
# Of all the escapes in a value, one that isn't ASCII has the most to show.
_HIGH_ESCAPE = lazy_pattern(f"(?:%(?:25)*[89A-F]{HEX}){{1,2}}")


class Focus(NamedTuple):
    span: Span  # In the input.
    path: PartPath  # To the innermost part there; empty if there is none.
    finding: Finding | None


def path_at(root: Part, span: Span) -> PartPath:
    """Descend to the innermost part that holds a stretch of the input, in its name or its value."""
    part, path = root, list[int]()
    while part.parts:
        index = bisect_right(part.parts, span.start, key=lambda child: child.span.end)
        if index == len(part.parts):
            break
        part = part.parts[index]
        if not Span((part.name_span or part.span).start, part.span.end).covers(span):
            break
        path.append(index)
    return tuple(path)


def path_of(finding: Finding, root: Part) -> PartPath:
    """Locate the part that a finding is about."""
    hit = finding.hit
    return path_to(hit.part, hit.text.to_input(hit.spans[0]), root)


def path_to(part: Part | None, span: Span, root: Part) -> PartPath:
    """Descend towards a stretch of the input, and stop at a part if it is on the way."""
    path = path_at(root, span)
    # A stretch that fills a value, such as a layer too many, also fills all that the value holds.
    return next((path[:depth] for depth in range(len(path)) if root.at(path[:depth]) is part), path)


def faults_by_path(findings: Sequence[Finding], root: Part) -> dict[PartPath, Finding]:
    """Give each part's gravest error or warning, the gravest first."""
    faults: dict[PartPath, Finding] = {}
    for finding in findings[:MOST_FAULTS_MARKED]:
        checkpoint()
        if finding.severity is not Severity.NOTE:
            faults.setdefault(path_of(finding, root), finding)
    return faults


def focus_of(report: Report, findings: Sequence[Finding]) -> Focus | None:
    if findings and findings[0].severity is not Severity.NOTE:
        hit = findings[0].hit
        span = _escape_in(hit.text, hit.spans[0]) or hit.text.to_input(hit.spans[0])
        return Focus(span, path_of(findings[0], report.outline), findings[0])
    for item in report.items:
        checkpoint()
        if escape := NESTED_ESCAPE.search(item.text.text):
            span = item.text.to_input(Span(*escape.span()))
            return Focus(span, path_at(report.outline, span), None)
    return None


def _escape_in(text: LinkedText, span: Span) -> Span | None:
    escape = _HIGH_ESCAPE.search(text.text, *span) or NESTED_ESCAPE.search(text.text, *span)
    return text.to_input(Span(*escape.span())) if escape else None

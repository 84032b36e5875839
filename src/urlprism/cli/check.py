"""The check command: findings, what was not read, and the safe fixes."""

from argparse import Namespace
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from urlprism.base.lazy import lazy
from urlprism.base.messages import Text, facts, joined, msg, render, shortened
from urlprism.cli.describe import indented
from urlprism.cli.inputs import on_all_cores, place_of
from urlprism.cli.status import BAD_INPUT, DONE, UsageError
from urlprism.cli.terminal import Output, complain
from urlprism.output.coverage import all_clear
from urlprism.output.problems import Contribution, Problems, contribution_of
from urlprism.report import Report
from urlprism.rules.finding import Finding, has_faults
from urlprism.rules.rule import Severity
from urlprism.sources.file_format import FileFormat
from urlprism.sources.records import Record
from urlprism.url.split import pieces

_LONGEST_QUOTED = 200


class _Said(NamedTuple):
    """What is written of one record. It is put into words where the record is checked."""

    status: int
    json: dict[str, Any] | None = None
    lines: Sequence[tuple[str, str]] = ()  # Each with its colour.
    fixed: str | None = None
    complaints: Sequence[str] = ()


def run_check(options: Namespace, output: Output) -> int:
    file_format = FileFormat(options.format or FileFormat.of(options.file or ""))
    if options.fix and file_format is FileFormat.HAR:
        raise UsageError(msg("a recording is evidence, so --fix leaves it alone"))
    if options.summary:
        return _summarise(options, output, file_format)
    check = partial(_check, options, file_format, output.is_terminal)
    return on_all_cores(options, output, check, partial(_write, output), file_format)


def _status(report: Report) -> int:
    return BAD_INPUT if has_faults(report.findings) else DONE


def _numbered(number: int, file_format: FileFormat) -> dict[str, int]:
    if file_format is FileFormat.HAR:
        return {"entry": number - 1}
    return {"line": number} if number else {}


def _contribute(record: Record) -> tuple[int, Contribution]:
    report = Report.of_record(record)
    return _status(report), contribution_of(report, record.number)


def _summarise(options: Namespace, output: Output, file_format: FileFormat) -> int:
    if options.fix:
        raise UsageError(msg("--summary and --fix can't be used together"))
    problems = Problems()

    def count(record: Record, seen: tuple[int, Contribution]) -> int:
        status, contribution = seen
        if record.text:
            problems.add(contribution)
        return status

    is_whole = False
    try:
        status = on_all_cores(options, output, _contribute, count, file_format)
        is_whole = True
        return status
    finally:  # What was read before a damaged place still counts.
        for problem in problems.listed:
            if options.json:
                output.json(problem.to_dict() | _numbered(problem.first, file_format))
                continue
            heading = joined(": ", [problem.severity, problem.counted])
            output.line(joined(" ", [heading, f"[{problem.rule}]"]), colour=problem.severity)
            place = place_of(problem.first, file_format) if problem.first else None
            output.lines(map(indented, [joined(": ", [place, problem.example]), problem.advice]))
        if (problems.records or is_whole) and not options.json:
            output.line(facts(problems.tally, problems.coverage))


def _check(options: Namespace, file_format: FileFormat, is_terminal: bool, record: Record) -> _Said:
    report = Report.of_record(record)
    if options.fix:
        report = report.with_safe_fixes()
    status = _status(report)
    entry = place_of(record.number, file_format) if file_format is FileFormat.HAR else None
    if options.json:
        if record.number and not (record.text or entry):
            return _Said(status)
        fixed = {"input": record.text, "fixed": report.input} if options.fix else {}
        return _Said(status, report.verdict_dict() | fixed | _numbered(record.number, file_format))
    lines = _Lines(report, record.number or 1, entry)
    if options.fix:
        faults = (each for each in report.findings if each.severity is not Severity.NOTE)
        complaints = [render(line) for line in (*map(lines.heading, faults), *lines.unread())]
        return _Said(status, fixed=report.input, complaints=complaints)
    written: list[tuple[Text, str]] = []
    for finding in report.findings:
        written.append((lines.heading(finding), finding.severity.value))
        written += [(line, "") for line in lines.details(finding)]
    if not report.findings and not record.number and is_terminal:
        written.append((all_clear(report), ""))
    written += [(line, "") for line in lines.unread()]
    return _Said(status, lines=[(render(line), colour) for line, colour in written])


def _write(output: Output, record: Record, said: _Said) -> int:
    if said.json:
        output.json(said.json)
    for line, colour in said.lines:
        output.line(line, colour)
    if said.fixed is not None:
        *first, last = said.fixed.split("\n")  # A terminal would mark each line break.
        for each in first:
            output.value(each)
        output.value(last, record.end)
    for complaint in said.complaints:
        output.flush()
        complain(complaint)
    return said.status


class _Lines:
    """Words a report in the form that compilers use."""

    def __init__(self, report: Report, first_line: int, entry: Text | None) -> None:
        self._report, self._first_line, self._entry = report, first_line, entry

    @lazy
    def _line_starts(self) -> list[int]:
        return [line.start for line in pieces(self._report.input, "\n")]

    def _position(self, offset: int) -> Text:
        if self._entry:
            return self._entry
        line = bisect_right(self._line_starts, offset) - 1
        return f"{self._first_line + line}:{offset - self._line_starts[line] + 1}"

    def heading(self, finding: Finding) -> Text:
        fields: list[Text] = [self._position(finding.span.start), finding.severity, finding.message]
        return joined(" ", [joined(": ", fields), f"[{finding.rule.name}]"])

    def details(self, finding: Finding) -> Iterator[Text]:
        if self._entry:  # No position in the file shows which text is meant.
            item = self._report.items[finding.item]
            yield indented(joined(": ", [item.label, shortened(item.text.text, _LONGEST_QUOTED)]))
        yield indented(finding.advice)
        if fix := finding.fix:
            offer = msg("Safe fix: {result}") if fix.safe else msg("Fix: {result}")
            yield indented(offer.fill(result=fix.preview(self._report.input)))

    def unread(self) -> Iterator[Text]:
        for span, why in self._report.unread:
            yield joined(": ", [self._position(span.start), "unread", why])

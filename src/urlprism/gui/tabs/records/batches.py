"""Reads and checks records, a batch at a time. Safe to run in a thread."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from urlprism.base.limits import MAX_LISTED_BYTES, MAX_LISTED_LINES, LimitError, utf8_size
from urlprism.base.messages import Text, cause_of, msg
from urlprism.base.work import checkpoint
from urlprism.base.workers import Workers, cores
from urlprism.gui.controls.widgets import shown
from urlprism.gui.platform.long_paste import LongPaste
from urlprism.gui.tabs.records.listed import Listed, ListedFile
from urlprism.output.digest import Digest, digest_of
from urlprism.output.problems import Problem, Problems
from urlprism.report import Report
from urlprism.rules.rule import Severity
from urlprism.sources.file_format import FileFormat
from urlprism.sources.files import check_recording_size, read_recording
from urlprism.sources.recording import Recording, read_har, recording_in
from urlprism.sources.records import Record, read_records

_BATCH_SECONDS = 0.1
# About a hundred lines. Checking more in a thread would starve the window of the interpreter.
_OWN_SHARE = 50_000
Advance = Callable[[float], None]  # Hears how far the present stage is, from 0 to 1.


class Verdict(NamedTuple):
    severity: Severity | None
    findings: Text
    keywords: str  # What the filter looks through, besides the text.
    problems: Sequence[Problem] = ()

    @property
    def has_fault(self) -> bool:
        return self.severity in (Severity.ERROR, Severity.WARNING)


class Batch(NamedTuple):
    """A log's lines come with their verdicts. A recording comes whole, before any verdict."""

    records: Sequence[Record] = ()
    verdicts: Sequence[Verdict] = ()
    problems: Sequence[Problem] | None = None  # All so far.
    coverage: Text = ""
    recording: Recording | None = None
    stopped: Text = ""  # Why not all is listed.


def batches_of(listed: Listed, advance: Advance) -> Iterator[Batch]:
    try:
        if isinstance(listed, ListedFile) and not listed.is_recording:
            yield from _checked(_lines(listed.path, advance))
            return
        recording = _recording(listed, advance)
        yield Batch(recording.records, recording=recording, stopped=recording.failure)
        for batch in _checked(_with_progress(recording.records, advance)):
            yield batch._replace(records=())
    except (OSError, LimitError) as error:
        yield Batch(stopped=cause_of(error))


def _recording(listed: Listed, advance: Advance) -> Recording:
    if isinstance(listed, ListedFile):
        return read_har(_pieces_of_file(listed.path, advance))
    if not listed.is_har:
        return recording_in(listed.text, Report(listed.text).extract.exchanges)
    if isinstance(listed.text, LongPaste):
        return read_har(_pieces_of_paste(listed.text, advance))
    check_recording_size(utf8_size(listed.text))
    return read_har(listed.text)


def _pieces_of_file(path: Path, advance: Advance) -> Iterator[str]:
    with path.open("rb") as file:
        check_recording_size(size := path.stat().st_size)
        for piece in read_recording(file):
            yield piece
            advance(file.tell() / max(1, size))


def _pieces_of_paste(paste: LongPaste, advance: Advance) -> Iterator[str]:
    check_recording_size(size := paste.size())
    done = 0
    for piece in paste.pieces():
        yield piece
        done += utf8_size(piece)
        advance(done / size)


def _with_progress(records: Sequence[Record], advance: Advance) -> Iterator[Record]:
    for index, record in enumerate(records):
        advance(index / len(records))
        yield record


def _lines(path: Path, advance: Advance) -> Iterator[Record]:
    with path.open("rb") as file:
        size, held = max(1, path.stat().st_size), 0
        records = (each for each in read_records(file, FileFormat.of(path)) if each.text)
        for count, record in enumerate(records):
            if count == MAX_LISTED_LINES or held > MAX_LISTED_BYTES:
                words = msg(
                    "the list ends before line {number}; urlprism check --file reads any size"
                )
                raise LimitError(words.fill(number=record.number))
            yield record
            held += utf8_size(record.text) + 1
            advance(min(1, held / size))


def _checked(records: Iterable[Record]) -> Iterator[Batch]:
    problems = Problems()
    read: list[Record] = []
    verdicts: list[Verdict] = []
    stopped: Text = ""
    due = monotonic() + _BATCH_SECONDS
    try:
        with Workers(digest_of, Record.cost, count=cores(), own_share=_OWN_SHARE) as workers:
            for record, digest in workers.map(records):
                checkpoint()
                read.append(record)
                verdicts.append(_verdict(digest, problems))
                if monotonic() > due:
                    yield Batch(read, verdicts, problems.listed, problems.coverage)
                    read, verdicts, due = [], [], monotonic() + _BATCH_SECONDS
    except (OSError, LimitError) as error:
        stopped = cause_of(error)
    yield Batch(read, verdicts, problems.listed, problems.coverage, stopped=stopped)


def _verdict(digest: Digest, problems: Problems) -> Verdict:
    keywords = f"{shown(digest.findings)}\n{digest.rules}"
    return Verdict(digest.severity, digest.findings, keywords, problems.add(digest.contribution))

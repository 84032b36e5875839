"""Feeds a command its inputs: an argument, lines, or one whole stream."""

import os
import select
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, nullcontext
from functools import partial
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from urlprism.base.languages import LANGUAGES, language, speaking
from urlprism.base.limits import LimitError, check_size
from urlprism.base.messages import Text, cause_of, joined, msg, plural
from urlprism.cli.status import BAD_INPUT, DONE, WRONG_USAGE, UsageError
from urlprism.cli.terminal import Output, complain, status_line
from urlprism.codec.surrogates import exact_bytes
from urlprism.sources.file_format import FileFormat
from urlprism.sources.files import DamagedFileError, read_lines, read_recording, read_whole
from urlprism.sources.records import Record, read_records

# Progress is shown only after both, so that a short run and typed lines leave no trace of it.
_QUIET_SECONDS, _QUIET_LINES = 0.5, 100
# Under a second of `check`. A shorter file is done before other processes would have started.
_OWN_SHARE = 1_000_000

Result = TypeVar("Result")
# Takes a text and its line number, which is 0 if it has none, and gives an exit status.
Handler = Callable[[str, int], int]


class _Refusal(NamedTuple):
    cause: Text
    status: int


def for_each_input(options: Namespace, output: Output, handle: Handler) -> int:
    return for_each_record(options, output, lambda record: handle(record.text, record.number))


def for_each_record(
    options: Namespace,
    output: Output,
    handle: Callable[[Record], int],
    file_format: FileFormat | None = None,
) -> int:
    """With no format, each line is a value by itself, whatever it holds."""
    status = DONE
    with closing(_inputs(options, output, file_format)) as records:
        for record in records:
            result = _attempt(handle, record)
            if isinstance(result, _Refusal):
                result = _refuse(record, result, output, file_format)
            status = max(status, result)
    return status


def on_all_cores(
    options: Namespace,
    output: Output,
    examine: Callable[[Record], Result],
    show: Callable[[Record, Result], int],
    file_format: FileFormat,
) -> int:
    """Show the records in order. `examine` may run in another process, so it must write nothing."""
    from urlprism.base.workers import Workers, cores

    status = DONE

    def show_all(examined: Iterable[tuple[Record, Result | _Refusal]]) -> None:
        nonlocal status
        for record, result in examined:
            if isinstance(result, _Refusal):
                status = max(status, _refuse(record, result, output, file_format))
            else:
                status = max(status, show(record, result))

    is_one_input = options.text is not None or (options.whole and file_format is not FileFormat.HAR)
    count = 0 if is_one_input or cores() == 1 else cores()
    work = partial(_attempt_in, language().code, examine)
    with Workers(work, Record.cost, count=count, own_share=_OWN_SHARE) as workers:
        records = _inputs(options, output, file_format, lambda: show_all(workers.catch_up()))
        with closing(records):
            show_all(workers.map(records))
    return status


def _attempt_in(code: str, handle: Callable[[Record], Result], record: Record) -> Result | _Refusal:
    if language().code == code:
        return _attempt(handle, record)
    with speaking(LANGUAGES[code]):
        return _attempt(handle, record)


def _attempt(handle: Callable[[Record], Result], record: Record) -> Result | _Refusal:
    try:
        check_size(record.text)
        return handle(record)
    except UsageError:
        raise
    except ValueError as error:
        return _Refusal(
            cause_of(error), WRONG_USAGE if isinstance(error, LimitError) else BAD_INPUT
        )


def _refuse(
    record: Record, refusal: _Refusal, output: Output, file_format: FileFormat | None
) -> int:
    output.flush()
    place = place_of(record.number, file_format) if record.number else None
    complain(joined(": ", [place, refusal.cause]))
    return refusal.status


def _inputs(
    options: Namespace,
    output: Output,
    file_format: FileFormat | None,
    catch_up: Callable[[], None] = lambda: None,
) -> Generator[Record, None, None]:
    """`catch_up` is called when a pipe has run dry, to write all that is still owed."""
    if options.text is not None:
        if file_format in (None, FileFormat.LINES):
            yield Record(0, options.text)
        else:
            yield from _records(BytesIO(exact_bytes(options.text + "\n")), file_format)
        return
    from_file = options.file not in (None, "-")
    if not from_file and sys.stdin is None:
        raise UsageError(msg("standard input is closed; give TEXT or --file"))
    if not from_file and sys.stdin.isatty():
        keys = msg("Ctrl+Z and then Enter") if sys.platform == "win32" else msg("Ctrl+D")
        complain(
            msg("reading one input from the keyboard; {keys} ends", keys=keys)
            if options.whole
            else msg("reading one input a line from the keyboard; {keys} ends", keys=keys)
        )
    with Path(options.file).open("rb") if from_file else nullcontext(sys.stdin.buffer) as opened:
        stream = cast(BufferedIOBase, opened)
        if options.whole and file_format is not FileFormat.HAR:
            yield Record(0, read_whole(stream))
            return
        started, number = time.monotonic(), 0

        def before_waiting() -> None:
            if not _has_more_ready(stream):
                catch_up()
            output.flush()
            if number > _QUIET_LINES and time.monotonic() - started > _QUIET_SECONDS:
                status_line.show(_progress(number, stream))

        try:
            for record in _records(stream, file_format, before_waiting):
                yield record
                number = record.number
            catch_up()
        finally:
            status_line.wipe()


def _has_more_ready(stream: BufferedIOBase) -> bool:
    try:
        return stream.seekable() or bool(select.select([stream], [], [], 0)[0])
    except OSError:  # Windows can't ask this of a pipe.
        return False


def place_of(number: int, file_format: FileFormat | None) -> Text:
    if file_format is FileFormat.HAR:
        return msg("entry {index}", index=str(number - 1))  # From 0, as in the file's JSON.
    return msg("line {line}", line=str(number))


def _records(
    stream: BufferedIOBase,
    file_format: FileFormat | None,
    before_waiting: Callable[[], None] = lambda: None,
) -> Iterator[Record]:
    if file_format is None:
        yield from (Record(*line) for line in read_lines(stream, before_waiting))
        return
    if file_format is not FileFormat.HAR:
        yield from read_records(stream, file_format, before_waiting)
        return
    from urlprism.sources.recording import read_har

    recording = read_har(read_recording(stream))
    yield from recording.records
    if recording.failure:
        raise DamagedFileError(recording.failure)


def _progress(lines: int, stream: BufferedIOBase) -> Text:
    size = os.fstat(stream.fileno()).st_size if stream.seekable() else 0
    if not size:
        return plural("{count} line", "{count} lines", lines)
    percent = round(100 * stream.tell() / size)
    return plural("{count} line, {percent}%", "{count} lines, {percent}%", lines, percent=percent)

"""Reads inputs from a file or a pipe, however it was saved."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterable, Iterator
from io import BufferedIOBase, StringIO
from itertools import chain

import webencodings

from urlprism.base.limits import (
    MAX_INPUT_BYTES,
    MAX_RECORDING_BYTES,
    LimitError,
    check_size,
    too_large,
)
from urlprism.base.messages import MessageError, msg

_ONLY_LF, _ANY_END = "\n", ""  # As `open` takes them for its `newline`.
_CHUNK = 1 << 16
_LARGEST_FILE = 2 + 2 * MAX_INPUT_BYTES  # The largest input, saved as UTF-16.


class DamagedFileError(MessageError, OSError):
    """The rest of a file can't be read, as after any other failure of input."""


def read_whole(stream: BufferedIOBase) -> str:
    """Take everything as one exact input: a UTF-8 BOM and line ends are part of it."""
    data = stream.read(_LARGEST_FILE + 1)
    if len(data) > _LARGEST_FILE:
        raise too_large()
    text = "".join(_decoded([data]))
    if data.startswith(BOM_UTF8):
        text = "\ufeff" + text
    check_size(text)
    return text


def read_start(stream: BufferedIOBase) -> str:
    """Give enough of a file to tell what it is."""
    return next(_decoded(_chunks(stream, lambda: None)), "")


def check_recording_size(size: int) -> None:
    if size > MAX_RECORDING_BYTES:
        words = msg("the recording is larger than the limit of {size} MiB")
        raise LimitError(words.fill(size=MAX_RECORDING_BYTES >> 20))


def read_recording(stream: BufferedIOBase) -> Iterator[str]:
    """Give the text in pieces."""

    def chunks() -> Iterator[bytes]:
        size = 0
        while chunk := stream.read(_CHUNK << 4):
            check_recording_size(size := size + len(chunk))
            yield chunk

    return _decoded(chunks())


def read_lines(
    stream: BufferedIOBase, before_waiting: Callable[[], None] = lambda: None
) -> Iterator[tuple[int, str]]:
    """Yield each line that isn't empty, with its number. A CR by itself is part of its line."""
    for number, line in enumerate(read_lines_with_ends(stream, before_waiting), 1):
        if text := without_end(line):
            yield number, text


def without_end(line: str) -> str:
    return line.removesuffix("\n").removesuffix("\r")


def read_lines_with_ends(
    stream: BufferedIOBase, before_waiting: Callable[[], None] = lambda: None
) -> Iterator[str]:
    """Yield every line with its end, which is LF or CRLF."""
    start = stream.readline(3)
    # The decoder gives nothing until it has three bytes, which would hold up a line such as "&".
    is_padded = start[1:] == b"\n"
    chunks = chain([start[:1] + b" \n" if is_padded else start], _chunks(stream, before_waiting))
    lines = _split(_decoded(chunks), _ONLY_LF)
    if is_padded:
        yield next(lines)[0] + "\n"
    yield from lines


def read_table_lines(
    stream: BufferedIOBase, before_waiting: Callable[[], None] = lambda: None
) -> tuple[bool, Iterator[str]]:
    """Say if there is a byte order mark, and give each line with its end, which may be a CR."""
    start = stream.read(len(BOM_UTF8))
    lines = _split(_decoded(chain([start], _chunks(stream, before_waiting))), _ANY_END)
    return start.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)), lines


def _split(chunks: Iterable[str], newline: str) -> Iterator[str]:
    """Cut a line past the size limit just beyond it, so that it is refused but never held whole."""
    pending: list[str] = []
    pending_length, last_cr = 0, ""
    for chunk in chunks:
        # Only what follows a CR shows whether it is half of a CRLF.
        text = last_cr + chunk
        last_cr = "\r" if text.endswith("\r") else ""
        ended = StringIO(text.removesuffix("\r"), newline).readlines()
        rest = ended.pop() if ended and ended[-1][-1] not in (newline or "\r\n") else ""
        if ended:
            ended[0] = "".join([*pending, ended[0]])
            pending, pending_length = [], 0
        yield from ended
        if pending_length <= MAX_INPUT_BYTES + 1:
            pending.append(rest)
            pending_length += len(rest)
    if last := "".join(pending) + last_cr:
        yield last


def _chunks(stream: BufferedIOBase, before_waiting: Callable[[], None]) -> Iterator[bytes]:
    while True:
        before_waiting()
        if not (data := stream.read1(_CHUNK)):
            return
        yield data


def _decoded(chunks: Iterable[bytes]) -> Iterator[str]:
    try:
        yield from webencodings.iter_decode(chunks, webencodings.UTF8, errors="surrogateescape")[0]
    except UnicodeDecodeError as error:  # Only UTF-16 can fail: any byte in UTF-8 is kept.
        raise DamagedFileError(
            msg("the input is UTF-16 with half a character in it; save it again as UTF-8")
        ) from error

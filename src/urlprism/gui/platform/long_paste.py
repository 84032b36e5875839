"""Keeps a paste as bytes if it is past the size limit. To decode it whole would stop the window."""

from codecs import iterdecode
from collections.abc import Iterable, Iterator

from urlprism.base.limits import MAX_INPUT_BYTES, utf8_size

Blocks = Iterable[bytes | memoryview]  # Of UTF-8. Any thread may go through them, and many times.
_PIECE_BYTES = 1 << 20


class LongPaste(str):
    """The start of a text, long enough for any editor to refuse it. A HAR is read from the rest."""

    blocks: Blocks
    errors: str

    def size(self) -> int:
        return sum(map(len, self.blocks))

    def pieces(self) -> Iterator[str]:
        """Give all of the text, from its start."""
        return _decoded(self.blocks, self.errors)


def pasted_text(blocks: Blocks, errors: str = "surrogateescape") -> str:
    text, size = "", 0
    for piece in _decoded(blocks, errors):
        text += piece
        size += utf8_size(piece)
        if size > MAX_INPUT_BYTES:
            start = LongPaste(text)
            start.blocks, start.errors = blocks, errors
            return start
    return text


def _decoded(blocks: Blocks, errors: str) -> Iterator[str]:
    pieces = (
        bytes(block[start : start + _PIECE_BYTES])
        for block in blocks
        for start in range(0, len(block), _PIECE_BYTES)
    )
    return iterdecode(pieces, "utf-8", errors)

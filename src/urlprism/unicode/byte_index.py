"""Goes between characters and byte offsets in a long text without listing them all."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from urlprism.codec.charsets import UTF8, Charset

_BLOCK = 512


class ByteIndex:
    def __init__(self, text: str, charset: Charset = UTF8) -> None:
        self._text, self._bytes_in = text, charset.bytes_in
        blocks = (text[start : start + _BLOCK] for start in range(0, len(text), _BLOCK))
        self._offsets = [0, *accumulate(len(self._bytes_in(block)) for block in blocks)]

    @property
    def size(self) -> int:
        return self._offsets[-1]

    def offset_of(self, index: int) -> int:
        block = index // _BLOCK
        return self._offsets[block] + len(self._bytes_in(self._text[block * _BLOCK : index]))

    def bytes_from(self, offset: int) -> Iterator[tuple[int, int]]:
        """Yield each byte from an offset on, with the index of the character that it is part of."""
        block = bisect_right(self._offsets, offset) - 1
        position = self._offsets[block]
        for index in range(block * _BLOCK, len(self._text)):
            for byte in self._bytes_in(self._text[index]):
                if position >= offset:
                    yield byte, index
                position += 1

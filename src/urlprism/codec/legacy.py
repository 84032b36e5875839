"""Reads escapes in a charset other than UTF-8, where a literal letter can be half a character."""

import re
from collections.abc import Iterator

from urlprism.base.patterns import lazy_pattern
from urlprism.codec.charsets import Charset, Unit
from urlprism.codec.escapes import ESCAPE, HEX, unescape

_BYTE = lazy_pattern(f"%{HEX}{{2}}|.", re.DOTALL)
_FROM_AN_ESCAPE = lazy_pattern(f"%{HEX}{{2}}[\\0-\\x7f]*+")


def escaped_characters(text: str, charset: Charset) -> Iterator[Unit]:
    """Yield each character that starts with an escape, located in `text`."""
    read = _sequences if charset.is_multibyte else _single_bytes
    return read(text, charset)


def _single_bytes(text: str, charset: Charset) -> Iterator[Unit]:
    for escape in ESCAPE.finditer(text):
        char = charset.read(bytes.fromhex(escape[0][1:]))
        yield escape.start(), escape.end(), None if char == "\ufffd" else char


def _sequences(text: str, charset: Charset) -> Iterator[Unit]:
    for run in _FROM_AN_ESCAPE.finditer(text):
        data = unescape(run[0].encode())
        places = [*(byte.start() for byte in _BYTE.finditer(text, *run.span())), run.end()]
        position = 0
        for start, end, char in (*charset.units(data), (len(data), len(data), None)):
            for index in range(position, start):
                if places[index + 1] - places[index] > 1:
                    yield places[index], places[index + 1], chr(data[index])
            if end > start:
                yield places[start], places[end], char
            position = end

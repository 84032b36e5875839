"""Decodes all that can be read, and loses nothing of the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from urlprism.codec.escapes import (
    CHARACTER,
    ESCAPE_RUN,
    HEX,
    TAIL,
    bytes_of_run,
    has_stray_percent,
    unescape_well_formed,
)
from urlprism.codec.surrogates import exact_text
from urlprism.spans import BlockMap, ChangeMap, LinkedText, SpanMap

_READABLE = re.compile(CHARACTER)
_READABLE_RUN = re.compile(f"(?:{CHARACTER})++")
_READABLE_OR_BYTE = re.compile(f"{CHARACTER}|%{HEX}{{2}}")
# A block runs on past its size to the end of any character that it would cut.
_BLOCK = re.compile(f"(?s).{{1,1024}}(?:(?<=%){HEX}{{2}}|(?<=%{HEX}){HEX})?(?:{TAIL}){{0,3}}")


@dataclass(frozen=True)
class Reading:
    """How to read one layer."""

    plus_as_space: bool = False
    # An escape that isn't text becomes a raw byte; otherwise it stays as written.
    raw_bytes: bool = False


AS_WRITTEN = Reading()


def decode_clean(text: str) -> str | None:
    """Decode quickly, or give None if anything in the text needs a closer look."""
    if "%" not in text:
        return text
    try:
        data = text.encode()
        return None if has_stray_percent(data) else unescape_well_formed(data).decode()
    except UnicodeError:
        return None


def decode_tolerant(text: str, reading: Reading = AS_WRITTEN) -> str:
    if reading.plus_as_space:
        text = text.replace("+", " ")
    decoded = decode_clean(text)
    if decoded is not None:
        return decoded
    runs = ESCAPE_RUN if reading.raw_bytes else _READABLE_RUN
    return runs.sub(lambda run: exact_text(bytes_of_run(run[0])), text)


def decode_linked(source: LinkedText, reading: Reading = AS_WRITTEN) -> LinkedText:
    text = source.text
    return LinkedText(decode_tolerant(text, reading), source, lambda: _map(text, reading))


def _map(text: str, reading: Reading) -> SpanMap:
    blocks = _BLOCK.findall(text) or [""]
    return BlockMap(
        map(len, blocks),
        (len(decode_tolerant(block, reading)) for block in blocks),
        lambda index: ChangeMap(_replaced(blocks[index], reading)),
    )


def _replaced(text: str, reading: Reading) -> Iterator[tuple[int, int, int]]:
    pattern = _READABLE_OR_BYTE if reading.raw_bytes else _READABLE
    if reading.plus_as_space:
        pattern = re.compile(rf"\+|{pattern.pattern}")
    return ((*match.span(), 1) for match in pattern.finditer(text))

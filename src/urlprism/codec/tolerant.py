"""Decodes all that can be read, and loses nothing of the rest."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import BlockMap, ChangeMap, Edit, LinkedText, Span, SpanMap, apply_edits
from urlprism.codec.charsets import UTF8, Charset
from urlprism.codec.encoder import escaped
from urlprism.codec.escapes import (
    CHARACTER,
    ESCAPE_RUN,
    HEX,
    TAIL,
    bytes_of_run,
    has_stray_percent,
    unescape,
    unescape_well_formed,
)
from urlprism.codec.legacy import escaped_characters
from urlprism.codec.surrogates import exact_text

_READABLE = lazy_pattern(CHARACTER)
# With its first character outside the repeat, a search can skip to the next %.
_READABLE_RUN = lazy_pattern(f"(?:{CHARACTER})(?:{CHARACTER})*+")
_READABLE_OR_BYTE = lazy_pattern(f"{CHARACTER}|%{HEX}{{2}}")
_OPEN_PERCENT = lazy_pattern(f"%{HEX}?\\Z")
_FEW_ESCAPES = 2  # So few are read one by one as fast as all at once, which may fail.
_BLOCK_SIZE = 1024
_REST_OF_ESCAPE = f"(?<=%){HEX}{{2}}|(?<=%{HEX}){HEX}"
_REST_OF_CHARACTER = f"(?:{TAIL}){{0,3}}"
# A block runs on past its size to the end of any character that it would cut.
_BLOCK = lazy_pattern(f"(?s).{{1,{_BLOCK_SIZE}}}(?:{_REST_OF_ESCAPE})?{_REST_OF_CHARACTER}")


class DecodeOptions(NamedTuple):
    """How to read one layer."""

    plus_as_space: bool = False
    # An escape that isn't text becomes a raw byte; otherwise it stays as written.
    raw_bytes: bool = False
    charset: Charset = UTF8

    def write_back(self, decoded: LinkedText, edits: Sequence[Edit]) -> list[Edit]:
        """Encode edits of a decoded text, with spaces in the style that its source has."""
        source = decoded.source.text if decoded.source else ""
        written, floor = [], 0
        for span, new in edits:
            start, end = decoded.map.to_source(span)
            # A stray % just before the edit could join with what follows it into an escape.
            if stray := _OPEN_PERCENT.search(source, max(floor, start - 2), start):
                start, new = stray.start(), stray[0] + new
            spelled = escaped(new, self.charset)
            if self.plus_as_space and " " in new and "+" in source:
                spelled = spelled.replace("%20", "+")
            written.append(Edit(Span(start, end), spelled))
            floor = end
        return written


AS_WRITTEN = DecodeOptions()


def decode_clean(text: str) -> str | None:
    """Decode quickly, or give None if anything in the text needs a closer look."""
    if "%" not in text:
        return text
    try:
        data = text.encode()
        return None if has_stray_percent(data) else unescape_well_formed(data).decode()
    except UnicodeError:
        return None


def decode_tolerant(text: str, options: DecodeOptions = AS_WRITTEN) -> str:
    if options.plus_as_space:
        text = text.replace("+", " ")
    if not options.charset.is_utf8:
        return _decode_legacy(text, _bytes_if_ascii(text), options)
    if text.count("%") > _FEW_ESCAPES and (decoded := decode_clean(text)) is not None:
        return decoded
    runs = ESCAPE_RUN if options.raw_bytes else _READABLE_RUN
    return runs.sub(lambda run: exact_text(bytes_of_run(run[0])), text)


def decode_in_each(text: str, charsets: Iterable[Charset], *, plus_as_space: bool) -> Iterator[str]:
    """Give what `decode_tolerant` gives in each of some legacy charsets, unescaping only once."""
    text = text.replace("+", " ") if plus_as_space else text
    data = _bytes_if_ascii(text)
    return (_decode_legacy(text, data, DecodeOptions(charset=each)) for each in charsets)


def _bytes_if_ascii(text: str) -> bytes | None:
    return unescape(text.encode()) if text.isascii() else None


def _decode_legacy(text: str, data: bytes | None, options: DecodeOptions) -> str:
    if data is not None and not options.charset.is_multibyte:
        decoded = options.charset.read(data)
        if "\ufffd" not in decoded:
            return decoded
    return apply_edits(text, _legacy_edits(text, options))


def _legacy_edits(text: str, options: DecodeOptions) -> Iterator[Edit]:
    for start, end, char in escaped_characters(text, options.charset):
        if char is None and options.raw_bytes:
            char = unescape(text[start:end].encode()).decode("ascii", "surrogateescape")
        if char is not None:
            yield Edit(Span(start, end), char)


def decode_linked(
    source: LinkedText, options: DecodeOptions = AS_WRITTEN, keep: Sequence[Span] = ()
) -> LinkedText:
    """Decode one layer, but for the escapes in `keep`."""
    text = source.text
    if keep:
        decoded = "".join(
            piece if is_kept else decode_tolerant(piece, options)
            for piece, is_kept in _pieces(text, keep)
        )
    else:
        decoded = decode_tolerant(text, options)
    return DecodedText(decoded, source, options, keep)


class DecodedText(LinkedText):
    """Each layer of each value is one, so it does without closures for its map and its edits."""

    __slots__ = ("_keep", "_options")

    def __init__(
        self, text: str, source: LinkedText, options: DecodeOptions, keep: Sequence[Span] = ()
    ) -> None:
        super().__init__(text, source)
        self._options, self._keep = options, keep

    def _build_map(self) -> SpanMap:
        assert self.source is not None
        return _map(self.source.text, self._options, self._keep)

    def _write_back(self, edits: Sequence[Edit]) -> list[Edit]:
        return self._options.write_back(self, edits)


def _pieces(text: str, keep: Sequence[Span]) -> Iterator[tuple[str, bool]]:
    position = 0
    for span in keep:
        yield text[position : span.start], False
        yield span.of(text), True
        position = span.end
    yield text[position:], False


def _map(text: str, options: DecodeOptions, keep: Sequence[Span]) -> SpanMap:
    if len(text) <= _BLOCK_SIZE and not keep:
        return ChangeMap(_replaced(text, options))
    blocks = [
        (block, is_kept)
        for piece, is_kept in _pieces(text, keep)
        # Only UTF-8 shows where a character starts, so other charsets aren't cut into blocks.
        for block in (_BLOCK.findall(piece) if options.charset.is_utf8 else filter(None, [piece]))
    ]

    def map_of_block(index: int) -> SpanMap:
        block, is_kept = blocks[index]
        return ChangeMap(() if is_kept else _replaced(block, options))

    return BlockMap(
        (len(block) for block, _ in blocks),
        (len(block if is_kept else decode_tolerant(block, options)) for block, is_kept in blocks),
        map_of_block,
    )


def _replaced(text: str, options: DecodeOptions) -> Iterator[tuple[int, int, int]]:
    if not options.charset.is_utf8:
        return ((*span, len(char)) for span, char in _legacy_edits(text, options))
    pattern = _READABLE_OR_BYTE if options.raw_bytes else _READABLE
    if options.plus_as_space:
        pattern = re.compile(rf"\+|{pattern.pattern}")
    return ((*match.span(), 1) for match in pattern.finditer(text))

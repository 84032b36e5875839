"""Unpacks base64 (RFC 4648, sections 4 and 5), with a map and a way back."""

import base64
import binascii
import codecs
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from urlprism.base.messages import msg
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import (
    Change,
    ChangeMap,
    Edit,
    LinkedText,
    NotEditableError,
    Span,
    WriteBack,
    apply_edits,
)
from urlprism.codec.charsets import Charset
from urlprism.codec.surrogates import exact_bytes
from urlprism.unicode.byte_index import ByteIndex

_DIGIT, _URL_SAFE_DIGIT, _PADDING = "[A-Za-z0-9+/]", "[A-Za-z0-9_-]", "={0,2}"
_BASE64 = lazy_pattern(f"(?:{_DIGIT}++|{_URL_SAFE_DIGIT}++){_PADDING}")
# PEM breaks lines after 64 digits, and MIME after 76.
_IN_LINES = lazy_pattern(rf"(?:{_DIGIT}{{64,76}}\r?\n)++{_DIGIT}*+{_PADDING}\s*")
_WHITESPACE = lazy_pattern(r"[\t\n\f\r ]+")
_UTF16_BY_MARK = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# A sentence may hold a joiner or a no-break space, which aren't "printable"; junk holds many.
_MOST_UNPRINTABLE = 1 / 8


def base64_bytes(text: str) -> bytes | None:
    """Decode either alphabet, padded or not. Spare bits must be zero, as every encoder has them."""
    if not _BASE64.fullmatch(text) or (text.endswith("=") and len(text) % 4):
        return None
    bare = text.rstrip("=").replace("-", "+").replace("_", "/")
    try:
        data = binascii.a2b_base64(bare + "==")
    except binascii.Error:
        return None
    return data if base64.b64encode(data).rstrip(b"=") == bare.encode() else None


def packed_bytes(value: str) -> bytes | None:
    """Decode base64 that may be broken into lines."""
    is_in_lines = "\n" in value and _IN_LINES.fullmatch(value)
    return base64_bytes(_WHITESPACE.sub("", value) if is_in_lines else value)


def readable_text(data: bytes) -> str | None:
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return None
    return text if is_readable(text) else None


def is_readable(text: str) -> bool:
    if text.isprintable():
        return True
    hidden = [char for char in text if not char.isprintable() and char not in "\t\r\n"]
    has_controls = any(char < "\N{NO-BREAK SPACE}" for char in hidden)
    return not has_controls and len(hidden) <= len(text) * _MOST_UNPRINTABLE


def without_line_breaks(value: LinkedText) -> LinkedText:
    return without_whitespace(value) if _IN_LINES.fullmatch(value.text) else value


def without_whitespace(value: LinkedText) -> LinkedText:
    gaps = [Edit(Span(*gap.span()), "") for gap in _WHITESPACE.finditer(value.text)]
    return value.edited(gaps) if gaps else value


def is_url_safe(packed: str) -> bool:
    return "-" in packed or "_" in packed or len(packed) % 4 != 0


def repacking(
    prepare: Callable[[str], bytes] = exact_bytes, *, may_be_url_safe: bool = True
) -> WriteBack:
    """Write the whole text back, in the alphabet and with the padding that its source has."""

    def write_back(text: LinkedText, edits: Sequence[Edit]) -> list[Edit]:
        old = text.source.text if text.source else ""
        new = base64.b64encode(prepare(apply_edits(text.text, edits))).decode()
        if may_be_url_safe and is_url_safe(old) and "+" not in old and "/" not in old:
            new = new.replace("+", "-").replace("/", "_")
        return [Edit(Span(0, len(old)), new.rstrip("=") if len(old) % 4 else new)]

    return write_back


def unpacked(value: LinkedText) -> LinkedText | None:
    """Give the text that base64 holds, or None if it isn't base64 or holds no text."""
    packed = without_line_breaks(value)
    data = base64_bytes(packed.text)
    text = data and readable_text(data)
    if not text:
        return None
    return LinkedText(text, packed, lambda: _Base64Map(text, len(packed.text)), repacking())


def declared_text(packed: LinkedText, data: bytes, charset: Charset) -> LinkedText | None:
    """Read the bytes of standard base64 in their charset, unless a byte order mark overrules it."""
    if codec := _UTF16_BY_MARK.get(data[:2]):
        text, prepare = data[2:].decode(codec, "replace"), partial(_with_mark, codec)
    elif charset.is_utf8 or data.startswith(codecs.BOM_UTF8):
        if not (exact := readable_text(data)):
            return None
        write_back = repacking(may_be_url_safe=False)
        return LinkedText(exact, packed, lambda: _Base64Map(exact, len(packed.text)), write_back)
    else:
        text, prepare = charset.read(data), partial(_all_in, charset)
    if not text or "\ufffd" in text or not is_readable(text):
        return None
    return linked_as_a_whole(text, packed, repacking(prepare, may_be_url_safe=False))


def _with_mark(codec: str, text: str) -> bytes:
    return f"\ufeff{text}".encode(codec, "surrogatepass")


def _all_in(charset: Charset, text: str) -> bytes:
    if lacking := next((char for char in text if charset.bytes_of(char) is None), None):
        raise NotEditableError(
            msg("{charset} has no “{character}”", charset=charset.title, character=lacking)
        )
    return charset.bytes_in(text)


def linked_as_a_whole(text: str, packed: LinkedText, write_back: WriteBack) -> LinkedText:
    """Link a text of which no part is in any one place of its source, as after compression."""
    whole = ChangeMap([(0, len(packed.text), len(text))])
    return LinkedText(text, packed, lambda: whole, write_back)


class _Base64Map:
    """Ties each character to the base64 digits that carry any of its bits."""

    def __init__(self, text: str, source_length: int) -> None:
        self._index = ByteIndex(text)
        self._length, self._source_length = len(text), source_length

    def to_source(self, span: Span) -> Span:
        start, end = map(self._index.offset_of, span)
        last = self._source_length if span.end == self._length else -(-end * 4 // 3)
        return Span(start * 4 // 3, last)

    def to_result(self, span: Span) -> Span:
        start, end = span.start * 3 // 4, min(-(-span.end * 3 // 4), self._index.size)
        if span.length == 0 or start >= end:
            return Span(0, 0)
        first, last = (next(self._index.bytes_from(offset))[1] for offset in (start, end - 1))
        return Span(first, last + 1)

    def changes(self, within: Span) -> Iterator[Change]:
        return iter(())

"""The one encoder behind every mode."""

import re
from functools import lru_cache

from urlprism.base.limits import check_size
from urlprism.base.messages import (
    Message,
    msg,
)
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import BlockMap, ChangeMap, LinkedText, SpanMap
from urlprism.codec.charsets import UTF8, Charset, charset_named
from urlprism.codec.errors import CodecError
from urlprism.codec.modes import COMPONENT, Mode, OnBadInput, Quirk
from urlprism.codec.platforms import encoder_named
from urlprism.codec.surrogates import (
    HIGH,
    LONE_SURROGATE,
    LOW,
    SURROGATE,
    exact_bytes,
    joined_pairs,
    raw_byte,
    well_formed,
)

_CHUNK = 1 << 15  # Small enough for the passes to stay in the cache.
_FILLER = b"\xff"  # Never part of the output, which is ASCII.
_BLOCK_SIZE = 256
# A block runs on past its size to the end of a surrogate pair that it would cut.
_BLOCK = lazy_pattern(f"(?s).{{1,{_BLOCK_SIZE}}}(?:(?<={HIGH}){LOW})?")


def encode(text: str, mode: str = "component", *, charset: str = "utf-8") -> str:
    """Percent-encode `text` as the function that `mode` names does.

    Raises `CodecError` where that function throws. A character that `charset` lacks is written
    as a browser writes it: an escaped HTML reference.
    """
    check_size(text)
    return encode_with(text, encoder_named(mode), charset_named(charset))


def encode_with(text: str, mode: Mode, charset: Charset = UTF8) -> str:
    if mode.quirks and Quirk.UTF16 in mode.quirks:
        return _changed_character(mode).sub(lambda char: _escape_units(char[0]), text)
    data = _bytes_of(text, mode)
    if charset.is_utf8:
        return encode_bytes(data, mode)
    return _encode_legacy(data.decode("utf-8", "surrogateescape"), mode, charset)


def escaped(text: str, charset: Charset = UTF8) -> str:
    """Encode a value for any place in a URL. Raw bytes stay the bytes that they are."""
    if charset.is_utf8:
        return encode_bytes(exact_bytes(text), COMPONENT)
    return _encode_legacy(text, COMPONENT, charset)


def _encode_legacy(text: str, mode: Mode, charset: Charset) -> str:
    @lru_cache(maxsize=4096)
    def spelled(piece: bytes | int) -> str:
        return encode_bytes(piece, mode) if isinstance(piece, bytes) else f"%26%23{piece}%3B"

    pieces = enumerate(re.split(f"({SURROGATE.pattern}+)", text))
    return "".join(
        spelled(exact_bytes(piece)) if index % 2 else "".join(map(spelled, charset.write(piece)))
        for index, piece in pieces
    )


@lru_cache(maxsize=4096)
def _escape_units(char: str) -> str:
    digits = char.encode("utf-16-be", "surrogatepass").hex(" ", 2).upper()
    return "".join(f"%{unit[2:]}" if unit < "0100" else f"%u{unit}" for unit in digits.split())


def encode_bytes(data: bytes, mode: Mode) -> str:
    if not data:
        return ""  # An empty window needs no tables.
    if len(data) > _CHUNK:
        starts = range(0, len(data), _CHUNK)
        return "".join([encode_bytes(data[start : start + _CHUNK], mode) for start in starts])
    # Each byte gets three slots, filled by one pass each, which keeps the loop in C.
    slots = bytearray(3 * len(data))
    slots[0::3], slots[1::3], slots[2::3] = map(data.translate, _slot_tables(mode))
    return slots.translate(None, _FILLER).decode("ascii")


def encode_linked(source: LinkedText, mode: Mode) -> LinkedText:
    return LinkedText(encode_with(source.text, mode), source, lambda: _map(source.text, mode))


def _bytes_of(text: str, mode: Mode) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        lone = LONE_SURROGATE.search(text)
    if lone and mode.on_bad_input is OnBadInput.THROW:
        raise CodecError(describe_surrogate(lone[0]), *lone.span())
    if mode.on_bad_input is OnBadInput.BYTES:
        return exact_bytes(joined_pairs(text))
    if Quirk.JAVA in mode.quirks:
        return joined_pairs(text).encode("utf-8", "replace")
    return well_formed(text).encode()


def describe_surrogate(char: str) -> Message:
    byte, code = raw_byte(char), f"U+{ord(char):04X}"
    if byte is not None:
        problem = msg("the raw byte {byte} (lone surrogate {code}) is not a character")
        return problem.fill(byte=f"{byte:02X}", code=code)
    return msg("{code} is a lone surrogate, half of a character", code=code)


@lru_cache(maxsize=128)
def _slot_tables(mode: Mode) -> tuple[bytes, bytes, bytes]:
    def spelling(byte: int) -> bytes:
        if byte == 0x20 and mode.space_as_plus:
            return b"+"
        escape = b"%%%02x" if Quirk.LOWER_HEX in mode.quirks else b"%%%02X"
        return bytes([byte]) if chr(byte) in mode.keeps else escape % byte

    table = b"".join(spelling(byte).ljust(3, _FILLER) for byte in range(256))
    return table[0::3], table[1::3], table[2::3]


@lru_cache(maxsize=128)
def _changed_character(mode: Mode) -> re.Pattern[str]:
    kept = re.escape("".join(sorted(mode.keeps)))
    return re.compile(f"{HIGH}{LOW}|" + (f"[^{kept}]" if kept else "(?s:.)"))


@lru_cache(maxsize=4096)
def _length_of(char: str, mode: Mode) -> int:
    return len(encode_with(char, mode))


def _map(text: str, mode: Mode) -> SpanMap:
    if not text:
        return ChangeMap(())
    blocks = _BLOCK.findall(text)
    writes_units, second_slot = Quirk.UTF16 in mode.quirks, _slot_tables(mode)[1]

    def length(piece: str) -> int:
        if writes_units:
            return len(encode_with(piece, mode))
        # A byte takes three slots, unless it leaves its second empty.
        second_slots = _bytes_of(piece, mode).translate(second_slot)
        return 3 * len(second_slots) - 2 * second_slots.count(_FILLER)

    def map_of_block(index: int) -> SpanMap:
        changed = _changed_character(mode).finditer(blocks[index])
        return ChangeMap((*char.span(), _length_of(char[0], mode)) for char in changed)

    return BlockMap(map(len, blocks), map(length, blocks), map_of_block)

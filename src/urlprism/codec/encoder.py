"""The one encoder behind every mode."""

import re
from functools import lru_cache

from urlprism.codec.errors import CodecError
from urlprism.codec.modes import Mode, OnBadInput, mode_named
from urlprism.codec.surrogates import LONE_SURROGATE, raw_byte, well_formed
from urlprism.limits import check_size
from urlprism.spans import BlockMap, ChangeMap, LinkedText, SpanMap

_FILLER = b"\xff"  # Never part of the output, which is ASCII.
_BLOCK = re.compile("(?s).{1,512}(?:(?<=[\ud800-\udbff])[\udc00-\udfff])?")


def encode(text: str, mode: str = "component") -> str:
    """Percent-encode `text` as the function that `mode` names does.

    Raises `CodecError` where that function throws.
    """
    check_size(text)
    return encode_with(text, mode_named(mode))


def encode_with(text: str, mode: Mode) -> str:
    return encode_bytes(_bytes_of(text, mode), mode)


def encode_bytes(data: bytes, mode: Mode) -> str:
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
    return well_formed(text).encode()


def describe_surrogate(char: str) -> str:
    byte = raw_byte(char)
    if byte is not None:
        return f"the raw byte {byte:02X} (lone surrogate U+{ord(char):04X}) is not a character"
    return f"U+{ord(char):04X} is a lone surrogate, half of a character"


@lru_cache(maxsize=128)
def _slot_tables(mode: Mode) -> tuple[bytes, bytes, bytes]:
    def spelling(byte: int) -> bytes:
        if byte == 0x20 and mode.space_as_plus:
            return b"+"
        return bytes([byte]) if chr(byte) in mode.keeps else b"%%%02X" % byte

    table = b"".join(spelling(byte).ljust(3, _FILLER) for byte in range(256))
    return table[0::3], table[1::3], table[2::3]


@lru_cache(maxsize=128)
def _changed_character(mode: Mode) -> re.Pattern[str]:
    kept = re.escape("".join(sorted(mode.keeps)))
    return re.compile("[\ud800-\udbff][\udc00-\udfff]|" + (f"[^{kept}]" if kept else "(?s:.)"))


def _map(text: str, mode: Mode) -> SpanMap:
    blocks = _BLOCK.findall(text) or [""]

    @lru_cache(maxsize=1024)
    def length(piece: str) -> int:
        return len(encode_with(piece, mode))

    def map_of_block(index: int) -> SpanMap:
        changed = _changed_character(mode).finditer(blocks[index])
        return ChangeMap((*char.span(), length(char[0])) for char in changed)

    return BlockMap(map(len, blocks), map(length, blocks), map_of_block)

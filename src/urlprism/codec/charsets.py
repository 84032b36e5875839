"""The charsets of the WHATWG Encoding Standard, on top of Python's tables."""

import codecs
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from urlprism.base.lazy import lazy
from urlprism.base.messages import (
    MessageError,
    msg,
)
from urlprism.codec import japanese
from urlprism.codec.surrogates import SURROGATE, exact_bytes

# A stretch of bytes, and its text or None if it has none.
Unit = tuple[int, int, str | None]

_TWO_BYTES = rb"[\x81-\xfe][\x40-\x7e\x80-\xff]"
_FOUR_BYTES = rb"[\x81-\xfe][0-9][\x81-\xfe][0-9]"
_FOUR_BYTES_CUT_OFF = rb"[\x81-\xfe][0-9][\x81-\xfe]?\Z"
_JIS_X_0212 = rb"\x8f[\xa1-\xfe][\x80-\xff]"
# The bytes that each of the standard's multi-byte decoders takes together, valid or not.
_SEQUENCES = {
    "shift_jis": rb"[\x81-\x9f\xe0-\xfc][\x40-\xff]",
    "euc-jp": _JIS_X_0212 + rb"|[\x8e\x8f\xa1-\xfe][\x80-\xff]",
    "euc-kr": _TWO_BYTES,
    "big5": _TWO_BYTES,
    "gbk": b"|".join([_FOUR_BYTES, _FOUR_BYTES_CUT_OFF, _TWO_BYTES]),
    "iso-2022-jp": japanese.SHIFTED,
}
_SEQUENCES["gb18030"] = _SEQUENCES["gbk"]
# Where the standard and Python's tables part.
_CORRECTIONS = {
    "euc-jp": {b"\x8f\xa2\xb7": "\N{FULLWIDTH TILDE}"},
    "koi8-u": {b"\xae": "ў", b"\xbe": "Ў"},
    "windows-1255": {b"\xca": "\u05ba"},
    "gbk": {b"\x80": "€", b"\xa3\xa0": "\u3000", b"\xa8\xbc": "\u1e3f", b"\x815\xf47": "\ue7c7"},
}
_CORRECTIONS["gb18030"] = _CORRECTIONS["gbk"]
# A URL is never written in these; browsers use UTF-8 in their place.
_NOT_FOR_URLS = ("utf-16be", "utf-16le", "replacement")


@dataclass(frozen=True)
class Charset:
    """An encoding, by its name in the Encoding Standard."""

    name: str

    @lazy
    def title(self) -> str:
        special = {"shift_jis": "Shift_JIS", "big5": "Big5"}
        is_upper = self.name.startswith(("utf", "euc", "gb", "iso", "koi", "ibm"))
        return special.get(self.name, self.name.upper() if is_upper else self.name)

    @lazy
    def is_utf8(self) -> bool:
        return self.name == "utf-8"

    @lazy
    def is_multibyte(self) -> bool:
        return self.name in _SEQUENCES

    def units(self, data: bytes) -> Iterator[Unit]:
        """Read all but the ASCII of some bytes, one character at a time."""
        read, search, position = _reader(self.name), _unit(self.name).search, 0
        while match := search(data, position):
            start, position = match.span()
            text = read(match[0])
            # A digit can only be here as the start of four bytes that were cut off.
            if text is None and position - start == 2 and 0x40 <= data[start + 1] < 0x80:
                position -= 1  # An ASCII byte that completes no character stands for itself.
            yield start, position, text

    def read(self, data: bytes) -> str:
        """Decode as a browser does, with U+FFFD for what can't be read."""
        if self.is_utf8:
            return data.decode("utf-8", "replace")
        if not self.is_multibyte:
            return codecs.charmap_decode(data, "replace", _characters_by_byte(self.name))[0]
        pieces, position = [], 0
        for start, end, text in self.units(data):
            pieces += [data[position:start].decode(), "\ufffd" if text is None else text]
            position = end
        return "".join([*pieces, data[position:].decode()])

    def bytes_of(self, char: str) -> bytes | None:
        """Give a character's bytes, or None if the charset lacks it."""
        if self.is_utf8 or char.isascii() or SURROGATE.match(char):
            return exact_bytes(char)
        if self.name == "iso-2022-jp":
            return next((p for p in self.write(char) if isinstance(p, bytes) and p), None)
        if self.name in ("shift_jis", "euc-jp"):
            char = japanese.STAND_INS.get(char, char)
        if char.isascii():
            return char.encode()
        data = _bytes_by_character(self.name).get(char)
        if data is None and self.name == "gb18030" and char != "\ue5e5":
            return b"\x815\xf47" if char == "\ue7c7" else char.encode("gb18030")
        return data

    def bytes_in(self, text: str) -> bytes:
        """Give the bytes of the characters that the charset has."""
        if self.is_utf8:
            return exact_bytes(text)
        return b"".join(piece for piece in self.write(text) if isinstance(piece, bytes))

    def write(self, text: str) -> Iterator[bytes | int]:
        """Yield bytes, and the code point of each character that the charset lacks."""
        if self.name == "iso-2022-jp":
            return japanese.write_shifted(text, _bytes_by_character("euc-jp"))
        return (self.bytes_of(char) or ord(char) for char in text)


UTF8 = Charset("utf-8")


def charset_named(label: str) -> Charset:
    """Look up any of the standard's labels, such as latin1 or sjis."""
    if label == "utf-8":
        return UTF8
    import webencodings

    name = webencodings.LABELS.get(label.strip("\t\n\f\r ").lower())
    if name is None:
        raise MessageError(
            msg(
                "unknown charset '{label}'; give a WHATWG label such as windows-1252 or shift_jis",
                label=label,
            )
        )
    return UTF8 if name == "utf-8" or name in _NOT_FOR_URLS else Charset(name)


def python_codec(charset: Charset) -> str:
    import webencodings

    return str(webencodings.lookup(charset.name).codec_info.name)


@cache
def _unit(name: str) -> re.Pattern[bytes]:
    return re.compile(b"|".join(filter(None, [_SEQUENCES.get(name), rb"[\x80-\xff]"])))


def _decoded(data: bytes, *names: str) -> str | None:
    for codec in names:
        try:
            return data.decode(codec)
        except UnicodeDecodeError:
            continue
    return None


@cache
def _reader(name: str) -> Callable[[bytes], str | None]:
    codec = "gb18030" if name == "gbk" else python_codec(Charset(name))

    @lru_cache(maxsize=8192)
    def read(data: bytes) -> str | None:
        if corrected := _CORRECTIONS.get(name, {}).get(data):
            return corrected
        if name in japanese.READERS:
            return japanese.READERS[name](data)
        if name == "x-user-defined":
            return chr(0xF700 + data[0])
        if name == "big5":
            is_hong_kong = b"\xc6\xa1" <= data < b"\xc9" or data == b"\xf9\xfe"
            return _decoded(data, *([] if is_hong_kong else ["cp950"]), codec)
        text = _decoded(data, codec)
        is_unused_control = name.startswith("windows-") and data[0] < 0xA0
        return chr(data[0]) if text is None and is_unused_control else text

    return read


@cache
def _characters_by_byte(name: str) -> str:
    read = _reader(name)
    return "".join(
        chr(byte) if byte < 0x80 else read(bytes([byte])) or "\ufffd" for byte in range(256)
    )


@cache
def _bytes_by_character(name: str) -> dict[str, bytes]:
    read = _reader(name)
    sequences = [bytes([byte]) for byte in range(0x80, 0x100) if name != "gb18030"]
    if name in _SEQUENCES:
        # The encoders skip Hong Kong's additions, and Shift_JIS's duplicate and private rows.
        leads = range(0xA1 if name == "big5" else 0x81, 0xFF)
        skipped = range(0xED, 0xFA) if name == "shift_jis" else ()
        pairs = (bytes([a, b]) for a in leads if a not in skipped for b in range(0x40, 0xFF))
        sequences += filter(_unit(name).fullmatch, pairs)
    table = {text: data for data in reversed(sequences) if (text := read(data))}
    if name == "big5":
        table |= {text: data for data in sequences if (text := read(data)) and text in "═╞╡╪十卅"}
    return table

"""All that the bytes pane says about one character."""

import re
from functools import lru_cache
from typing import NamedTuple

from urlprism.base.messages import (
    Text,
    all_of,
    msg,
)
from urlprism.codec.charsets import UTF8, Charset
from urlprism.codec.encoder import encode_bytes, escaped
from urlprism.codec.modes import COMPONENT, MODES, URL_PARSER_MODES
from urlprism.codec.surrogates import SURROGATE, exact_bytes, raw_byte
from urlprism.unicode.classes import CharacterClass, character_class, role
from urlprism.unicode.names import code_point, full_name
from urlprism.unicode.visible import is_invisible, unicode_pattern

_MOST_SEARCHED = 5_000  # For a character to explain: all of a long URL, but not of a megabyte.


class CharacterFacts(NamedTuple):
    char: str
    glyph: str | None  # None if there is nothing to see.
    data: bytes
    is_character: bool  # As opposed to a raw byte or a lone surrogate.
    charset: Charset = UTF8

    @property
    def code(self) -> Text:
        return msg("no text") if raw_byte(self.char) is not None else code_point(self.char)

    @property
    def hex(self) -> str:
        return self.data.hex(" ").upper()

    @property
    def escape(self) -> str:
        return encode_bytes(self.data, COMPONENT)

    @property
    def in_legacy_charset(self) -> Text:
        title = self.charset.title
        if not self.data:
            return msg(
                "{charset} lacks it, so a form sends {reference} instead.",
                charset=title,
                reference=escaped(self.char, self.charset),
            )
        utf8 = exact_bytes(self.char).hex(" ").upper()
        return msg(
            "The {charset} table gives {bytes}. UTF-8 gives {utf8}.",
            charset=title,
            bytes=self.hex,
            utf8=utf8,
        )

    @property
    def title(self) -> str:
        start = self.hex if raw_byte(self.char) is not None else code_point(self.char)
        return f"{start}  {full_name(self.char)}"

    @property
    def description(self) -> Text:
        kind = character_class(self.char)
        if kind is CharacterClass.OTHER:  # That name means nothing away from the other classes.
            return role(self.char)
        return msg("{kind}: {role}", kind=kind.message, role=role(self.char))

    @property
    def keepers(self) -> Text:
        """Say which modes leave the character as it is."""
        keeping = [mode for mode in MODES.values() if self.char in mode.keeps]
        if len(keeping) in (0, len(MODES)):
            return msg("Every mode keeps it") if keeping else msg("No mode keeps it")
        names = [mode.title for mode in keeping if mode not in URL_PARSER_MODES]
        if places := [mode.name for mode in keeping if mode in URL_PARSER_MODES]:
            names.append(msg("a browser's URL parser ({modes})", modes=", ".join(places)))
        return msg("Kept by {modes}", modes=all_of(names))


@lru_cache(maxsize=4096)
def facts_about(char: str, charset: Charset = UTF8) -> CharacterFacts:
    is_character = not SURROGATE.match(char)
    glyph: str | None = char
    if is_invisible(char):
        glyph = None
    elif not char.isascii() and unicode_pattern(r"\p{M}").match(char):
        glyph = "◌" + char
    has_bytes = is_character or raw_byte(char) is not None
    data = charset.bytes_in(char) if has_bytes else b""
    return CharacterFacts(char, glyph, data, is_character, charset)


def first_with_a_story(text: str) -> int | None:
    """Locate the character most worth explaining, near the start of a text."""
    found = (
        re.compile(pattern).search(text, 0, _MOST_SEARCHED)
        for pattern in ("[^ -~]", "[^0-9A-Za-z]", ".")
    )
    return next((match.start() for match in found if match), None)

"""Splits text into what a reader sees: glyphs, and marks for the characters that have none."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING

from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Span
from urlprism.unicode.names import short_name

if TYPE_CHECKING:
    import regex

_NOT_GRAPHIC = r"\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Cn}"
_BLANK = r"\p{Z}\p{Default_Ignorable_Code_Point}\u2800\ufffc"
_INVISIBLE = f"[[{_NOT_GRAPHIC}{_BLANK}]--[ ]]"

# The invisible characters in these sequences shape a picture that can be seen (UTS 51).
_TAG = r"[\U000e0061-\U000e007a\U000e0030-\U000e0039]"
_REGIONAL_FLAG = rf"\U0001f3f4{_TAG}{{4,6}}\U000e007f"  # Scotland's has five tags; not a sentence.
_KEYCAP = r"[0-9#*]\ufe0f?\u20e3"
_PICTOGRAPH = r"\p{Extended_Pictographic}[\ufe0e\ufe0f]?\p{Emoji_Modifier}?"
_MOST_JOINERS = 8  # A family of four has three. In a chain of ten people, the ninth gets a mark.
_JOINED_PICTOGRAPHS = rf"{_PICTOGRAPH}(?:\u200d{_PICTOGRAPH}){{0,{_MOST_JOINERS}}}"
EMOJI_SEQUENCE = f"{_REGIONAL_FLAG}|{_KEYCAP}|{_JOINED_PICTOGRAPHS}"

_RIGHT_TO_LEFT = rf"[[\p{{Bidi_Class=R}}\p{{Bidi_Class=AL}}]--{_INVISIBLE}]"
_SEEN_MARK = rf"[\p{{M}}--{_INVISIBLE}]"
# Persian spells words with these, and a mark for one would cut its word in two.
_JOINER_IN_A_WORD = r"(?<=\p{scx=Arab})[\u200c\u200d](?=\p{scx=Arab})"
_MIRRORED = rf"{_RIGHT_TO_LEFT}(?:(?: |{_JOINER_IN_A_WORD})?{_RIGHT_TO_LEFT}|{_SEEN_MARK})*"
_LONGEST_GRAPHEME = 32  # Any emoji is found whole; a letter under a hundred accents may be cut.
# Latin letters and the window's own symbols, which spare most labels the full tables.
_ALL_SEEN = lazy_pattern("[ -~¡-¬®-ɏ–—‘’“”…←-↓■-◿✓✕✖]*")


class RunKind(Enum):
    ASCII = auto()  # Any number of printable characters.
    GLYPH = auto()  # One grapheme.
    RIGHT_TO_LEFT = auto()  # A phrase that must be shaped and drawn as a whole.
    INVISIBLE = auto()  # One character.


@cache
def unicode_pattern(source: str) -> regex.Pattern[str]:
    import regex  # Slow to import, and ASCII input never needs it.

    return regex.compile(source, regex.VERSION1)


_RUN = (
    r"(?P<ASCII>[ -~]+(?![\p{M}\u20e3]))"
    rf"|(?P<GLYPH>{EMOJI_SEQUENCE})"
    rf"|(?P<INVISIBLE>{_INVISIBLE})"
    rf"|(?P<RIGHT_TO_LEFT>{_MIRRORED})"
    r"|(?P<OTHER>(?s:.))"
)


def is_invisible(char: str) -> bool:
    if char.isascii():
        return not char.isprintable()
    return unicode_pattern(_INVISIBLE).match(char) is not None


def runs(text: str) -> Iterator[tuple[RunKind, int, int]]:
    """Yield `(kind, start, end)` for stretches that together make up the text."""
    if text.isascii() and text.isprintable():
        if text:
            yield RunKind.ASCII, 0, len(text)
        return
    match_run, position = unicode_pattern(_RUN).match, 0
    while match := match_run(text, position):
        if match.lastgroup == "OTHER":
            kind, end = RunKind.GLYPH, position + _glyph_length(text, position)
        else:
            kind, end = RunKind[str(match.lastgroup)], match.end()
        yield kind, position, end
        position = end


def _glyph_length(text: str, start: int) -> int:
    # In the whole text, `regex` would read all of a run of marks or flags for each glyph in it.
    glyph = unicode_pattern(r"\X").match(text[start : start + _LONGEST_GRAPHEME])
    assert glyph
    # A grapheme swallows joiners and selectors, which must get marks of their own.
    hidden = glyph.end() > 1 and unicode_pattern(_INVISIBLE).search(glyph[0], 1)
    return hidden.start() if hidden else glyph.end()


def graphemes(text: str, within: Span) -> list[Span]:
    """List the graphemes that overlap a span, reading only the text near it."""
    with_neighbours = text[max(0, within.start - 1) : within.end + 1]
    if with_neighbours.isascii() and "\r" not in with_neighbours:
        return [Span(at, at + 1) for at in range(within.start, min(within.end, len(text)))]
    start = max(0, within.start - 2 * _LONGEST_GRAPHEME)
    nearby = text[start : within.end + _LONGEST_GRAPHEME]
    found = (Span(*m.span()).shifted(start) for m in unicode_pattern(r"\X").finditer(nearby))
    return [span for span in found if span.overlaps(within)]


def with_marks(text: str) -> str:
    """Spell out invisible characters, for a label or a terminal that would obey them."""
    if _ALL_SEEN.fullmatch(text):
        return text
    return "".join(
        f"⟨{short_name(text[start])}⟩" if kind is RunKind.INVISIBLE else text[start:end]
        for kind, start, end in runs(text)
    )


def in_stored_order(text: str) -> str:
    """Mark invisible characters, and keep a right-to-left phrase from moving what is around it.

    Each phrase becomes an isolate (UAX 9, section 2.4), so `%20` beside it is not drawn as `20%`.
    """
    if _ALL_SEEN.fullmatch(text):
        return text
    return unicode_pattern(_MIRRORED).sub(
        "\N{RIGHT-TO-LEFT ISOLATE}\\g<0>\N{POP DIRECTIONAL ISOLATE}\N{LEFT-TO-RIGHT MARK}",
        with_marks(text),
    )

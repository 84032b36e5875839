"""Names each escape that can't be read as text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from heapq import merge

from urlprism.base.messages import (
    Message,
    msg,
)
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Span
from urlprism.codec.charsets import UTF8, Charset
from urlprism.codec.escapes import CHARACTER, HEX, STRAY_PERCENT, TAIL
from urlprism.codec.legacy import escaped_characters


class ProblemKind(Enum):
    STRAY_PERCENT = auto()
    PERCENT_U = auto()
    CUT_OFF = auto()
    OVERLONG = auto()
    SURROGATE = auto()
    INVALID_BYTE = auto()
    NOT_IN_CHARSET = auto()

    def message_about(self, written: str) -> Message:
        return _MESSAGES[self].fill(written=written)


_MESSAGES = {
    ProblemKind.STRAY_PERCENT: msg(
        "{written} is a stray percent sign: two hex digits must follow it"
    ),
    ProblemKind.PERCENT_U: msg(
        "{written} is not an escape: only JavaScript's old unescape() reads it"
    ),
    ProblemKind.CUT_OFF: msg("{written} starts a UTF-8 character that is cut off"),
    ProblemKind.OVERLONG: msg("{written} is a forbidden, overlong spelling in UTF-8"),
    ProblemKind.SURROGATE: msg("{written} spells half of a UTF-16 pair, which UTF-8 forbids"),
    ProblemKind.INVALID_BYTE: msg("{written} is not valid UTF-8"),
    ProblemKind.NOT_IN_CHARSET: msg("{written} is no character in the chosen charset"),
}


# Never changed, but not frozen: a text may have one for each character.
@dataclass(unsafe_hash=True, slots=True)
class Problem:
    """A place at which a strict decoder throws."""

    kind: ProblemKind
    span: Span
    written: str

    @property
    def message(self) -> Message:
        """A whole sentence, without its full stop."""
        return self.kind.message_about(self.written)


# The ways to break UTF-8's grammar (RFC 3629, section 4).
_OVERLONG = (f"%C[01]{TAIL}", f"%E0%[89]{HEX}{TAIL}", f"%F0%8{HEX}{TAIL}{TAIL}")
_PART_OF_TWO = f"%C[2-9A-F]|%D{HEX}"
_PART_OF_THREE = f"%E0(?:%[AB]{HEX})?|%ED(?:%[89]{HEX})?|%E{HEX}(?:{TAIL})?"
_PART_OF_FOUR = f"%F[0-4](?:{TAIL}){{0,2}}"
_HALF_A_TAIL_AT_END = r"%[89AB]?\Z"
_PAST_UNICODE = f"%F[4-7](?:{TAIL}){{3}}"
# The first that matches names the problem.
_PATTERNS = {
    ProblemKind.OVERLONG: "|".join(_OVERLONG),
    ProblemKind.SURROGATE: f"%ED%[AB]{HEX}{TAIL}",
    ProblemKind.CUT_OFF: (
        f"(?:{_PART_OF_TWO}|{_PART_OF_THREE}|{_PART_OF_FOUR})(?!{TAIL})(?:{_HALF_A_TAIL_AT_END})?"
    ),
    ProblemKind.INVALID_BYTE: f"{_PAST_UNICODE}|%{HEX}{{2}}",
    ProblemKind.PERCENT_U: f"%u{HEX}{{4}}",
    ProblemKind.STRAY_PERCENT: "%",
}
# Skips what is readable in one step, then names what stopped it.
_NEXT_PROBLEM = lazy_pattern(
    f"(?:[^%]++|{CHARACTER})*+(?:"
    + "|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in _PATTERNS.items())
    + ")",
    re.IGNORECASE | re.ASCII,
)
_KINDS_BY_GROUP = {kind.name: kind for kind in _PATTERNS}
_LONGEST_CHARACTER = len("%F0%9F%98%80")
_NOT_AN_ESCAPE = lazy_pattern(f"{STRAY_PERCENT}(u{HEX}{{4}})?")


def find_problems(
    text: str, within: Span | None = None, charset: Charset = UTF8
) -> Iterator[Problem]:
    """Yield, in order, each place where a strict decoder would throw."""
    if charset.is_utf8:
        return _utf8_problems(text, within)
    # Only reading from the start tells which bytes lead and which trail.
    found = _legacy_problems(text[: within.end + _LONGEST_CHARACTER] if within else text, charset)
    return (problem for problem in found if within is None or problem.span.overlaps(within))


def _legacy_problems(text: str, charset: Charset) -> Iterator[Problem]:
    kinds = (ProblemKind.STRAY_PERCENT, ProblemKind.PERCENT_U)
    strays = (
        Problem(kinds[bool(match[1])], Span(*match.span()), match[0])
        for match in _NOT_AN_ESCAPE.finditer(text)
    )
    unreadable = (
        Problem(ProblemKind.NOT_IN_CHARSET, Span(start, end), text[start:end])
        for start, end, char in escaped_characters(text, charset)
        if char is None
    )
    return merge(strays, unreadable, key=lambda problem: problem.span)


def _utf8_problems(text: str, within: Span | None) -> Iterator[Problem]:
    position, end = 0, len(text)
    if within is not None:
        # The margins let a character that straddles an edge be read whole.
        position = max(0, within.start - 2 * _LONGEST_CHARACTER)
        end = min(end, within.end + 2 * _LONGEST_CHARACTER)
    while match := _NEXT_PROBLEM.match(text, position, end):
        name = str(match.lastgroup)
        span = Span(*match.span(name))
        if within is None or span.overlaps(within):
            yield Problem(_KINDS_BY_GROUP[name], span, match[name])
        position = span.end


def first_problem(text: str, charset: Charset = UTF8) -> Problem | None:
    return next(find_problems(text, charset=charset), None) if "%" in text else None

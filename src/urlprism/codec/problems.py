"""Names each escape that can't be read as UTF-8 text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from urlprism.codec.escapes import CHARACTER, HEX, TAIL
from urlprism.spans import Span


class ProblemKind(Enum):
    """The values complete a sentence that starts with the text at fault."""

    STRAY_PERCENT = "is a stray percent sign: two hex digits must follow it"
    PERCENT_U = "is not an escape: only JavaScript's old unescape() reads it"
    CUT_OFF = "starts a UTF-8 character that is cut off"
    OVERLONG = "is a forbidden, overlong spelling in UTF-8"
    SURROGATE = "spells half of a UTF-16 pair, which UTF-8 forbids"
    INVALID_BYTE = "is not valid UTF-8"


@dataclass(frozen=True)
class Problem:
    kind: ProblemKind
    span: Span
    written: str

    @property
    def message(self) -> str:
        return f"{self.written} {self.kind.value}"


_PATTERNS = {
    ProblemKind.OVERLONG: f"%C[01]{TAIL}|%E0%[89]{HEX}{TAIL}|%F0%8{HEX}{TAIL}{TAIL}",
    ProblemKind.SURROGATE: f"%ED%[AB]{HEX}{TAIL}",
    # A good start whose last bytes are missing, with any half escape that ends the text.
    ProblemKind.CUT_OFF: (
        f"(?:%C[2-9A-F]|%D{HEX}|%E0(?:%[AB]{HEX})?|%ED(?:%[89]{HEX})?|%E{HEX}(?:{TAIL})?"
        f"|%F[0-4](?:{TAIL}){{0,2}})(?!{TAIL})(?:%[89AB]?\\Z)?"
    ),
    ProblemKind.INVALID_BYTE: f"%F[4-7](?:{TAIL}){{3}}|%{HEX}{{2}}",
    ProblemKind.PERCENT_U: f"%u{HEX}{{4}}",
    ProblemKind.STRAY_PERCENT: "%",
}
# Skips what is readable in one step, then names what stopped it.
_NEXT_PROBLEM = re.compile(
    f"(?:[^%]++|{CHARACTER})*+(?:"
    + "|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in _PATTERNS.items())
    + ")",
    re.IGNORECASE | re.ASCII,
)
_LONGEST_CHARACTER = len("%F0%9F%98%80")


def find_problems(text: str, within: Span | None = None) -> Iterator[Problem]:
    """Yield, in order, each place where `decodeURIComponent` would throw."""
    position, end = 0, len(text)
    if within is not None:
        # The margins let a character that straddles an edge be read whole.
        position = max(0, within.start - 2 * _LONGEST_CHARACTER)
        end = min(end, within.end + 2 * _LONGEST_CHARACTER)
    while match := _NEXT_PROBLEM.match(text, position, end):
        name = str(match.lastgroup)
        span = Span(*match.span(name))
        if within is None or span.overlaps(within):
            yield Problem(ProblemKind[name], span, match[name])
        position = span.end


def first_problem(text: str) -> Problem | None:
    return next(find_problems(text), None) if "%" in text else None

"""What a rule is, and what its check reports."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from urlprism.base.messages import Message, Text, msg, plural, shortened
from urlprism.base.spans import Edit, LinkedText, Span
from urlprism.unicode.visible import with_marks

if TYPE_CHECKING:  # An empty window needs only the types in this file.
    from urlprism.rules.subject import Subject, Value
    from urlprism.url.part import Part

# For patterns: page, user.id, $top, ids[] and ids%5B%5D.
PARAMETER_NAME = r"[A-Za-z_$](?:[\w.\[\]-]|%5[BDbd]){0,64}+"
_LONGEST_EXCERPT = 44
# A place this far into a long value would be cut off, so the excerpt starts a little before it.
_TOO_FAR_IN, _LEAD = 30, 16


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"

    @property
    def label(self) -> Message:
        if self is Severity.ERROR:
            return msg("error")
        return msg("warning") if self is Severity.WARNING else msg("note")

    def counted(self, number: int) -> Message:
        if self is Severity.ERROR:
            return plural("{count} error", "{count} errors", number)
        if self is Severity.WARNING:
            return plural("{count} warning", "{count} warnings", number)
        return plural("{count} note", "{count} notes", number)


class Remedy(NamedTuple):
    """A fix in the terms of the text that it was found in. Most are never asked for."""

    title: Text
    text: LinkedText
    edits: Callable[[], Iterable[Edit]]
    # Whether the rule has no doubt of what was meant. `safety` has the last word.
    safe: bool = False


@dataclass(slots=True)
class Hit:
    """What a check reports, in the terms of the text that it looked at."""

    title: Text
    message: Text
    text: LinkedText
    spans: Sequence[Span]
    remedy: Remedy | None = None
    severity: Severity | None = None  # Where it isn't the rule's usual one.
    advice: Text = ""
    # The runner fills these in.
    part: Part | None = None  # Of a value check.
    is_nested: bool = False


@dataclass(frozen=True)
class Rule:
    """One kind of fault: its check, and its entry in the manual."""

    name: str
    severity: Severity
    catches: str  # For the manual, in Markdown.
    advice: Message
    example: str
    check_value: Callable[[Value], Hit | None] | None = None
    check_whole: Callable[[Subject], Iterable[Hit]] | None = None
    # Rules of one family explain the same bytes, so only the first to speak is heard.
    family: str = ""
    # Later rules and families whose findings in the same place are only symptoms of this one.
    explains: tuple[str, ...] = ()


def excerpt(text: str, around: int = 0) -> str:
    """Give a value to quote, or the stretch of it around an offset."""
    if around < _TOO_FAR_IN or len(text) <= _LONGEST_EXCERPT:
        return with_marks(shortened(text, _LONGEST_EXCERPT))
    return "…" + excerpt(text[around - _LEAD :])


def write(text: Text) -> Message:
    """Give the title of a fix that writes something."""
    return msg("Write {text}", text=text)


def remedy(title: Text, text: LinkedText, edits: Sequence[Edit]) -> Remedy:
    """Offer edits that are already worked out, and are never made unasked."""
    return Remedy(title, text, lambda: edits)


def spans_of(edits: Iterable[Edit]) -> list[Span]:
    return [edit.span for edit in edits]

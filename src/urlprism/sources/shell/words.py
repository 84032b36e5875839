"""What the readers of the three shells share: words, and the places where a shell misreads one."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from urlprism.base.messages import msg
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Edit, LinkedText, Span
from urlprism.base.work import checkpoint
from urlprism.sources.item import Unread, unread
from urlprism.sources.shell.tokens import Meaning, Quoting, Token, unquoted

MOST_NESTED = 16
# A quote that was cut off must not pair with one of the next command.
LINE_BREAK_IN_QUOTES = r"\n(?!(?:\$[ ])?(?:curl|wget)[ ])"
# Caught: ?$top=5, [$gt]=1 and pa$$word. Left alone: ?$key=$value, ?n=$top and /tmp/out.$$
LITERAL_DOLLAR = r"""
      (?<=[?&(;"]) \$ (?= (?: apply | compute | count | deltatoken | expand | filter | format
        | inlinecount | levels | order[bB]y | search | select | skip | skip[tT]oken | top  # OData
        | group | having | limit | offset | order | where ) = )                            # SoQL
    | (?<=/) \$ (?=metadata\b)
    | (?<=\[) \$ (?= (?: eq | ne | gte? | lte? | n?in | regex | exists | or | and ) \] )   # MongoDB
    | (?<=[A-Za-z]) \$\$ (?=[A-Za-z0-9])
"""
# Caught: ?a=1&b=2, ?a&b and /x;jsessionid=1. Left alone: /x&, ?a=1&wait, /x;done and /x;rc=$?
_PARAMETER = lazy_pattern(r"&(?:amp;)?[\w.%$\[\]-]++=|;[\w.-]++=(?!\$)")
_FLAG = lazy_pattern(r"&(?!(?:wait|done|curl|wget|echo|sleep)\b)[\w$]")
# Double quotes would change these, and after a last % they would be in the way of its own fix.
_FITS_IN_QUOTES = lazy_pattern(r"[^'\"\\`^!]*+(?<!%)")
_STRAIGHT = {"“”": '"', "‘’": "'"}
_LINE_END = lazy_pattern(r"\r?\n|\Z")


class Danger(Enum):
    CUT = auto()  # An unquoted & or ; ends the command.
    PARENTHESIS = auto()
    DOLLAR = auto()
    GLOB = auto()
    CURLY_QUOTES = auto()


class Hazard(NamedTuple):
    """A clue: the item holds what was meant, and something else is sent."""

    danger: Danger
    spans: Sequence[Span]  # In the input.
    text: LinkedText
    fix: Sequence[Edit]  # Of `text`.


class Word(NamedTuple):
    text: LinkedText
    unread: Sequence[Unread] = ()  # What is filled in when the command runs.
    hazards: Sequence[Hazard] = ()
    is_cut_off: bool = False
    inside: Sequence[Sequence["Word"]] = ()  # The statements in PowerShell's (…) and @{…}.

    def after(self, offset: int) -> "Word":
        return self._replace(text=self.text.slice(Span(offset, len(self.text.text))))

    @property
    def is_all_unread(self) -> bool:
        whole = self.text.in_input
        return any(each.span.covers(whole) for each in self.unread)


class Scanner:
    """Reads a line of commands, and the further lines that belong to it."""

    escape: str  # Takes the meaning from the character after it.

    def __init__(self, paste: LinkedText, within: Span) -> None:
        self.paste = paste
        self.position, self.end = within
        self.commands: list[list[Word]] = []
        self.unread: list[Unread] = []
        self.depth = 0
        self.cut_off_at = -1  # Where the last quote that isn't closed was taken to end.

    def read(self) -> None:
        raise NotImplementedError

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.paste.text, self.position, self.end)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        checkpoint()
        if match := self.peek(pattern):
            self.position = match.end()
        return match

    def token(
        self, start: int, meaning: Meaning, quoting: Quoting, text: str | None = None
    ) -> Token:
        """Make a token of what was taken since `start`."""
        span = Span(start, self.position)
        if text is None:
            text = "" if meaning is Meaning.MARK else span.of(self.paste.text)
        return Token(span, text, meaning, quoting)

    def end_of_quote(self, up_to_its_close: re.Pattern[str]) -> int:
        """Say how far a quote may run. One that is never closed ends with its line."""
        if self.peek(up_to_its_close):
            return self.end
        line_end = _LINE_END.search(self.paste.text, self.position, self.end)
        self.cut_off_at = line_end.start() if line_end else self.end
        return self.cut_off_at

    def is_at_a_cut(self, seen: set[str]) -> bool:
        """Tell an & or ; inside a URL from one after it, by the characters of the word so far."""
        if self.paste.text.startswith(";", self.position):
            return "/" in seen and bool(self.peek(_PARAMETER))
        is_a_parameter = not seen.isdisjoint("?=/") and self.peek(_PARAMETER)
        return bool(is_a_parameter or ("?" in seen and self.peek(_FLAG)))

    def word_of(self, tokens: Sequence[Token]) -> Word:
        why = msg("the shell fills this in")
        spans = (each.span for each in tokens if each.meaning is Meaning.EXPANSION)
        return Word(
            unquoted(self.paste, tokens),
            [unread(self.paste, why, span) for span in spans],
            list(self._hazards(tokens)),
            is_cut_off=tokens[-1].span.end == self.cut_off_at,
        )

    def _hazards(self, tokens: Sequence[Token]) -> Iterator[Hazard]:
        ends = (tokens[0].span, tokens[-1].span)
        straight = _STRAIGHT.get("".join(end.of(self.paste.text) for end in ends))
        if straight and self.escape == "\\":  # PowerShell takes curly quotes too.
            fix = [Edit(end, straight) for end in ends]
            yield self._hazard(Danger.CURLY_QUOTES, tokens, fix)
        if cuts := [each for each in tokens if each.meaning is Meaning.CUT]:
            start, end = tokens[0].span.start, tokens[-1].span.end
            is_plain = _FITS_IN_QUOTES.fullmatch(self.paste.text, start, end)
            in_quotes = [Edit(Span(start, start), '"'), Edit(Span(end, end), '"')]
            has_parentheses = any(cut.text == "(" for cut in cuts)
            danger = Danger.PARENTHESIS if has_parentheses else Danger.CUT
            yield self._hazard(danger, cuts, in_quotes if is_plain else self._escaping(cuts))
        if dollars := [each for each in tokens if each.meaning is Meaning.LOST_DOLLAR]:
            yield self._hazard(Danger.DOLLAR, dollars, self._escaping(dollars))

    def _hazard(self, danger: Danger, tokens: Sequence[Token], fix: Sequence[Edit]) -> Hazard:
        return Hazard(danger, [self.paste.to_input(each.span) for each in tokens], self.paste, fix)

    def _escaping(self, tokens: Sequence[Token]) -> list[Edit]:
        return [Edit(each.span, self.escape + self.escape.join(each.text)) for each in tokens]

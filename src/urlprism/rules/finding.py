"""What a rule has found, as the user gets it: placed in the input, with a fix that edits it."""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from urlprism.base.lazy import lazy
from urlprism.base.messages import Message, Text, msg, shortened
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Edit, NotEditableError, Span, Stretches, apply_edits
from urlprism.rules.rule import Hit, Rule, Severity

RANKS: dict[str, int] = {severity: rank for rank, severity in enumerate(Severity)}
_PREVIEW_CONTEXT = 12
_LINE_END = lazy_pattern(r"\r?\n")


class Fix(NamedTuple):
    title: Text
    safe: bool
    edits: list[Edit]  # Of the input.
    # Of the mended text. An edit before it only follows from the fix, as a new Content-Length does.
    start: int = 0

    def preview(self, text: str, most: int = 72) -> str:
        """Show the changed stretch of the input, from the start of its value."""
        shown = ([edit for edit in self.edits if edit.span.end >= self.start] or self.edits)[:most]
        first, end = shown[0].span.start, shown[-1].span.end + _PREVIEW_CONTEXT
        earliest = max(0, first - _PREVIEW_CONTEXT)
        start = max(earliest, *(text.rfind(mark, earliest, first) + 1 for mark in "/?&\n"))
        if line_end := _LINE_END.search(text, shown[-1].span.end, end):
            end = line_end.start()
        changed = apply_edits(text[start:end], (Edit(s.shifted(-start), new) for s, new in shown))
        lead, tail = "…" if start else "", "…" if end < len(text) else ""
        return lead + shortened(changed + tail, most)


def edits_that_agree(fixes: Iterable[Fix]) -> list[Edit]:
    """Take each fix whole or not at all: two in one body would each set its length."""
    taken: list[Edit] = []

    def collides(edit: Edit) -> bool:
        at = bisect_left(taken, edit)
        beside = taken[max(0, at - 1) : at + 1]
        return any(span.start < edit.span.end and edit.span.start < span.end for span, _ in beside)

    for fix in sorted(fixes, key=lambda fix: fix.edits[0]):
        if not any(map(collides, fix.edits)):
            for edit in fix.edits:
                insort(taken, edit)
    return taken


class Origin(NamedTuple):
    """The redirect in which a fault first appeared."""

    host: str | None  # That wrote it, if the recording says.
    title: Text


# Never changed, but not frozen: there may be several for each parameter.
@dataclass
class Finding:
    """A hit that is heard, with its place in the input."""

    rule: Rule
    hit: Hit
    span: Span  # In the input, from the first repeat to the last.
    item: int  # An index into the report's items.
    is_safe_to_fix: bool
    unread: Stretches  # What a fix must leave alone.
    origin: Origin | None = None

    @property
    def severity(self) -> Severity:
        return self.hit.severity or self.rule.severity

    @property
    def title(self) -> Text:
        return self.hit.title

    @property
    def advice(self) -> Text:
        return self.hit.advice or self.rule.advice

    @property
    def message(self) -> Message:
        return msg("{title}. {details}", title=self.title, details=self.hit.message)

    @lazy
    def fix(self) -> Fix | None:
        remedy = self.hit.remedy
        if remedy is None:
            return None
        try:
            edits = remedy.text.write_back(list(remedy.edits()))
        except NotEditableError:
            return None
        # A chosen charset may lack what the fix would write, and so spell it as it was.
        pasted = remedy.text.lineage()[-1].text
        edits = [edit for edit in edits if edit.span.of(pasted) != edit.text]
        if self.unread.spans:
            edits = [edit for edit in edits if not self.unread.touch(edit.span)]
        start = remedy.text.in_input.start
        return Fix(remedy.title, self.is_safe_to_fix, edits, start) if edits else None


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    """Those that are alike come in the order of the text."""
    return sorted(findings, key=lambda finding: (RANKS[finding.severity], finding.span))


def tally(findings: Sequence[Finding]) -> list[Text]:
    """Count by severity, as in "1 error"."""
    counts = Counter(finding.severity for finding in findings)
    return [severity.counted(counts[severity]) for severity in Severity if counts[severity]]


def has_faults(findings: Sequence[Finding]) -> bool:
    return bool(findings) and findings[0].severity is not Severity.NOTE

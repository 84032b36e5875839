"""What the lines in view show, so that a keystroke repaints only those that it changes."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from urlprism.gui.text.layout import Line
from urlprism.gui.text.painting import ESCAPE_REACH, Decoration, Ink


class Page(NamedTuple):
    text: str  # All of it, in view or not.
    lines: Sequence[Line]
    decorations: Sequence[Decoration]
    inks: Sequence[Ink]
    caret: int

    def lines_kept_from(self, before: "Page") -> int:
        """Count the lines at the top that look as they did."""
        if not all(keeps_to_its_lines(page.text, page.lines) for page in (self, before)):
            return 0
        changed_at = min(
            self.caret,
            before.caret,
            *_differences(self.decorations, before.decorations),
            *_differences(self.inks, before.inks),
        )
        kept = 0
        for line, old in zip(self.lines, before.lines, strict=False):
            near = slice(max(0, line.start - ESCAPE_REACH), line.end + ESCAPE_REACH)
            if line.end >= changed_at or line != old or self.text[near] != before.text[near]:
                break
            kept += 1
        return kept


def keeps_to_its_lines(text: str, lines: Sequence[Line]) -> bool:
    """Beyond ASCII, a glyph may reach into other lines, as a stack of accents does."""
    return text[lines[0].start : lines[-1].end].isascii()


def _differences(
    marks: Sequence[Decoration | Ink], others: Sequence[Decoration | Ink]
) -> Iterator[int]:
    """Yield, for each pair that differs, the offset up to which the two are alike."""
    for mark, other in zip_longest(marks, others):
        if mark is None or other is None:
            yield (mark or other).span.start
        elif mark != other:
            only_ends_differ = mark.span.start == other.span.start and mark[1:] == other[1:]
            first = min(mark.span, other.span)
            yield first.end if only_ends_differ else first.start

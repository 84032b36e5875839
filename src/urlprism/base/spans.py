"""Half-open spans, and texts that remember where each character came from.

Every transformation derives a `LinkedText` from its source, so all texts made from one input form
a tree, and a span in any of them projects onto any other.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, Protocol

from urlprism.base.messages import MessageError


class Span(NamedTuple):
    """The code points from `start` up to, but not including, `end`."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def shifted(self, offset: int) -> Span:
        return Span(self.start + offset, self.end + offset)

    def overlaps(self, other: Span) -> bool:
        return self.start < other.end and other.start < self.end

    def covers(self, other: Span) -> bool:
        return self.start <= other.start and other.end <= self.end


class Stretches:
    """Spans in order, with those that overlap or meet merged, to look others up in."""

    def __init__(self, spans: Iterable[Span] = ()) -> None:
        self.spans: list[Span] = []
        for span in sorted(spans):
            if self.spans and span.start <= self.spans[-1].end:
                self.spans[-1] = Span(self.spans[-1].start, max(self.spans[-1].end, span.end))
            else:
                self.spans.append(span)

    def _first_past(self, offset: int) -> Span | None:
        index = bisect_right(self.spans, offset, key=lambda span: span.end)
        return self.spans[index] if index < len(self.spans) else None

    def touch(self, span: Span) -> bool:
        """Say whether a span shares a character with one, or is a place strictly inside one."""
        near = self._first_past(span.start)
        return near is not None and near.overlaps(span)

    def cover(self, span: Span) -> bool:
        near = self._first_past(span.start)
        return near is not None and near.covers(span)


class Change(NamedTuple):
    """A stretch of a source, and the stretch of the result that it became."""

    source: Span
    result: Span


class Edit(NamedTuple):
    """Put `text` in the place of `span`."""

    span: Span
    text: str


class SpanMap(Protocol):
    """Ties a result to its source. A span that touches a change grows to cover all of it."""

    def to_source(self, span: Span) -> Span: ...

    def to_result(self, span: Span) -> Span: ...

    def changes(self, within: Span) -> Iterator[Change]:
        """Yield the changes whose result overlaps `within`."""


# The starts of some spans, and their ends. A Span for each would double the cost of a map.
_Edges = tuple[list[int], list[int]]


def _carry(span: Span, here: _Edges, there: _Edges) -> Span:
    """Move a span across a list of changes; the text between them is copied one to one."""
    (starts, ends), (new_starts, new_ends) = here, there
    start, end = span
    is_empty = start == end
    index = bisect_right(starts, start) - 1
    if index >= 0:
        past = start - ends[index]
        start = new_starts[index] if past < 0 else new_ends[index] + past
    if is_empty:
        return Span(start, start)
    index = bisect_left(starts, end) - 1
    if index >= 0:
        past = end - ends[index]
        end = new_ends[index] if past < 0 else new_ends[index] + past
    return Span(start, max(start, end))


class ChangeMap:
    """A map that lists every change, from `(start, end, length of the result)` in source order."""

    __slots__ = ("_results", "_sources")

    def __init__(self, replaced: Iterable[tuple[int, int, int]]) -> None:
        self._sources: _Edges = ([], [])
        self._results: _Edges = ([], [])
        (starts, ends), (new_starts, new_ends) = self._sources, self._results
        growth = 0
        for start, end, length in replaced:
            starts.append(start)
            ends.append(end)
            new_starts.append(start + growth)
            growth += length - (end - start)
            new_ends.append(end + growth)

    def to_source(self, span: Span) -> Span:
        return _carry(span, self._results, self._sources)

    def to_result(self, span: Span) -> Span:
        return _carry(span, self._sources, self._results)

    def changes(self, within: Span) -> Iterator[Change]:
        (starts, ends), (new_starts, new_ends) = self._sources, self._results
        for at in range(bisect_right(new_ends, within.start), bisect_left(new_starts, within.end)):
            yield Change(Span(starts[at], ends[at]), Span(new_starts[at], new_ends[at]))


class BlockMap:
    """A map of consecutive blocks, each worked out only when a span lands in it."""

    def __init__(
        self,
        source_lengths: Iterable[int],
        result_lengths: Iterable[int],
        map_of_block: Callable[[int], SpanMap],
    ) -> None:
        self._source_cuts = [0, *accumulate(source_lengths)]
        self._result_cuts = [0, *accumulate(result_lengths)]
        self._map_of_block = map_of_block
        self._blocks: dict[int, SpanMap] = {}

    def _block(self, index: int) -> SpanMap:
        if index not in self._blocks:
            self._blocks[index] = self._map_of_block(index)
        return self._blocks[index]

    def _carry(self, span: Span, *, forward: bool) -> Span:
        here, there = self._source_cuts, self._result_cuts
        if not forward:
            here, there = there, here
        start, end = span
        index = bisect_right(here, start, hi=len(here) - 1) - 1
        if end > here[index + 1] and index + 2 < len(here):  # It runs on into a later block.
            first = self._carry(Span(start, start + 1), forward=forward)
            return Span(first.start, self._carry(Span(end - 1, end), forward=forward).end)
        block, local = self._block(index), Span(start - here[index], end - here[index])
        return (block.to_result(local) if forward else block.to_source(local)).shifted(there[index])

    def to_source(self, span: Span) -> Span:
        return self._carry(span, forward=False)

    def to_result(self, span: Span) -> Span:
        return self._carry(span, forward=True)

    def changes(self, within: Span) -> Iterator[Change]:
        cuts = self._result_cuts
        last = min(bisect_left(cuts, within.end), len(cuts) - 1)
        for index in range(bisect_right(cuts, within.start) - 1, last):
            for source, result in self._block(index).changes(within.shifted(-cuts[index])):
                yield Change(source.shifted(self._source_cuts[index]), result.shifted(cuts[index]))


class SliceMap:
    """The map of a text that is one stretch of its source."""

    __slots__ = ("_end", "_start")

    def __init__(self, span: Span) -> None:
        self._start, self._end = span

    def to_source(self, span: Span) -> Span:
        return Span(span.start + self._start, span.end + self._start)

    def to_result(self, span: Span) -> Span:
        first, last = self._start, self._end
        start, end = min(max(span.start, first), last), min(max(span.end, first), last)
        return Span(start - first, end - first)

    def changes(self, within: Span) -> Iterator[Change]:
        return iter(())


_IDENTITY = ChangeMap(())

# Turns edits of a derived text into edits of its source that have the same effect.
WriteBack = Callable[["LinkedText", Sequence[Edit]], list[Edit]]


class NotEditableError(MessageError):
    """A change can't be written back to the input. The message says why."""


def write_back_as(spell: Callable[[str], str]) -> WriteBack:
    """Write back through the map, spelling the new text as the source needs it."""
    return lambda text, edits: [Edit(text.map.to_source(span), spell(new)) for span, new in edits]


_VERBATIM = write_back_as(str)


class LinkedText:
    """A text, the text it was made from, and a map between them that is built on first use."""

    __slots__ = ("_map", "_map_builder", "_offset", "_writer", "source", "text")

    def __init__(
        self,
        text: str,
        source: LinkedText | None = None,
        build_map: Callable[[], SpanMap] = lambda: _IDENTITY,
        write_back: WriteBack = _VERBATIM,
    ) -> None:
        self.text = text
        self.source = source
        self._map_builder, self._writer = build_map, write_back
        self._map: SpanMap | None = None
        # Where it starts in the input, if it is a stretch of it and so needs no map.
        self._offset = 0 if source is None else None

    def __repr__(self) -> str:
        return f"LinkedText({self.text!r})"

    @property
    def map(self) -> SpanMap:
        if self._map is None:
            self._map = self._build_map()
        return self._map

    def _build_map(self) -> SpanMap:
        return self._map_builder()

    def _write_back(self, edits: Sequence[Edit]) -> list[Edit]:
        return self._writer(self, edits)

    @property
    def whole(self) -> Span:
        return Span(0, len(self.text))

    @property
    def in_source(self) -> Span:
        """Where all of it lies in its source."""
        return self.map.to_source(self.whole)

    @property
    def in_input(self) -> Span:
        """Where all of it lies in the input."""
        if self._offset is None:
            return self.to_input(self.whole)
        return Span(self._offset, self._offset + len(self.text))

    def slice(self, span: Span) -> LinkedText:
        return _Slice(self, span)

    def edited(self, edits: Sequence[Edit], write_back: WriteBack = _VERBATIM) -> LinkedText:
        """Apply edits that are in order and don't overlap."""
        return LinkedText(
            apply_edits(self.text, edits),
            self,
            lambda: ChangeMap((*edit.span, len(edit.text)) for edit in edits),
            write_back,
        )

    def write_back(self, edits: Sequence[Edit]) -> list[Edit]:
        """Turn edits of this text into edits of the input, through every layer between."""
        text = self
        while text._offset is None:
            assert text.source is not None, "the input has an offset"
            edits, text = text._write_back(edits), text.source
        return [Edit(span.shifted(text._offset), new) for span, new in edits]

    def lineage(self) -> list[LinkedText]:
        """List this text and its sources, ending with the input."""
        line = [self]
        while (source := line[-1].source) is not None:
            line.append(source)
        return line

    def to_input(self, span: Span) -> Span:
        text = self
        while text._offset is None:
            assert text.source is not None, "the input has an offset"
            span, text = text.map.to_source(span), text.source
        return Span(span.start + text._offset, span.end + text._offset)

    def project(self, span: Span, onto: LinkedText) -> Span | None:
        """Find the same characters in a related text, or None if it doesn't hold them."""
        if self._offset is not None and onto._misses(span, self._offset):
            return None
        up, down = self.lineage(), onto.lineage()
        if up[-1] is not down[-1]:
            return None
        while up and down and up[-1] is down[-1]:
            up.pop()
            down.pop()
        for text in up:
            span = text.map.to_source(span)
        for text in reversed(down):
            span = text.map.to_result(span)
        return span if span.length else None

    def _misses(self, span: Span, offset: int) -> bool:
        """Say, with no map, whether a span at an offset lies outside all that this was made of."""
        text = self
        while text._offset is None:
            assert text.source is not None, "the input has an offset"
            text = text.source
        start = text._offset - offset
        return span.end <= start or start + len(text.text) <= span.start


class _Slice(LinkedText):
    """The commonest link by far, which needs no closure to build its map."""

    __slots__ = ("_start",)

    def __init__(self, source: LinkedText, span: Span) -> None:
        start, end = span
        self.text = source.text[start:end]
        self.source = source
        self._start = start
        self._offset = None if source._offset is None else source._offset + start
        self._writer = _VERBATIM
        self._map = None

    @property
    def in_source(self) -> Span:
        return Span(self._start, self._start + len(self.text))

    def _build_map(self) -> SpanMap:
        return SliceMap(self.in_source)


def _common_length(a: str, b: str) -> int:
    return bisect_left(range(min(len(a), len(b))), True, key=lambda n: a[: n + 1] != b[: n + 1])


def smallest_edit(old: str, new: str) -> Edit:
    """Describe a change as one edit that leaves the common start and end alone."""
    start = _common_length(old, new)
    tail = _common_length(old[start:][::-1], new[start:][::-1])
    return Edit(Span(start, len(old) - tail), new[start : len(new) - tail])


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    pieces = []
    position = 0
    for (start, end), replacement in edits:
        pieces += [text[position:start], replacement]
        position = end
    return "".join([*pieces, text[position:]])

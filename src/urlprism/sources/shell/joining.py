"""One text made of several arguments, as the body that curl makes of each -d."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from urlprism.base.messages import msg
from urlprism.base.spans import Change, Edit, LinkedText, NotEditableError, Span
from urlprism.base.work import with_checkpoints


def joined(pieces: Sequence[LinkedText], separators: Sequence[str]) -> LinkedText:
    """Join texts that are in the order of the input, each with the separator that goes after it."""
    if len(pieces) == 1:
        return pieces[0]
    runs = [piece.text + after for piece, after in zip(pieces, [*separators, ""], strict=True)]
    joint = _Joint(pieces, [0, *accumulate(map(len, runs[:-1]))])
    return LinkedText("".join(runs), pieces[0].lineage()[-1], lambda: joint, joint.write_back)


class _Joint:
    """The map between the input and the joined text."""

    def __init__(self, pieces: Sequence[LinkedText], starts: Sequence[int]) -> None:
        self._pieces, self._starts = pieces, starts
        self._places = [piece.in_input for piece in with_checkpoints(pieces)]

    def _index(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def _within(self, index: int, span: Span) -> Span:
        length = len(self._pieces[index].text)
        return Span(*(min(max(edge - self._starts[index], 0), length) for edge in span))

    def to_source(self, span: Span) -> Span:
        first, last = self._index(span.start), self._index(max(span.start, span.end - 1))
        start = self._pieces[first].to_input(self._within(first, span)).start
        return Span(start, max(start, self._pieces[last].to_input(self._within(last, span)).end))

    def to_result(self, span: Span) -> Span:
        first = bisect_right(self._places, span.start, key=lambda place: place.end)
        first = min(first, len(self._places) - 1)
        last = max(first, bisect_left(self._places, span.end, key=lambda place: place.start) - 1)
        return Span(self._from_input(first, span).start, self._from_input(last, span).end)

    def _from_input(self, index: int, span: Span) -> Span:
        for text in reversed(self._pieces[index].lineage()[:-1]):
            span = text.map.to_result(span)
        return span.shifted(self._starts[index])

    def changes(self, within: Span) -> Iterator[Change]:
        return iter(())

    def write_back(self, text: LinkedText, edits: Sequence[Edit]) -> list[Edit]:
        by_piece: dict[int, list[Edit]] = {}
        for span, new in with_checkpoints(edits):
            for index, edit in self._shared_out(span, new):
                by_piece.setdefault(index, []).append(edit)
        pieces = self._pieces
        return [each for index, own in by_piece.items() for each in pieces[index].write_back(own)]

    def _shared_out(self, span: Span, new: str) -> Iterator[tuple[int, Edit]]:
        first, last = self._index(span.start), self._index(span.end)
        shares = {index: self._within(index, span) for index in range(first, last + 1)}
        if first == last and shares[first].length == span.length:
            yield first, Edit(shares[first], new)
            return
        # A separator is the program's own. It can only be left behind with nothing to separate.
        emptied = [index for index, share in shares.items() if share == self._pieces[index].whole]
        if new or not emptied:
            raise NotEditableError(msg("this spans two arguments of the command"))
        yield from ((index, Edit(share, "")) for index, share in shares.items() if share.length)

"""Wraps text into lines, a block at a time, so that the cost follows what is on screen.

Text runs left to right in the order it is stored. Only a phrase in a right-to-left script is
mirrored, within its own place, so neither it nor a bidi control can move a delimiter.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from urlprism.base.spans import Span
from urlprism.gui.text.metrics import Metrics
from urlprism.unicode.visible import RunKind, graphemes, runs

_SMALLEST_BLOCK = 4096


class Piece(NamedTuple):
    kind: RunKind
    start: int
    end: int
    x: float
    width: float


class Line(NamedTuple):
    start: int
    end: int
    pieces: list[Piece]

    @property
    def width(self) -> float:
        return self.pieces[-1].x + self.pieces[-1].width if self.pieces else 0


class TextLayout:
    def __init__(
        self,
        text: str,
        metrics: Metrics,
        width: float,
        earlier: "TextLayout | None" = None,
        break_at: int = 0,
    ) -> None:
        """`earlier` is a layout of another text, with the same metrics and width.

        A line starts at `break_at`, however short that leaves the one before.
        """
        self.break_at: int = break_at
        self._earlier = earlier
        self.text, self.metrics, self.width = text, metrics, width
        columns = max(1, int(width / metrics.advance))
        # Whole lines of ASCII, so that the estimate is exact for it and no line is left short.
        self._block_size = columns * max(64, ceil(_SMALLEST_BLOCK / columns))
        full, rest = divmod(len(text), self._block_size)
        self._line_counts = [self._block_size // columns] * full
        if rest or not full:
            self._line_counts.append(max(1, ceil(rest / columns)))
        self._first_lines = [0, *accumulate(self._line_counts)]
        self._blocks: dict[int, list[Line]] = {}
        self._block(0)

    @property
    def line_count(self) -> int:
        """Count lines; for blocks that were never shown, this is an estimate."""
        return self._first_lines[-1]

    def line(self, number: int) -> Line:
        while True:
            number = max(0, min(number, self.line_count - 1))
            index = bisect_right(self._first_lines, number) - 1
            lines = self._block(index)
            if number - self._first_lines[index] < len(lines):
                return lines[number - self._first_lines[index]]

    def line_number(self, offset: int) -> int:
        index = min(offset // self._block_size + 1, len(self._line_counts) - 1)
        while index and offset < self._block_start(index):
            index -= 1
        within = bisect_right(self._block(index), offset, key=lambda line: line.start) - 1
        return self._first_lines[index] + within

    def cell(self, offset: int) -> Span:
        """Find the glyph or mark that holds the character at an offset."""
        for piece in self.line(self.line_number(offset)).pieces:
            if piece.start <= offset < piece.end:
                if piece.kind is RunKind.ASCII:
                    return Span(offset, offset + 1)
                if piece.kind is RunKind.RIGHT_TO_LEFT:
                    start, end = graphemes(self.text, Span(offset, offset + 1))[0]
                    return Span(max(start, piece.start), min(end, piece.end))
                return Span(piece.start, piece.end)
        return Span(offset, offset)

    def without_line_end(self, line: Line) -> Line:
        """Drop the LF mark, for our own text, where a line end is only layout."""
        is_marked = self.text.endswith("\n", line.start, line.end)
        return line._replace(pieces=line.pieces[:-1]) if is_marked else line

    def x_of(self, line: Line, offset: int) -> float:
        piece = next((piece for piece in line.pieces if offset < piece.end), None)
        return line.width if piece is None else self._x_in(piece, offset)

    def extents(self, line: Line, span: Span) -> Iterator[tuple[float, float]]:
        """Yield the left and right edges of the stretches of a line that a span covers."""
        left = right = None
        first = bisect_right(line.pieces, span.start, key=lambda piece: piece.end)
        for piece in line.pieces[first:]:
            if piece.start >= span.end:
                break
            start, end = self._edges(piece, max(span.start, piece.start), min(span.end, piece.end))
            if left is not None and right is not None and start - right > 0.5:
                yield left, right
                left = None
            left, right = start if left is None else left, end
        if left is not None and right is not None:
            yield left, right

    def cell_at(self, line: Line, x: float) -> Span | None:
        for piece in line.pieces:
            if piece.x <= x < piece.x + piece.width:
                if piece.kind is RunKind.ASCII:
                    return self.cell(piece.start + int((x - piece.x) / self.metrics.advance))
                cells = map(self.cell, range(piece.start, piece.end))
                return next((cell for cell in cells if self._edges(piece, *cell)[0] <= x), None)
        return None

    def offset_at(self, line: Line, x: float) -> int:
        """Find the place between characters that is nearest to `x`."""
        cell = self.cell_at(line, max(0, x))
        if cell is None or cell.of(self.text) == "\n":
            return line.end - self.text.endswith("\n", line.start, line.end)
        piece = next(piece for piece in line.pieces if cell.start < piece.end)
        return min(cell, key=lambda offset: abs(self._x_in(piece, offset) - x))

    def _edges(self, piece: Piece, start: int, end: int) -> tuple[float, float]:
        if piece.kind is RunKind.GLYPH:
            start, end = piece.start, piece.end
        left, right = sorted((self._x_in(piece, start), self._x_in(piece, end)))
        return left, right

    def _x_in(self, piece: Piece, offset: int) -> float:
        if piece.kind is RunKind.ASCII:
            return piece.x + (offset - piece.start) * self.metrics.advance
        if piece.kind is RunKind.RIGHT_TO_LEFT:
            phrase = self.text[piece.start : piece.end]
            return piece.x + self.metrics.x_in_phrase(phrase, offset - piece.start)
        return piece.x + (piece.width if offset > piece.start else 0)

    def _block_start(self, index: int) -> int:
        offset = index * self._block_size
        if not 0 < offset < len(self.text):
            return min(offset, len(self.text))
        return graphemes(self.text, Span(offset, offset + 1))[0].start

    def _block(self, index: int) -> list[Line]:
        if index not in self._blocks:
            start, end = self._block_start(index), self._block_start(index + 1)
            edges = (start, self.break_at, end) if start < self.break_at < end else (start, end)
            lines = [line for stretch in pairwise(edges) for line in self._wrap(*stretch)]
            self._blocks[index] = lines
            if len(lines) != self._line_counts[index]:
                self._line_counts[index] = len(lines)
                self._first_lines = [0, *accumulate(self._line_counts)]
        return self._blocks[index]

    def _wrap(self, block_start: int, block_end: int) -> list[Line]:
        lines = self._unchanged_lines(block_end) if block_start == 0 else []
        pieces: list[Piece] = []
        first = line_start = lines[-1].end if lines else block_start
        x = 0.0
        for kind, run_start, run_end in runs(self.text[first:block_end]):
            start, end = run_start + first, run_end + first
            while start < end:
                if kind is RunKind.ASCII and not pieces:
                    line_start = start = self._add_full_lines(lines, start, end)
                stop, width = self._fit(kind, start, end, self.width - x, is_first=not pieces)
                if stop > start:
                    pieces.append(Piece(kind, start, stop, x, width))
                    x += width
                if stop < end or self.text[start] == "\n":
                    lines.append(Line(line_start, stop, pieces))
                    pieces, line_start, x = [], stop, 0.0
                start = stop
        if pieces or block_end == len(self.text):
            lines.append(Line(line_start, block_end, pieces))
        return lines

    def _unchanged_lines(self, end: int) -> list[Line]:
        """Take over the lines that lie well before the first change, as most do while typing."""
        earlier, self._earlier = self._earlier, None
        if earlier is None or len(self._line_counts) > 1 or len(earlier._line_counts) > 1:
            return []
        lines, end = earlier._blocks[0], min(end, earlier.break_at or end)

        def has_changed(line: Line) -> bool:
            return line.end > end or not self.text.startswith(earlier.text[: line.end])

        count = bisect_left(lines, True, key=has_changed)
        # A change can move the end of the line before it, and join a grapheme across that.
        kept = lines[: max(0, count - 2)]
        while kept and not self.text[kept[-1].end - 1 : kept[-1].end + 1].isascii():
            kept.pop()
        return kept

    def _add_full_lines(self, lines: list[Line], start: int, end: int) -> int:
        """Wrap all but the last line of an ASCII run, by far the commonest work."""
        advance, find_percent, kind = self.metrics.advance, self.text.rfind, RunKind.ASCII
        columns, keeps_escapes = max(1, int(self.width / advance)), len(self._line_counts) == 1
        while (stop := start + columns) < end:
            if keeps_escapes and (percent := find_percent("%", stop - 2, stop)) > start:
                stop = percent
            lines.append(Line(start, stop, [Piece(kind, start, stop, 0, (stop - start) * advance)]))
            start = stop
        return start

    def _fit(
        self, kind: RunKind, start: int, end: int, room: float, *, is_first: bool
    ) -> tuple[int, float]:
        """Give the end and width of as much of a run as fits; on an empty line, at least some."""
        text, metrics = self.text, self.metrics
        if kind is RunKind.ASCII:
            stop = min(end, start + max(int(is_first), int(room / metrics.advance)))
            if stop < end and len(self._line_counts) == 1:
                # Don't cut an escape in two.
                percent = text.rfind("%", max(start + is_first, stop - 2), stop)
                stop = stop if percent < 0 else percent
            return stop, (stop - start) * metrics.advance
        if kind is RunKind.RIGHT_TO_LEFT:
            stop = min(end, start + max(1, int(2 * room / metrics.advance)))
            while (width := metrics.phrase_width(text[start:stop])) > room:
                if stop - start == 1:
                    return (stop, width) if is_first else (start, 0)
                stop = start + max(1, min(stop - start - 1, int((stop - start) * room / width)))
            return stop, width
        measure = metrics.mark_width if kind is RunKind.INVISIBLE else metrics.glyph_width
        width = measure(text[start:end])
        return (end, width) if width <= room or is_first else (start, 0)

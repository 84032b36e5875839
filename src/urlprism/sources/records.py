"""Splits a file into the inputs that are checked one by one: lines, or a table's rows."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from io import BufferedIOBase
from itertools import chain, islice
from typing import NamedTuple

from urlprism.base.limits import MAX_INPUT_BYTES, utf8_size
from urlprism.base.patterns import lazy_pattern
from urlprism.sources.exchange import Exchange
from urlprism.sources.file_format import FileFormat
from urlprism.sources.files import read_lines_with_ends, read_table_lines, without_end
from urlprism.sources.paste import Reader, read_paste
from urlprism.sources.table import SEPARATORS, Table

_LINES_SAMPLED, _LONGEST_SAMPLED = 50, 10_000
_COST_OF_ANY_RECORD = 400
_EXCELS_HINT = lazy_pattern(f'"?sep=([{SEPARATORS}])"?\\s*')
_QUOTED = lazy_pattern('"[^"]*+"')
# As far as a URL could reach if no separator ended it: to a space, or to the next URL.
_URL = lazy_pattern(rf"(?:[a-z]++://|/)(?:(?![{SEPARATORS}][a-z]++://)\S)*+")


class Record(NamedTuple):
    number: int  # Of its first line; 0 for an input that is no line of a file.
    text: str
    end: str = "\n"  # What follows it when the file is written out again.
    read: Reader = read_paste
    earlier: tuple[Exchange, ...] = ()  # The redirects that led to a recorded request.

    def cost(self) -> int:
        """Estimate the work of checking it, in characters."""
        return len(self.text) + _COST_OF_ANY_RECORD


def read_records(
    stream: BufferedIOBase,
    file_format: FileFormat,
    before_waiting: Callable[[], None] = lambda: None,
) -> Iterator[Record]:
    """Yield in constant memory. Empty records keep the others in place."""
    if file_format is FileFormat.LINES:
        number = 1
        from urlprism.sources.continued import with_continuations  # The window starts without it.

        for joined in with_continuations(read_lines_with_ends(stream, before_waiting)):
            text = without_end(joined)
            yield Record(number, text, joined[len(text) :] or "\n")
            number += joined.count("\n")
        return
    is_marked, lines = read_table_lines(stream, before_waiting)
    if is_marked:  # Without the mark, Excel would open the fixed file in a legacy charset.
        yield Record(1, "", "\ufeff")
    sample = list(islice(lines, _LINES_SAMPLED))
    yield from _rows(enumerate(chain(sample, lines), 1), _table_of(sample))


def _table_of(lines: list[str]) -> Table:
    """Find the separator. `csv.Sniffer` is misled by a title row, and by those inside URLs."""
    if lines and (hint := _EXCELS_HINT.fullmatch(lines[0])):
        return Table(hint[1])
    unquoted = [_QUOTED.sub(" ", line[:_LONGEST_SAMPLED]) for line in lines]
    outside_urls = _URL.sub("", "".join(unquoted))
    rows_with = Counter(
        separator
        for separator in SEPARATORS
        for line in unquoted
        if separator in outside_urls and separator in line
    )
    return Table(rows_with.most_common(1)[0][0]) if rows_with else Table(is_known=False)


def _rows(lines: Iterable[tuple[int, str]], table: Table) -> Iterator[Record]:
    def record(number: int, row: str) -> Record:
        text = without_end(row)
        return Record(number, text, row[len(text) :], table)

    held: list[tuple[int, str]] = []
    size = 0
    for number, line in lines:
        # A line that goes on inside quotes reads as one that has just opened them.
        is_open = table.ends_inside_quotes('"' + line if held else line)
        held.append((number, line))
        size += utf8_size(line)
        if not is_open:
            yield record(held[0][0], "".join(line for _, line in held))
        elif size > MAX_INPUT_BYTES:
            yield from (record(*each) for each in held)
        else:
            continue
        held, size = [], 0
    # A quote that is never closed must not swallow the rows after it.
    yield from (record(*each) for each in held)

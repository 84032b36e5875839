"""A row of a CSV or TSV file (RFC 4180), read cell by cell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from urlprism.base.messages import msg, noun
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Edit, LinkedText, Span, write_back_as
from urlprism.base.work import with_checkpoints
from urlprism.codec.escapes import ESCAPE
from urlprism.sources.cutting import IS_A_USER_AGENT, STARTS_AS_URL, edits_of
from urlprism.sources.item import Item, ItemRole, unread
from urlprism.sources.paste import Extract, extract_of, passages_in
from urlprism.sources.source import Ignored, Seen
from urlprism.sources.whole import whole_item
from urlprism.url.kinds import Kind

SEPARATORS = "\t;,"
_QUOTED = r'[ ]*+"(?P<content>(?:[^"]++|"")*+)(?P<closer>")?'
_CELLS = {each: lazy_pattern(f"(?:{_QUOTED})?[^{each}]*+") for each in SEPARATORS}
_DOUBLED_QUOTE = lazy_pattern('""')
_MAY_HOLD_A_URL = lazy_pattern(r"://|\?[\w.-]++=")
_WORDS = lazy_pattern(r"[^\s\"<>]++(?: [^\s\"<>:]++)*+")
# In its last word: /annual report.pdf is all URL, while "https://a.example/ is down" is a remark.
_URL_SYNTAX = lazy_pattern(r"[/?&=]|\.[A-Za-z][A-Za-z0-9]{1,4}\Z")


@dataclass(frozen=True)
class Table:
    """Reads the rows of one file, in the place of `read_paste`."""

    separator: str = ","
    # False where nothing showed the separator, so that a cell may really be several.
    is_known: bool = True

    def __call__(self, row: LinkedText) -> Extract:
        found: list[Seen] = []
        for number, cell in enumerate(self._cells(row.text), 1):
            if cell["content"] is not None and cell["closer"] is None:
                found.append(unread(row, msg("this quote is never closed"), Span(*cell.span())))
            else:
                found += self._in_cell(self._content(row, cell), number)
        extract = extract_of(row, found, [noun("a row of a table")])
        # The other cells are nobody's URL, and so owe nothing.
        nothing = whole_item(row.slice(Span(0, 0)))
        return extract if extract.items else extract._replace(items=[nothing])

    def ends_inside_quotes(self, text: str) -> bool:
        *_, last = self._cells(text)
        return last["content"] is not None and last["closer"] is None

    def _cells(self, row: str) -> Iterator[re.Match[str]]:
        def cells() -> Iterator[re.Match[str]]:
            position = 0
            while position <= len(row) and (cell := _CELLS[self.separator].match(row, position)):
                yield cell
                position = cell.end() + len(self.separator)

        return with_checkpoints(cells())

    def _content(self, row: LinkedText, cell: re.Match[str]) -> LinkedText:
        if cell["content"] is None:
            bare = row.slice(Span(*cell.span()))
            return LinkedText(bare.text, bare, write_back=self._quote_if_needed)
        inside = row.slice(Span(*cell.span("content")))
        quotes = edits_of(_DOUBLED_QUOTE, inside, lambda pair: '"')
        return inside.edited(quotes, write_back_as(_with_doubled_quotes))

    def _quote_if_needed(self, cell: LinkedText, edits: Sequence[Edit]) -> list[Edit]:
        if not any(char in new for _, new in edits for char in f'"\r\n{self.separator}'):
            return list(edits)
        whole = _with_doubled_quotes(cell.edited(edits).text)
        return [Edit(cell.whole, f'"{whole}"')]

    def _in_cell(self, cell: LinkedText, column: int) -> Iterator[Seen]:
        text = cell.text.strip()
        if not (STARTS_AS_URL.match(text) or _MAY_HOLD_A_URL.search(text) or ESCAPE.search(text)):
            return
        if IS_A_USER_AGENT.match(text):
            yield Ignored(cell.in_input)
            return
        passages = list(passages_in(cell))
        found = [each for passage in passages for each in passage.found]
        yield from (each for passage in passages for each in passage.ignored)
        for each in found or [replace(whole_item(cell, Kind.TEXT), doubt_from=0)]:
            if isinstance(each, Item) and len(found) <= 1:
                each = replace(each, label=msg("column {number}", number=column))
                if self.is_known and each.role is ItemRole.URL and _fills(each, text):
                    each = replace(each, doubt_from=None)
            yield each


def _with_doubled_quotes(text: str) -> str:
    return text.replace('"', '""')


def _fills(item: Item, cell: str) -> bool:
    """Say whether the cell's end is plainly the URL's."""
    if item.text.text != cell or not _WORDS.fullmatch(cell):
        return False
    return " " not in cell or _URL_SYNTAX.search(cell.rpartition(" ")[2]) is not None

"""Colours the input by what each stretch is: host, names, values, and the delimiters between."""

from bisect import bisect_right
from collections.abc import Iterator

from urlprism.base.spans import Span
from urlprism.gui.text.painting import Ink
from urlprism.gui.theme.look import Colours
from urlprism.url.part import Part, Role

_LISTS_VALUES = (Role.ROOT, Role.PATH, Role.QUERY, Role.FRAGMENT)


def inks_of(part: Part, within: Span, colours: Colours) -> Iterator[Ink]:
    """Yield for one item's tree. A later ink covers an earlier one."""
    if part.role is Role.HOST:
        yield Ink(part.span, colours.text, is_bold=True)
    elif not part.is_escaped and part.role in _LISTS_VALUES and part.parts:
        yield Ink(part.span, colours.muted)
        first = bisect_right(part.parts, within.start, key=lambda child: child.span.end)
        for index in range(first, len(part.parts)):
            child = part.parts[index]
            name = child.name_span
            if (name or child.span).start >= within.end:
                break
            if name:  # Its value has one colour, whatever it holds.
                yield Ink(name, colours.different)
                yield Ink(child.span, colours.text)
            else:
                yield from inks_of(child, within, colours)
    elif part.role is not Role.SCHEME:
        yield Ink(part.span, colours.text)
